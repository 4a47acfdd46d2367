"""Which plugin serves the SDK."""

import functools
import importlib.metadata
import re
from typing import Any, Optional

import pulumi
import pulumi.runtime

from . import settings

ROOT = __name__.rsplit(".", 2)[0]


@functools.cache
def get_version() -> Optional[str]:
    if settings.VERSION:
        return settings.VERSION
    # Publishing may set the version in pyproject.toml after the SDK was generated without one.
    try:
        installed = importlib.metadata.version(ROOT)
    except importlib.metadata.PackageNotFoundError:
        return None
    parts = re.fullmatch(r"(\d+\.\d+\.\d+)(?:\.?([a-z]+)(\d+))?[^+]*(?:\+(.*))?", installed)
    if parts is None or installed == "0.0.0":
        return None
    release, stage, number, local = parts.groups()
    if stage:
        return f"{release}-{dict(a='alpha', b='beta').get(stage, stage)}.{number}"
    return f"{release}-{local}" if local else release


def get_plugin_download_url() -> Optional[str]:
    return settings.DOWNLOAD_URL or None


def get_package() -> Any:
    """An awaitable reference to this package if it is parameterized, and None otherwise."""
    if not settings.PARAMETERIZATION:
        return None
    return pulumi.runtime.register_package(
        base_provider_download_url=settings.DOWNLOAD_URL,
        package_name=settings.NAME,
        package_version=get_version() or "",
        **settings.PARAMETERIZATION,
    )


def config() -> pulumi.Config:
    return pulumi.Config(settings.NAME)
