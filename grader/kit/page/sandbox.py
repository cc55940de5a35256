"""Runs guests inside the students' page, where the worker itself is a Python in WebAssembly.

The page's `guests.js` runs them. They are not confined, as they hold the student's own code.
"""

import itertools
import json
import zlib
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

from ...sandbox.asides import ASIDE, SLOWDOWN, Lack
from ...sandbox.box import Sandbox
from ...sandbox.isolation import Isolation
from ...sandbox.launch import Launcher, Modules, Process
from ...sandbox.link import Listener
from ...sandbox.meter import Meter
from ...sandbox.program import Limits

_FOREVER = 1e6  # seconds
_OF_HEARTBEATS = b'"place":'  # Only heartbeats have this. Their number differs from run to run.


class PageSandbox(Sandbox):
    """Runs its guests through `guests`, an object of the page's JavaScript.

    A guest that is stuck inside one step can be stopped only by ending the page's whole worker. So
    each moment of a guest's work gets a number, which is passed to `announce`. The next worker
    repeats the check, and is told in `hung` at which moments to report a time-out.
    """

    def __init__(self, limits: Limits, guests: Any, announce: Callable[[int], None]) -> None:
        self.guests = guests
        self.announce = announce
        self.hung: Container[int] = ()
        self._ids = itertools.count()
        super().__init__(Isolation.WASM, limits)

    def _start_launcher(self, isolation: Isolation) -> tuple[Isolation, Launcher]:
        return isolation, _PageLauncher(self, self._ids.__next__)


class _PageLauncher:
    def __init__(self, sandbox: PageSandbox, next_id: Callable[[], int]) -> None:
        self._sandbox = sandbox
        self._next_id = next_id

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        link = _ImageLink(self._sandbox, self._next_id())
        return Process(0, link, int, link.meter)

    def close(self) -> None:
        pass


class _ImageLink:
    """Carries messages to and from one guest, which runs only during `exchange`."""

    def __init__(self, sandbox: PageSandbox, id: int) -> None:
        self.meter = _PageMeter()
        self._sandbox = sandbox
        self._id = id
        self._moment = 0  # a checksum of all that the guest was sent, and of how often it reported

    def _advance(self, event: bytes, hear: Listener) -> None:
        """Goes on to the next moment. If the guest has hung there before, its time runs out."""
        self._moment = zlib.crc32(event, self._moment)
        self._sandbox.announce(self._moment)
        if self._moment in self._sandbox.hung:
            self.meter.seconds += _FOREVER
            hear(None)

    def exchange(self, data: bytes, hear: Listener) -> None:
        """Has the page run the request in the guest, and passes each line that it writes on."""
        sandbox, before = self._sandbox, self.meter.seconds
        has_replied, stop = False, None

        def on_write(text: str, seconds: float, memory: int) -> bool:
            nonlocal has_replied, stop
            sandbox.announce(self._moment)
            line = text.encode()
            try:
                if line.startswith(ASIDE):
                    sandbox.lacks.add(Lack(json.loads(line[1:])["lacks"]))
                elif line and not has_replied:
                    self.meter.seconds, self.meter.reported_memory = before + seconds, memory
                    has_replied = hear(line)
                    if not has_replied and _OF_HEARTBEATS not in line:
                        self._advance(b"a report", hear)
            except BaseException as error:  # It must not be raised through the guest's Python.
                stop = error
            return stop is not None

        try:
            self._advance(data, hear)
            if sandbox.guests.exchange(self._id, data.decode(), on_write):
                sandbox.lacks.add(Lack.STACK)
        finally:
            sandbox.announce(0)
        if stop:
            raise stop
        if not has_replied:
            hear(b"")

    def close(self) -> None:
        self._sandbox.guests.forget(self._id)


class _PageMeter(Meter):
    """Counts elapsed time, since a page cannot read its CPU time."""

    seconds = 0.0

    def cpu(self) -> float:
        return self.seconds / SLOWDOWN

    def runnable(self) -> bool:
        return True
