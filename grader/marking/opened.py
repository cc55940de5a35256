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
from typing import Any, NamedTuple

from ..sandbox.policy import package_folders
from ..sandbox.scratch import PREFIX
from ..sandbox.stats import noting_stat
from ..versions import digest

_EVENTS = frozenset(["open", "sqlite3.connect", "os.listdir", "os.scandir"])
_SCRATCH = re.compile(rf"{PREFIX}\w{{8}}[\\/]tmp")


class Look(NamedTuple):
    """Names a path that a check read or listed, or of which it only asked whether it exists."""

    path: str
    is_read: bool


_opened: ContextVar[set[Look] | None] = ContextVar("opened", default=None)


@contextlib.contextmanager
def noting_opened(looks: set[Look]) -> Iterator[None]:
    """Adds to `looks` all that this thread reads, lists or looks for meanwhile."""
    _install_hook()
    token, stat = _opened.set(looks), os.stat
    vars(os)["stat"] = noting_stat(stat, lambda path: _record_look(path, is_read=False))
    try:
        yield
    finally:
        vars(os)["stat"] = stat
        _opened.reset(token)


@functools.cache  # A hook cannot be removed, so there is only one.
def _install_hook() -> None:
    sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, args: tuple[Any, ...]) -> None:
    """Records each file that the checks open for reading, and each folder that they list."""
    if event not in _EVENTS or _opened.get() is None or isinstance(args[0], int):
        return
    if event == "open" and args[2] & (os.O_WRONLY | os.O_TRUNC):
        return
    path = os.fsdecode(args[0] or ".")
    if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
        if event != "open":  # An import lists every folder on the search path.
            return
        with contextlib.suppress(ValueError):
            path = source_from_cache(path)
    _record_look(path, is_read=True)


def _record_look(path: str, is_read: bool) -> None:
    if (looks := _opened.get()) is not None:
        looks.add(Look(os.path.abspath(path), is_read))


def states_of(looks: Iterable[Look]) -> dict[Look, str]:
    """Returns a digest of what is at each path now, but for those of Python and the grader."""
    known = [*package_folders(), *map(sysconfig.get_path, ("stdlib", "platstdlib"))]
    known += [str(Path(__file__).parents[1]), "/proc"]
    folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in known)
    return {
        look: _digest_of_path(look.path) if look.is_read else str(os.path.exists(look.path))
        for look in sorted(looks)
        if not _SCRATCH.search(look.path)
        and not any(path.startswith(folders) for path in (look.path, os.path.realpath(look.path)))
    }


def _digest_of_path(path: str) -> str:
    with contextlib.suppress(OSError):
        if os.path.isdir(path):
            return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
