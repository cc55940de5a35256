"""Imports the guest's `extras` on first need, and serves some of them in place of a library.

A confined guest cannot read the grader's files, so their text is read beforehand.
"""

import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_SANDBOX = __name__.removesuffix(".inside.on_demand")
_EXTRAS = f"{_SANDBOX}.inside.extras"
# Each of these libraries needs a display. The named extra has a `module_for` that replaces it.
_REPLACED = {"turtle": "turtle", "tkinter": "windows", "pygame": "windows"}
_SUBMODULES = """
    colorchooser constants filedialog font messagebox scrolledtext simpledialog ttk
    display draw event image key locals math mixer mouse sprite time transform
"""


def extra(name: str) -> Any:
    return importlib.import_module(f"{_EXTRAS}.{name}")


def install() -> None:
    """Adds an import hook that can load the `extras` after the guest is confined."""
    folder = os.path.join(os.path.dirname(__file__), "extras")
    paths = {
        f"{_EXTRAS}.{name[:-3]}".removesuffix(".__init__"): os.path.join(folder, name)
        for name in os.listdir(folder)
        if name.endswith(".py")
    }
    paths[f"{_SANDBOX}.made"] = os.path.normpath(os.path.join(folder, "..", "..", "made.py"))
    sys.meta_path.insert(0, _Importer(paths))


class _Importer:
    def __init__(self, paths: dict[str, str]) -> None:
        self._sources = {}
        for name, path in paths.items():
            with open(path, "rb") as file:
                self._sources[name] = file.read()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._sources or _is_replaced(name):
            is_package = name == _EXTRAS or name not in self._sources
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        if spec.name in self._sources:
            return None
        module: ModuleType = extra(_REPLACED[spec.name.partition(".")[0]]).module_for(spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        if (name := module.__name__) in self._sources:
            exec(compile(self._sources[name], f"<{name}>", "exec"), vars(module))


def _is_replaced(name: str) -> bool:
    """Passes over a module of the student's own with that name, and over an installed pygame."""
    library, _, part = name.partition(".")
    if library not in _REPLACED or (part and part not in _SUBMODULES.split()):
        return False
    folders = sys.path if library == "pygame" else [os.getcwd()]
    return not PathFinder.find_spec(library, folders)
