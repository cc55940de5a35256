"""Starts guests under wasm isolation, and keeps one ready."""

import contextlib
import json
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from ..asides import ASIDE, SLOWDOWN, Lack
from ..launch import Modules, Process
from ..link import PipeLink, PollingLink, ThreadLink
from ..meter import Meter
from ..program import MEGABYTE
from ..wire import Message
from .packages import Archive, Packages
from .runtime import Runtime, calling, why_ended

_START_SECONDS = 120
_STACK_OVERFLOWS = (-signal.SIGABRT, 0xC00000FD)  # the exit statuses on Unix and on Windows
_DENO_BYTES = 200 * MEGABYTE  # what Deno holds besides the program's memory


class WasmLauncher:
    """Starts guests in Deno, and calls `note` whenever one needs what Pyodide lacks.

    It raises `GraderError` at once if no confined guest can start.
    """

    def __init__(self, settings: Message, note: Callable[[Lack], None]) -> None:
        self.runtime = Runtime()
        self.packages = Packages(self.runtime, settings["rules"])
        self._note = note
        self._memory_mb = settings["memory_mb"]
        self.settings = {name: settings[name] for name in ("today", "preload", "for_suite")}
        self._code = calling("wasm", "main", self.settings)
        self._ready = self._start_deno()
        try:
            self._ready.await_start()
        except BaseException:
            self.close()
            raise

    def _start_deno(self) -> "_Deno":
        return _Deno(self.runtime.start(self._code, self._memory_mb), self.packages, self._note)

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        """Hands over the guest that is ready. Its files are in its memory, and not in `scratch`."""
        deno, self._ready = self._ready, self._start_deno()
        return Process(deno.pid, deno, deno.kill, _DenoMeter(deno.pid))

    def close(self) -> None:
        self._ready.kill()
        self._ready.close()


class _Deno(PipeLink):
    """Carries messages to and from one Deno process, and answers the guest's asides itself."""

    def __init__(
        self, child: "subprocess.Popen[bytes]", packages: Packages, note: Callable[[Lack], None]
    ) -> None:
        assert child.stdin and child.stdout
        self.pid = child.pid
        self._child = child
        self._packages = packages
        self._note = note
        self._sent: set[Archive] = set()
        self._link: PipeLink
        if sys.platform == "win32":
            self._link = ThreadLink(child.stdout, child.stdin)
        else:
            self._link = PollingLink.taking(child.stdout, child.stdin)

    def await_start(self) -> None:
        """Waits for the line with which a guest says that it is confined and has Python."""
        self._link.fetch()
        if (line := self._link.wait(_START_SECONDS)) != ASIDE + b"{}\n":
            self.kill()
            raise why_ended(self._child, line or b"")

    def fetch(self, after_sending: bytes = b"") -> None:
        self._link.fetch(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        """Returns the guest's next line, and meanwhile answers its asides, as for a package."""
        deadline = time.monotonic() + seconds
        while (line := self._link.wait(max(deadline - time.monotonic(), 0))) and line[:1] == ASIDE:
            try:
                self._link.fetch(self._answer(json.loads(line[1:])))
            except (ValueError, TypeError, RecursionError):
                break  # It is no aside of ours, so the worker will refuse it as a message.
        return line

    def _answer(self, aside: Message) -> bytes:
        """Acts on an aside, and returns the bytes to send back: a package, or nothing."""
        if "lacks" in aside:
            self._note(Lack(aside["lacks"]))
        if "module" not in aside:
            return b""
        new = [
            one for one in self._packages.archives(str(aside["module"])) if one not in self._sent
        ]
        self._sent.update(new)
        zips = [one.path.read_bytes() for one in new]
        sizes = [(one.folder, len(data)) for one, data in zip(new, zips, strict=True)]
        return b"".join([json.dumps(sizes).encode(), b"\n", *zips])

    def kill(self) -> int:
        """Ends Deno, and notes if it had died of too deep a recursion."""
        self._child.kill()
        # Deno aborts on deep recursion if its threads have less stack than V8 is told to use.
        if self._child.wait() in _STACK_OVERFLOWS:
            self._note(Lack.STACK)
        return 0  # The signal that ends Deno says nothing of the program.

    def close(self) -> None:
        assert self._child.stderr
        self._link.close()
        self._child.stderr.close()


class _DenoMeter(Meter):
    """Measures from outside on every system, and allows for the slower interpreter."""

    def __init__(self, pid: int) -> None:
        super().__init__()
        self._process = psutil.Process(pid)
        self._cpu = 0.0

    def cpu(self) -> float:
        with contextlib.suppress(psutil.Error):
            self._cpu = max(self._cpu, sum(self._process.cpu_times()[:2]) / SLOWDOWN)
        return self._cpu

    def memory(self) -> int:
        with contextlib.suppress(psutil.Error):
            return int(self._process.memory_info().rss) - _DENO_BYTES
        return 0

    def runnable(self) -> bool:
        return True  # A wait uses CPU in Pyodide, so an idle guest is only waiting for a core.
