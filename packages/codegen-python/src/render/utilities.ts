import type { GeneratedFile } from "@corbel/codegen";
import type { Package } from "@corbel/schema";
import type { Layout } from "../naming/layout.ts";
import { HEADER } from "./python-file.ts";
import { quote } from "./text.ts";
import { CALLS, RESOURCES } from "./utilities-engine.ts";
import { TRANSLATION, VALUES } from "./utilities-values.ts";

/** `_utilities.py`: all of an SDK's logic, so that the generated classes hold only data. */
export function utilitiesFile({ pkg, packageName }: Layout): GeneratedFile {
  const parts = [PREAMBLE, identity(pkg), MODULES, VALUES, TRANSLATION, RESOURCES, CALLS];
  return { path: `${packageName}/_utilities.py`, contents: HEADER + parts.join("\n") };
}

const PREAMBLE = `
import asyncio
import collections.abc
import functools
import importlib
import importlib.metadata
import inspect
import os
import re
import sys
import typing
import warnings
from typing import Any, Optional

import pulumi
import pulumi.runtime
import pulumi.runtime.rpc
import semver
from pulumi import _types
from pulumi.runtime.sync_await import _sync_await

if sys.version_info >= (3, 11):
    from typing import NotRequired as NotRequired, TypedDict as TypedDict
else:
    from typing_extensions import NotRequired as NotRequired, TypedDict as TypedDict

_ROOT = __name__.rpartition(".")[0]
`;

/** Publishing may set the version in pyproject.toml after the SDK was generated without one. */
const INSTALLED_VERSION = String.raw`
@functools.cache
def get_version() -> Optional[str]:
    try:
        installed = importlib.metadata.version(_ROOT)
    except importlib.metadata.PackageNotFoundError:
        return None
    parts = re.fullmatch(r"(\d+\.\d+\.\d+)(?:\.?([a-z]+)(\d+))?[^+]*(?:\+(.*))?", installed)
    if parts is None or installed == "0.0.0":
        return None
    release, stage, number, local = parts.groups()
    if stage:
        return f"{release}-{dict(a='alpha', b='beta').get(stage, stage)}.{number}"
    return f"{release}-{local}" if local else release
`;

function identity(pkg: Package): string {
  const { name, version, pluginDownloadURL: url } = pkg;
  const getVersion = `
def get_version() -> Optional[str]:
    return ${quote(version ?? "")}
`;
  return `${version ? getVersion : INSTALLED_VERSION}

def get_plugin_download_url() -> Optional[str]:
    return ${url ? quote(url) : "None"}


def get_package() -> Any:
    """An awaitable reference to this package if it is parameterized, and None otherwise."""
    return ${packageReference(pkg)}


def config() -> pulumi.Config:
    return pulumi.Config(${quote(name)})
`;
}

function packageReference(pkg: Package): string {
  const parameterization = pkg.parameterization ?? pkg.extensionParameterization;
  if (!parameterization) return "None";
  const { baseProvider, parameter = "" } = parameterization;
  return `pulumi.runtime.register_package(
        base_provider_name=${quote(baseProvider.name)},
        base_provider_version=${quote(baseProvider.version)},
        base_provider_download_url=get_plugin_download_url() or "",
        package_name=${quote(pkg.name)},
        package_version=get_version() or "",
        base64_parameter=${quote(parameter)},${pkg.parameterization ? "" : "\n        extension=True,"}
    )`;
}

const MODULES = `
def provide_on_demand(module_name: str, submodules: list, getters: Optional[dict] = None) -> None:
    """Makes a module import each submodule on first use, and call a getter on every use."""
    namespace = vars(sys.modules[module_name])
    computed = getters or {}

    def find(name: str) -> Any:
        if name in computed:
            return computed[name]()
        if name in submodules:
            return importlib.import_module(f"{module_name}.{name}")
        raise AttributeError(f"module {module_name!r} has no attribute {name!r}")

    namespace["__getattr__"] = find
    namespace["__dir__"] = lambda: sorted({*namespace, *submodules, *computed})
`;
