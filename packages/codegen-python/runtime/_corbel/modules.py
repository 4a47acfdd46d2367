"""Modules that load their parts on first use."""

import importlib
import importlib.machinery
import importlib.util
import sys
from typing import Any, Optional

from .plugin import ROOT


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


class _DeviceNames:
    """Finds a module such as `prn` in `prn___.py`, since Windows can hold no file of its name."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if not name.startswith(f"{ROOT}."):
            return None
        found = importlib.machinery.PathFinder.find_spec(f"{name}___", path)
        return found and importlib.util.spec_from_file_location(name, found.origin)


sys.meta_path.append(_DeviceNames())
