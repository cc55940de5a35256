"""Limits that a guest puts on itself, as far as this system has them."""

import contextlib
import os
import sys

from ..program import MAX_FILE_BYTES, MEGABYTE

_PR_SET_PDEATHSIG = 1
_SIGKILL = 9

_prctl = None
if sys.platform == "linux":
    with contextlib.suppress(ImportError):  # a Python built without ctypes
        import ctypes

        _prctl = ctypes.CDLL(None).prctl


def limit_resources(memory_mb: int) -> None:
    if sys.platform == "win32":
        return
    try:
        import resource
    except ImportError:
        return
    for limit, value in (
        (resource.RLIMIT_AS, memory_mb * MEGABYTE),
        (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ):
        # macOS refuses the first, and a limit that is lower already cannot be raised.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (value, value))


def become(user: list[int] | None) -> None:
    """This undoes `die_with`, so it comes first."""
    if user and sys.platform != "win32":
        os.setgroups([])
        os.setgid(user[1])
        os.setuid(user[0])


def die_with(parent: int) -> None:
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
        if os.getppid() != parent:  # it died before we asked
            os._exit(1)
