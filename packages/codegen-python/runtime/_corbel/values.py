"""Defaults, secrets and warnings."""

import warnings
from typing import Any

import pulumi
import pulumi.runtime


def first(*values: Any) -> Any:
    """The first value that is not None. False, 0 and "" count."""
    return next((value for value in values if value is not None), None)


def secret(value: Any) -> Any:
    return None if value is None else pulumi.Output.secret(value)


def to_json(value: Any) -> Any:
    if value is None:
        return None
    return pulumi.Output.from_input(value).apply(
        lambda known: None if known is None else pulumi.runtime.to_json(known)
    )


def warn_deprecated(name: str, message: str) -> None:
    warnings.warn(message, DeprecationWarning, stacklevel=3)
    pulumi.log.warn(f"{name} is deprecated: {message}")
