"""Uses every resource, method and function of each SDK in a jobs file, and prints what happened."""

import enum
import functools
import importlib
import json
import os
import sys
import traceback
import warnings

import pulumi
from monitor import drain, settle, start
from pulumi import _types


def to_python(value):
    if isinstance(value, list):
        return [to_python(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$opaque" in value:
        return OPAQUE[value["$opaque"]]()
    return {key: to_python(item) for key, item in value.items()}


OPAQUE = {
    "asset": lambda: pulumi.StringAsset("text"),
    "archive": lambda: pulumi.FileArchive("a.zip"),
    "resource": pulumi.runtime.get_root_resource,
}


def to_json(value):
    """Reads an output type through its getters, by their Python names."""
    if _types.is_output_type(type(value)):
        names = [name for name, _, _ in _types._py_properties(type(value))]
        return {name: to_json(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if isinstance(value, enum.Enum):
        return value.value
    return value if isinstance(value, (str, int, float)) else None


def perform(root, monitor, use):
    def find(path):
        return functools.reduce(getattr, path.split("."), root)

    args = to_python(use["args"])
    monitor.response = {}
    if use["kind"] == "method":
        owner, _, method = use["name"].rpartition(".")
        urn = "urn:pulumi:stack::project::a:b:C::owner"
        target = getattr(find(owner)("owner", pulumi.ResourceOptions(urn=urn)), method)
    else:
        target = find(use["name"])
    monitor.response = use["response"]
    if use["kind"] == "resource":
        resource = target("name", find(use["argsClass"])(**args))
        received = {name: settle(getattr(resource, name)) for name in use["outputs"]}
    else:
        result = target(**args)
        received = settle(result) if isinstance(result, pulumi.Output) else result
    drain()
    request = monitor.requests[-1]
    return {"sent": request.get("object") or request.get("args") or {}, "received": to_json(received)}


warnings.simplefilter("ignore")
with open(sys.argv[1], encoding="utf-8") as jobs_file:
    jobs = json.load(jobs_file)
for job in jobs:
    if os.fork() == 0:
        try:
            sys.path.insert(0, job["folder"])
            monitor = start()
            root = importlib.import_module(job["package"])
            outcome = [perform(root, monitor, use) for use in job["uses"]]
        except BaseException:
            outcome = traceback.format_exc()
        print(json.dumps(outcome), flush=True)
        os._exit(0)
    os.wait()
