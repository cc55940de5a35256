"""Finds the packages that guests import: the installed ones, or Pyodide's builds of those."""

import importlib.metadata
import os
import re
from collections.abc import Iterator, Mapping
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import GraderError
from ...zips import zipped
from ..policy import package_folders, permits
from .distribution import built_packages, pyodide_file
from .runtime import Runtime

_COMPILED = (".so", ".pyd")
_FOLDERS = {"site": "/lib/python3.14/site-packages", "dynlib": "/usr/lib"}


class Archive(NamedTuple):
    """Names a zip, and the folder of the guest's in which it is to be unpacked."""

    path: Path
    folder: str


class Packages:
    """Finds packages for guests. `rules` hides the same files as at the other levels."""

    def __init__(self, runtime: Runtime, rules: Mapping[str, bool]) -> None:
        self.problems: dict[str, str] = {}  # why an installed module cannot be had
        self._runtime = runtime
        self._rules = rules
        self._found: dict[str, list[Archive]] = {}

    @property
    def used(self) -> list[Archive]:
        """Lists the packages that guests have been given so far."""
        return list(dict.fromkeys(one for found in self._found.values() for one in found))

    def archives(self, module: str) -> list[Archive]:
        """Returns the zips that a top-level module needs, or none if it cannot be had."""
        if module not in self._found:
            try:
                self._found[module] = self._archives_for_module(module)
            except GraderError as error:
                self._found[module], self.problems[module] = [], str(error)
        return self._found[module]

    def _archives_for_module(self, module: str) -> list[Archive]:
        """Returns the installed module as an archive, or Pyodide's builds if it is compiled."""
        files = dict(_installed_files(module))
        if any(map(_is_only_compiled, files.values())):
            return self._builds_for(module)
        files = {name: path for name, path in files.items() if permits(self._rules, str(path))}
        if not files:
            return []
        key = [(name, path.stat().st_size, path.stat().st_mtime_ns) for name, path in files.items()]

        def archive() -> bytes:
            own = {n: path.read_bytes() for n, path in files.items() if not n.endswith(_COMPILED)}
            return zipped(own | _metadata(module))

        return [Archive(self._runtime.compiled(key, archive), _FOLDERS["site"])]

    def _builds_for(self, module: str) -> list[Archive]:
        """Returns Pyodide's build of the package with this module, and of all that it needs."""
        entries = built_packages()
        names = [name for name, entry in entries.items() if module in entry["imports"]][:1]
        if not names:
            raise GraderError(f"{module} has compiled parts, and Pyodide has no build of it")
        for name in names:
            needed = (re.sub(r"[_.]", "-", one).lower() for one in entries[name]["depends"])
            names += [one for one in needed if one not in names]
        return [self._archive_of_wheel(entries[name]) for name in names]

    def _archive_of_wheel(self, entry: Mapping[str, Any]) -> Archive:
        wheel = pyodide_file(entry["file_name"], entry["sha256"])
        compiled = self._runtime.compiled(entry["sha256"], wheel.read_bytes)
        return Archive(compiled, _FOLDERS[entry["install_dir"]])


def modules_of(package: str) -> list[str]:
    """Returns the top-level modules of a package, which is named as for import or as for pip."""
    if PathFinder.find_spec(package, package_folders()):
        return [package]
    found = importlib.metadata.distributions(name=package)
    tops = {file.parts[0].removesuffix(".py") for one in found for file in one.files or ()}
    return sorted(top for top in tops if top.isidentifier() and not top.startswith("_"))


def _installed_files(module: str) -> Iterator[tuple[str, Path]]:
    spec = PathFinder.find_spec(module, package_folders()) if module.isidentifier() else None
    if spec and spec.submodule_search_locations:
        for top in map(Path, spec.submodule_search_locations):
            for folder, inner, names in os.walk(top):
                inner[:] = sorted(set(inner) - {"__pycache__"})
                for path in filter(Path.is_file, (Path(folder, name) for name in sorted(names))):
                    yield path.relative_to(top.parent).as_posix(), path
    elif spec and spec.origin:
        yield Path(spec.origin).name, Path(spec.origin)


def _is_only_compiled(path: Path) -> bool:
    """Returns whether a file is a compiled module with no Python version beside it."""
    source = path.with_name(path.name.partition(".")[0] + ".py")
    return path.name.endswith(_COMPILED) and not source.exists()


def _metadata(module: str) -> dict[str, bytes]:
    """Returns a package's METADATA file, from which many packages read their own version."""
    return {
        f"{module}-{one.version}.dist-info/METADATA": (one.read_text("METADATA") or "").encode()
        for one in importlib.metadata.distributions(name=module)
    }
