"""Limits that a guest puts on itself, as far as this system has them."""

import contextlib
import os
import sys

from ..program import MAX_FILE_BYTES, MEGABYTE

_PR_SET_PDEATHSIG = 1
_SIGKILL = 9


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


def die_with(parent: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
        if os.getppid() != parent:  # it died before we asked
            os._exit(1)
