"""Constructing, reading and rebuilding resources."""

import functools
import sys
from typing import Any

import pulumi
import pulumi.runtime
import semver

from .plugin import ROOT, get_package, get_plugin_download_url, get_version


def spread(args_class: type, args: tuple, kwargs: dict, **renamed: str) -> tuple:
    """Turns a constructor call with an args object into the same call with keywords."""
    if args and (isinstance(args[0], args_class) or (args[0] is None and _only_options(args[1:]))):
        given, args = args[0], args[1:]
    elif isinstance(kwargs.get("args"), args_class):
        given = kwargs.pop("args")
    else:
        if kwargs.get("args") is None:
            kwargs.pop("args", None)
        return args, kwargs
    values = {} if given is None else vars(given)
    return args, dict(**{renamed.get(name, name): values[name] for name in values}, **kwargs)


def _only_options(args: tuple) -> bool:
    return not args or (len(args) == 1 and isinstance(args[0], pulumi.ResourceOptions))


def resource_options(
    opts: Any, aliases: Any = (), secret_outputs: Any = None, replace_on_changes: Any = None
) -> pulumi.ResourceOptions:
    """The caller's options, over those that the schema calls for."""
    if opts is not None and not isinstance(opts, pulumi.ResourceOptions):
        raise TypeError(f"opts must be a pulumi.ResourceOptions, not {type(opts).__name__}")
    defaults = pulumi.ResourceOptions(
        version=get_version(),
        plugin_download_url=get_plugin_download_url(),
        aliases=[pulumi.Alias(type_=token) for token in aliases] or None,
        additional_secret_outputs=secret_outputs,
        replace_on_changes=replace_on_changes,
    )
    return pulumi.ResourceOptions.merge(defaults, opts)


def required(opts: pulumi.ResourceOptions, name: str, value: Any) -> Any:
    if value is None and not opts.urn and opts.id is None:
        raise TypeError(f"Missing required property '{name}'")
    return value


def properties(args_class: Any, values: dict) -> Any:
    """An args object that holds just these values. Its class tells the runtime their names."""
    instance = args_class.__new__(args_class)
    vars(instance).update(values)
    return instance


def read(cls: Any, resource_name: str, id: Any, opts: Any, state: dict) -> Any:
    """Each entry of state is the schema's key and a value, or None for an output that is not sent."""
    given = {name: entry for name, entry in state.items() if entry is not None}
    state_class = _state_class(tuple((name, key) for name, (key, _) in given.items()))
    values = {name: entry and entry[1] for name, entry in state.items()}
    opts = pulumi.ResourceOptions.merge(opts, pulumi.ResourceOptions(id=id))
    return cls(resource_name, opts=opts, __props__=properties(state_class, values))


def exists(token: str, id: Any, opts: Any, state: dict) -> Any:
    values = dict(state.values())
    return pulumi.runtime.exists_resource(None, token, id, values, resource_options(opts), get_package())


@functools.cache
def _state_class(keys: tuple) -> type:
    members = {name: property(pulumi.getter(name=key)(lambda self: self)) for name, key in keys}
    return pulumi.input_type(type("State", (), members))


class _Classes(pulumi.runtime.ResourceModule, pulumi.runtime.ResourcePackage):
    def __init__(self, paths: dict) -> None:
        self._paths = paths

    def version(self) -> Any:
        version = get_version()
        return version and semver.VersionInfo.parse(version)

    def construct(self, name: str, typ: str, urn: str) -> Any:
        if typ not in self._paths:
            raise ValueError(f"{ROOT} has no resource of the type {typ}")
        cls: Any = functools.reduce(getattr, self._paths[typ].split("."), sys.modules[ROOT])
        return cls(name, pulumi.ResourceOptions(urn=urn))

    construct_provider = construct


def register(paths: dict) -> None:
    """Takes the path of each resource's class by token, so that no class is loaded before its use."""
    classes = _Classes(paths)
    modules = set()
    for token in paths:
        package, module, name = token.split(":")
        if (package, module) == ("pulumi", "providers"):
            pulumi.runtime.register_resource_package(name, classes)
        else:
            modules.add((package, module))
    for package, module in modules:
        pulumi.runtime.register_resource_module(package, module, classes)
