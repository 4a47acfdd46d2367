"""Loads each SDK of a jobs file in a fork of its own, and prints [id, message] for each failure."""

import asyncio
import gc
import importlib
import inspect
import json
import os
import pathlib
import re
import sys
import traceback
import typing
import warnings

import pulumi


class StandIn(type):
    """Takes the place of a package that cannot be had, and of anything in it."""

    def __getattr__(cls, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return cls


def resolve_annotations(member, seen):
    if isinstance(member, property):
        member = member.fget
    member = inspect.unwrap(member)
    if inspect.isclass(member) and not typing.is_typeddict(member):
        for inner in vars(member).values():
            if isinstance(inner, (property, staticmethod, type)) or inspect.isfunction(inner):
                resolve_annotations(inner, seen)
        return
    for each in [member, *typing.get_overloads(member)]:
        for hint in getattr(each, "__annotations__", {}).values():
            text = getattr(hint, "__forward_arg__", hint)
            if text not in seen:
                seen.add(text)
                eval(text, vars(sys.modules[each.__module__]), {"Output": pulumi.Output, "T": None})


def has_name(root, dotted):
    *path, last = dotted.split(".")
    owner = root
    for part in path:
        owner = getattr(owner, part)
    if inspect.isfunction(owner):
        return last in owner.__code__.co_varnames
    return last in owner.__annotations__ if typing.is_typeddict(owner) else hasattr(owner, last)


def load(job):
    sys.path[:0] = job["folders"]
    sys.modules.update({name: StandIn(name, (), {}) for name in job["absent"]})
    folder = pathlib.Path(job["folders"][0])
    [marker] = folder.glob("*/py.typed")
    for file in sorted(marker.parent.rglob("*.py")):
        name = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        name = re.sub(r"\b(con|prn|aux|nul|com\d|lpt\d)___\b", r"\1", name, flags=re.IGNORECASE)
        module = importlib.import_module(name)
        seen = set()
        for exported in getattr(module, "__all__", []):
            resolve_annotations(getattr(module, exported), seen)
    root = sys.modules[marker.parent.name]
    missing = [name for name in job["names"] if not has_name(root, name)]
    assert not missing, f"These public names do not exist: {missing}"


with open(sys.argv[1], encoding="utf-8") as jobs_file:
    jobs = json.load(jobs_file)
warnings.simplefilter("error", SyntaxWarning)
warnings.filterwarnings("error", message="invalid .*escape sequence")
gc.disable()
for job in jobs:
    child = os.fork()
    if child == 0:
        try:
            asyncio.set_event_loop(asyncio.new_event_loop())
            load(job)
        except BaseException:
            print(json.dumps([job["id"], traceback.format_exc(limit=-2)]), flush=True)
        os._exit(0)
    _, status = os.waitpid(child, 0)
    if status != 0:
        print(json.dumps([job["id"], f"Python ended with wait status {status}."]), flush=True)
