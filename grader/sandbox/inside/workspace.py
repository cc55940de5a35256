"""The guest's copy of the student's files, and putting everything back between checks."""

import builtins
import contextlib
import os
import random
import sys
import time
from pathlib import Path

from .. import scratch

_RECURSION_LIMIT = 1020  # Python's usual 1000, and room for our own frames


class Workspace:
    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self.folder = Path(folder, "work")
        self.sources = {str(self.folder / name): name for name in files if name.endswith(".py")}
        self._files = files
        self._written: list[tuple[str, int, int]] = []
        self.folder.mkdir()
        # Libraries keep their caches beside the student's folder, where a reset leaves them.
        os.environ["MPLCONFIGDIR"] = folder
        for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"):
            os.environ[name] = str(self.folder)
        sys.dont_write_bytecode = True

    def remember(self) -> None:
        """Note the state that `reset` returns to."""
        self._path = list(sys.path)
        self._modules = {module: dict(vars(module)) for module in (builtins, random, time)}

    def reset(self) -> None:
        vars(builtins).update(self._modules[builtins])
        for module, names in self._modules.items():
            vars(module).update(names)
            for added in vars(module).keys() - names.keys():
                del vars(module)[added]
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        sys.path[:] = [str(self.folder), *self._path]
        self._drop_modules()
        self.folder.mkdir(exist_ok=True)
        os.chdir(self.folder)
        if not self._written or self._listing() != self._written:
            scratch.empty(self.folder)
            for name, data in self._files.items():
                with contextlib.suppress(OSError):  # a name that this file system cannot hold
                    (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (self.folder / name).write_bytes(data)
            self._written = self._listing()

    def _drop_modules(self) -> None:
        folder = str(self.folder)
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(folder):
                del sys.modules[name]
        for path in [path for path in sys.path_importer_cache if path.startswith(folder)]:
            del sys.path_importer_cache[path]

    def _listing(self) -> list[tuple[str, int, int]]:
        listing = []
        for parent, folders, files in os.walk(self.folder):
            for name in folders + files:
                found = os.lstat(os.path.join(parent, name))
                listing.append((name, found.st_size, found.st_mtime_ns))
        return listing
