"""Keeps the guest's copy of the student's files, and puts everything back between checks."""

import builtins
import contextlib
import errno
import json
import math
import os
import random
import re
import sys
import time
from binascii import b2a_base64
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NoReturn

from .. import scratch
from ..program import (
    IMAGE_ENDINGS,
    MAX_BULKY_BYTES,
    MAX_SCRATCH_ENTRIES,
    MAX_WRITTEN_BYTES,
    MAX_WRITTEN_FILES,
    SQLITE_START,
)
from . import libraries, surroundings
from .hashes import Hashes

_SPARE_DESCRIPTORS = 16
# A file of one of these names is far more often a stray exercise than a helper of the program.
_NEVER_SHADOWED = frozenset(["random", "json", "math", "time", "os", "sys", "re", "collections"])
# Python files arrive as UTF-8, whatever such a comment in their first two lines says.
_CODING = re.compile(rb"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")
_RECURSION_LIMIT = 1020  # Python's usual 1000, and room for our own frames

Listing = dict[str, tuple[int, int]]  # each path's size and time


class Workspace:
    """Manages the folder in which the program runs. `no_room` ends the guest on a full disk."""

    def __init__(
        self, folder: str, files: dict[str, bytes], no_room: Callable[[], NoReturn]
    ) -> None:
        self._no_room = no_room
        self._hashes = Hashes()
        self.folder = Path(folder, "work")
        self.sources = {str(self.folder / name): name for name in files if name.endswith(".py")}
        self._files = files | {n: _CODING.sub(rb"\1utf-8", files[n]) for n in self.sources.values()}
        self._fresh: Listing = {}
        self._laid: Listing = {}
        # Libraries keep their caches beside the student's folder, where a reset leaves them.
        os.environ["MPLCONFIGDIR"] = folder
        for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"):
            os.environ[name] = str(self.folder)
        os.environ.update(USER="student", USERNAME="student", PYGAME_HIDE_SUPPORT_PROMPT="1")
        sys.dont_write_bytecode = True

    def remember(self) -> None:
        """Notes the state that `reset` returns to."""
        self._path = list(sys.path)
        self._modules = {
            module: dict(vars(module)) for module in (builtins, random, time, os, math, json)
        }
        self._libraries = set(sys.modules)
        self._settings = libraries.settings(self._libraries)
        self._descriptor = _lowest_free_descriptor()
        self._hashes.install()

    def reset(self) -> None:
        """Restores the modules, settings and files, or raises if the guest cannot be reused."""
        for module, names in self._modules.items():  # the built-ins first: the rest needs them
            now = module.__dict__
            now.update(names)
            if len(now) != len(names):
                for added in now.keys() - names.keys():
                    del now[added]
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        sys.path[:] = [str(self.folder), *self._path]
        if libraries.settings(self._libraries) != self._settings:
            raise RuntimeError("the last check changed the settings of a library")
        self._drop_modules()
        self._hashes.reset()
        if _lowest_free_descriptor() > self._descriptor + _SPARE_DESCRIPTORS:
            raise OSError("the last check left its files open")
        if not os.path.isdir(self.folder):
            with self._writing():
                self.folder.mkdir()
        os.chdir(self.folder)
        self.close_files()
        if (
            surroundings.opened_to_write
            or not self._fresh
            or _file_stats(self.folder) != self._fresh
        ):
            scratch.empty(self.folder)
            self.lay(self._files)
            self._fresh = self._laid

    def lay(self, files: Mapping[str, bytes]) -> None:
        """Writes files into the folder. Any later change counts as the program's writing."""
        for name, data in files.items():
            with self._writing():  # the file system may be unable to hold this name
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(data)
        self._laid = _file_stats(self.folder)
        self._fresh = {} if files else self._fresh
        surroundings.opened_to_write.clear()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        """Passes over a write that fails, unless the disk is full."""
        try:
            yield
        except (OSError, ValueError) as error:
            if is_full_disk(error):
                self._no_room()

    def close_files(self) -> None:
        """Closes the files that the program left open, as Python does when it ends."""
        for file in list(surroundings.open_files):
            with self._writing():
                file.close()

    def written(self) -> dict[str, str | None]:
        """Returns the files that the run made or changed in base 64, or None if too large."""
        for file in list(surroundings.open_files):
            with self._writing():
                file.flush()
        found: dict[str, str | None] = {}
        room = {False: MAX_WRITTEN_BYTES, True: MAX_BULKY_BYTES}
        for path, (size, at) in sorted(_file_stats(self.folder).items(), key=lambda pair: pair[1]):
            changed = (size, at) != self._laid.get(path) or path in surroundings.opened_to_write
            if changed and len(found) < MAX_WRITTEN_FILES:
                with contextlib.suppress(OSError), open(path, "rb") as file:  # a folder fails here
                    name = Path(path).relative_to(self.folder).as_posix()
                    is_bulky = name.lower().endswith((*IMAGE_ENDINGS, "-wal"))
                    is_bulky |= file.peek().startswith(SQLITE_START)
                    room[is_bulky] -= size
                    fits = room[is_bulky] >= 0
                    found[name] = b2a_base64(file.read(size)).decode() if fits else None
        return found

    def _drop_modules(self) -> None:
        """Forgets the student's imported modules, and any library that one of them shadows."""
        folder = str(self.folder)
        for name in sys.modules.keys() - self._libraries | {"__main__"} & sys.modules.keys():
            if str(getattr(sys.modules[name], "__dict__", {}).get("__file__")).startswith(folder):
                del sys.modules[name]
        for name in self._files:  # as in a fresh Python, a helper may be called token.py
            if name.endswith(".py") and name[:-3] not in _NEVER_SHADOWED:
                sys.modules.pop(name[:-3], None)
        for path in [path for path in sys.path_importer_cache if path.startswith(folder)]:
            del sys.path_importer_cache[path]


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _file_stats(folder: Path) -> Listing:
    listing: Listing = {}
    folders = [str(folder)]
    while folders and len(listing) <= MAX_SCRATCH_ENTRIES:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                found = os.lstat(entry)
                listing[entry.path] = found.st_size, found.st_mtime_ns
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return listing


def _lowest_free_descriptor() -> int:
    descriptor = os.dup(0)
    os.close(descriptor)
    return descriptor
