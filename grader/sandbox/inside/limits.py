"""Sets the limits that a guest puts on itself, as far as this system has them."""

import contextlib
import os
import sys

from ..program import MEGABYTE

if sys.platform == "win32":
    import msvcrt
else:
    import resource

_PR_SET_PDEATHSIG = 1
_SIGKILL = 9

_prctl = _memory_counters = None
with contextlib.suppress(ImportError):  # a Python built without ctypes
    import ctypes

    if sys.platform == "linux":
        _prctl = ctypes.CDLL(None).prctl
    elif sys.platform == "win32":
        _memory_counters = ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo


def limit_resources(memory_mb: int, file_bytes: int) -> None:
    """Limits this process's memory, file size and open files, where the system can."""
    if sys.platform == "win32":
        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX)  # a crash must not wait for a click
        return
    wanted = {
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_NOFILE: 64,
        resource.RLIMIT_CORE: 0,
    }
    if sys.platform != "darwin":  # on macOS a process starts with gigabytes already mapped
        wanted[resource.RLIMIT_AS] = memory_mb * MEGABYTE
    for limit, value in wanted.items():
        # A limit that is already lower cannot be raised.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (value, value))


def peak_memory() -> int:
    """Returns the peak in bytes on macOS and Windows, which set no limit on it, and else 0."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if _memory_counters:
        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, then sizes. The last is the peak commit.
        counters = (ctypes.c_size_t * (8 + 8 // ctypes.sizeof(ctypes.c_size_t)))()
        _memory_counters(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return int(counters[-1])
    return 0


def volunteer_for_oom_kill() -> None:
    """Asks Linux to end this guest, and not the grader, when a container runs out of memory."""
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "r+") as score:
        score.write("1000")


def become(user: list[int] | None) -> None:
    """Switches to that user and group. Call it before `die_with`, which it would undo."""
    if user and sys.platform != "win32":
        os.setgroups([])
        os.setgid(user[1])
        os.setuid(user[0])


def die_with(parent: int) -> None:
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
        if os.getppid() != parent:  # it died before we asked
            os._exit(1)
