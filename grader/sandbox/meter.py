"""Looks at a guest from outside: its CPU time, its memory, and whether it wants to run."""

import contextlib
import sys
import time
from pathlib import Path

_SILENT_SECONDS = 0.5  # five heartbeats missed
_STARVED_SECONDS = 3  # so much silence may be the fault of a busy machine


class Meter:
    """Relies on what the guest last reported, for a system that offers no view from outside.

    A guest that waits goes on sending heartbeats. A silent one is therefore busy, as in 9**9**9.
    """

    def __init__(self) -> None:
        self.reported_cpu = 0.0
        self.reported_memory = 0
        self.silence = 0.0  # seconds since its last message, within one request

    def cpu(self) -> float:
        return self.reported_cpu + max(0, self.silence - _STARVED_SECONDS)

    def memory(self) -> int:
        return self.reported_memory

    def runnable(self) -> bool:
        return self.silence > _SILENT_SECONDS

    def deleted_bytes(self) -> int:
        """Returns the size of the files that the guest has removed but keeps open."""
        return 0


class LinuxMeter(Meter):
    """Reads the kernel's own figures."""

    def __init__(self, pid: int) -> None:
        super().__init__()
        self._proc = Path("/proc", str(pid))
        self._clock = (~pid << 3) | 2  # this is clock_getcpuclockid(pid), which Python lacks
        self._cpu = time.clock_gettime(self._clock)

    def cpu(self) -> float:
        with contextlib.suppress(OSError):
            self._cpu = time.clock_gettime(self._clock)
        return self._cpu

    def memory(self) -> int:
        with contextlib.suppress(OSError):
            _, found, rest = (self._proc / "status").read_bytes().partition(b"\nVmRSS:")
            return int(rest.split()[0]) * 1024 if found else 0
        return 0

    def runnable(self) -> bool:
        with contextlib.suppress(OSError):
            for thread in (self._proc / "task").iterdir():
                if (thread / "stat").read_bytes().rpartition(b") ")[2][:1] in (b"R", b"D"):
                    return True
        return False

    def deleted_bytes(self) -> int:
        total = 0
        with contextlib.suppress(OSError):
            for descriptor in (self._proc / "fd").iterdir():
                found = descriptor.stat()
                total += found.st_size if found.st_nlink == 0 else 0
        return total


class PsutilMeter(Meter):
    """Also sees memory grow inside one built-in call, during which no heartbeat is sent."""

    def __init__(self, pid: int) -> None:
        import psutil

        super().__init__()
        self._process = psutil.Process(pid)
        self._gone = psutil.Error

    def memory(self) -> int:
        with contextlib.suppress(self._gone):
            return max(int(self._process.memory_info().rss), self.reported_memory)
        return self.reported_memory


def meter_for(pid: int) -> Meter:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            return LinuxMeter(pid)
    with contextlib.suppress(ImportError):
        return PsutilMeter(pid)
    return Meter()
