"""Runs a guest in Pyodide, which has no threads and keeps its files in memory."""

import contextlib
import gc
import importlib.util
import io
import json
import math
import os
import signal
import site
import sys
import zipfile
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from os import close, dup, fstat, write
from pathlib import Path
from time import monotonic
from types import FrameType, ModuleType

from ..asides import ASIDE
from ..disk import is_overfull
from ..program import Room
from ..scratch import PREFIX
from ..wire import Message
from . import wasm_errors, wasm_gaps
from .channel import Channel
from .preparing import preload, prepare
from .serve import Requests

_SCRATCH = f"/tmp/{PREFIX}00000000/guest"
_TICK = 26  # the signal that python.mjs sends
_COMMON = "argparse csv datetime decimal fractions statistics string"
_MOST_DESCRIPTORS = 64
_MOST_LINES_SENT = 200  # In one request, only so many printed lines get a message each.
_SHARE_FOR_BEATS = 0.1  # Heartbeats get this share of the time, as one can outlast a tick.
_LISTING_SECONDS = 0.02  # between two looks at the size of the scratch folder


def before_snapshot() -> None:
    """Does what is the same for every guest of every assignment."""
    for name in _COMMON.split():
        importlib.import_module(name)
    sys.path[:] = filter(None, sys.path)
    wasm_gaps.undo_pyodide()
    wasm_errors.renumber_names()
    gc.freeze()


def main(settings: Message) -> None:
    guest = _Guest(settings)
    sys.meta_path.append(_PackageFinder(guest.channel))
    guest.channel.say({})
    while True:
        guest.step()


def main_in_page(settings: Message) -> None:
    """Defines `sys._step` for guests.js. The page has unpacked all the packages that there are."""
    import ctypes

    before_snapshot()
    # A memory image cannot restore JavaScript's record of a library, so all are loaded first.
    for library in Path(site.getsitepackages()[0]).rglob("*.so"):
        ctypes.CDLL(str(library))
    vars(sys)["_step"] = _Guest(settings).step
    preload(settings)


class _Guest:
    def __init__(self, settings: Message) -> None:
        self.channel = channel = WasmChannel()
        self._settings = settings
        self._requests: Requests | None = None
        os.makedirs(_SCRATCH)
        for folder in ("/", "/tmp", os.environ["HOME"]):
            os.chmod(folder, 0o555)
        self._draws = prepare(settings["today"])
        wasm_gaps.patch_gaps(self._draws.student_files, lambda lack: channel.say({"lacks": lack}))

    def step(self) -> None:
        """Answers one request. Preloading waits for the first, as no package is sent before it."""
        request = self.channel.receive()
        if self._requests:
            self._requests.answer(request)
        else:
            self.channel.room = Room(*request["room"])
            preload(self._settings)
            self._requests = Requests(self.channel, _SCRATCH, self._draws, request)


class WasmChannel(Channel):
    """Sends heartbeats on a signal, since there are no threads.

    It also measures the scratch folder, which lies in the guest's memory where the worker cannot
    see it.
    """

    def __init__(self) -> None:
        self.room = Room(0, 0, 0)
        self._next_beat = 0.0
        self._lines_sent = 0
        self._listed = monotonic()
        self._spare = dup(0)  # for listing folders, when the program has used up all others
        line = os.open("/dev/line", os.O_RDONLY), os.open("/dev/line", os.O_WRONLY)
        super().__init__(*line, self_destruct=False)

    def _start_beating(self) -> None:
        signal.signal(_TICK, self.heartbeat)

    def heartbeat(self, number: int, frame: FrameType | None) -> None:
        """Checks the disk and reports to the worker if that is due, and rings any alarm."""
        if self.is_at_work and (start := monotonic()) > self._next_beat:
            self._next_beat = math.inf
            # This runs on top of the program, whose stack may be full, and which must not notice.
            with contextlib.suppress(Exception):
                self._measure_files()
                self.beat()
            self._next_beat = start + (monotonic() - start) / _SHARE_FOR_BEATS
        wasm_gaps.alarm.ring_if_due(frame)

    def progress(self, content: Message) -> None:
        """Sends progress, but leaves a flood of printed lines to the heartbeats, for speed."""
        self._lines_sent += 0 if content else 1
        if content or self._lines_sent < _MOST_LINES_SENT:
            super().progress(content)

    def reply(self, kind: str, content: Message) -> None:
        """Checks the disk before it replies, unless the guest is stopping."""
        self._lines_sent = 0
        if kind != "stopped":
            with contextlib.suppress(Exception):  # The program may have replaced a part of `os`.
                self._measure_files()
        super().reply(kind, content)

    def _measure_files(self) -> None:
        """Stops the guest if its files are past their limits. It looks only now and then."""
        if monotonic() - self._listed > _LISTING_SECONDS:
            self._listed = math.inf  # so that no heartbeat starts a second look
            close(self._spare)
            try:
                if is_overfull(Path(_SCRATCH), _deleted_bytes(), self.room):
                    self.give_up("disk")
            finally:
                self._spare, self._listed = dup(0), monotonic()

    def say(self, aside: Message) -> None:
        """Sends an aside, which is for the launcher and never reaches the worker."""
        write(self._outgoing, ASIDE + json.dumps(aside).encode() + b"\n")

    def unpack(self, module: str) -> None:
        """Asks the launcher for the package that has a module, and installs what it sends."""
        self.say({"module": module})
        sizes = json.loads(self._incoming.readline())
        for folder, data in [(folder, self._incoming.read(size)) for folder, size in sizes]:
            zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
            sys.path_importer_cache.pop(folder, None)


def _deleted_bytes() -> int:
    """Returns the size of the files that are open, but have been removed from their folder."""
    total = 0
    for descriptor in range(_MOST_DESCRIPTORS):
        with contextlib.suppress(OSError):
            if not os.path.lexists(os.readlink(f"/proc/self/fd/{descriptor}")):
                total += fstat(descriptor).st_size
    return total


class _PackageFinder:
    """Fetches a module's package from the launcher, once no other finder has found it."""

    def __init__(self, channel: WasmChannel) -> None:
        self._channel = channel
        self._asked = set(sys.stdlib_module_names)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None or name in self._asked:
            return None
        self._asked.add(name)
        self._channel.unpack(name)
        return importlib.util.find_spec(name) if PathFinder.find_spec(name) else None
