"""Functions and methods. `result` is a class for the whole response, `single` the type of its one entry."""

import asyncio
import typing
from typing import Any

import pulumi
import pulumi.runtime
import pulumi.runtime.rpc
from pulumi.runtime.sync_await import _sync_await

from .plugin import get_package, get_plugin_download_url, get_version


def invoke(token: str, args: dict, opts: Any, result: Any = None, single: Any = None) -> Any:
    defaults = pulumi.InvokeOptions(
        version=get_version(), plugin_download_url=get_plugin_download_url()
    )
    opts = pulumi.InvokeOptions.merge(defaults, opts)
    response = pulumi.runtime.invoke(token, args, opts, result, package_ref=get_package())
    return _unpack(response.value, result, single)


def invoke_output(token: str, args: dict, opts: Any, result: Any = None, single: Any = None) -> Any:
    defaults = pulumi.InvokeOutputOptions(
        version=get_version(), plugin_download_url=get_plugin_download_url()
    )
    opts = pulumi.InvokeOutputOptions.merge(defaults, opts)
    response = pulumi.runtime.invoke_output(token, args, opts, result, package_ref=get_package())
    return response.apply(lambda value: _unpack(value, result, single))


def call(token: str, args: dict, result: Any = None, single: Any = None, member: str = "") -> Any:
    response = pulumi.runtime.call(token, args, args["__self__"], result, package_ref=get_package())
    output = response.apply(lambda value: _unpack(value, result, single))
    return output.apply(lambda value: pulumi.get(value, member)) if member else output


def call_plain(token: str, args: dict, **shape: Any) -> Any:
    output = call(token, args, **shape)

    async def settle() -> Any:
        if not await output.is_known():
            raise ValueError(f"The provider gave an unknown result for {token}, which must be plain.")
        if await output.is_secret():
            raise ValueError(f"The provider gave a secret result for {token}, which must be plain.")
        return await output.future()

    return _sync_await(asyncio.ensure_future(settle()))


def _unpack(response: Any, result: Any, single: Any) -> Any:
    if result is not None:
        return result() if response is None else response
    if single is None or not response:
        return None
    value = next(iter(response.values()))
    return pulumi.runtime.rpc.translate_output_properties(value, lambda key: key, single, True)


def resolved(value: Any) -> typing.Generator[Any, None, Any]:
    """What __await__ returns for a value that is already there."""
    yield from ()
    return value
