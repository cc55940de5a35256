"""Records what the checks read outside the sandbox, since their marks depend on it."""

import contextlib
import functools
import hashlib
import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from ..sandbox.policy import package_folders
from ..sandbox.scratch import PREFIX
from ..versions import digest

_EVENTS = frozenset(["open", "sqlite3.connect", "os.listdir", "os.scandir"])
_SCRATCH = re.compile(rf"{PREFIX}\w{{8}}[\\/]tmp")
_opened: ContextVar[set[str] | None] = ContextVar("opened", default=None)


@contextlib.contextmanager
def noting_opened(paths: set[str]) -> Iterator[None]:
    """Adds to `paths` each file that this thread reads meanwhile, and each folder that it lists."""
    _install_hook()
    token = _opened.set(paths)
    try:
        yield
    finally:
        _opened.reset(token)


@functools.cache  # A hook cannot be removed, so there is only one.
def _install_hook() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (paths := _opened.get()) is None or isinstance(args[0], int):
        return
    if event == "open" and args[2] & (os.O_WRONLY | os.O_TRUNC):
        return
    path = os.path.abspath(os.fsdecode(args[0] or "."))
    if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
        if event != "open":  # An import lists every folder on the search path.
            return
        with contextlib.suppress(ValueError):
            path = source_from_cache(path)
    paths.add(path)


def states_of(paths: Iterable[str]) -> dict[str, str]:
    """Returns a digest of what is at each path now, but for those of Python and the grader."""
    known = [*package_folders(), *map(sysconfig.get_path, ("stdlib", "platstdlib"))]
    known += [str(Path(__file__).parents[1]), "/proc", "/dev"]
    folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in known)
    return {
        path: _state(path)
        for path in sorted(paths)
        if not _SCRATCH.search(path) and not os.path.realpath(path).startswith(folders)
    }


def _state(path: str) -> str:
    with contextlib.suppress(OSError):
        if os.path.isdir(path):
            return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
