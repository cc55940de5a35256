"""Runs a guest in Pyodide, which has no threads and keeps its files in memory."""

import contextlib
import gc
import importlib.util
import io
import json
import os
import signal
import sys
import zipfile
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from os import fstat, write
from pathlib import Path
from time import monotonic
from types import FrameType, ModuleType

from ..asides import ASIDE
from ..disk import is_overfull
from ..program import Room
from ..scratch import PREFIX
from ..wire import Message
from . import wasm_gaps
from .channel import Channel
from .preparing import preload, prepare
from .serve import Requests

_SCRATCH = f"/tmp/{PREFIX}00000000/guest"
_TICK = 26  # the signal that python.mjs sends
_COMMON = "argparse csv datetime decimal fractions statistics string"
_MOST_DESCRIPTORS = 64
_LISTING_SECONDS = 0.02  # between two looks at the size of the scratch folder


def before_snapshot() -> None:
    """Does what is the same for every guest of every assignment."""
    for name in _COMMON.split():
        importlib.import_module(name)
    sys.path[:] = filter(None, sys.path)
    wasm_gaps.undo_pyodide()
    gc.freeze()


def main(settings: Message) -> None:
    channel = WasmChannel()
    channel.say({})
    requests = set_up(channel, settings)
    while True:
        requests.answer(channel.receive())


def set_up(channel: "WasmChannel", settings: Message) -> Requests:
    """Readies this Python, and takes the request that brings the program."""
    os.makedirs(_SCRATCH)
    for folder in ("/", "/tmp", os.environ["HOME"]):
        os.chmod(folder, 0o555)
    sys.meta_path.append(_PackageFinder(channel))
    draws = prepare(settings["today"])
    wasm_gaps.fill(draws.student_files, lambda lack: channel.say({"lacks": lack}))
    setup = channel.receive()
    channel.room = Room(*setup["room"])
    preload(settings)
    return Requests(channel, _SCRATCH, draws, setup)


class WasmChannel(Channel):
    """Beats on a signal, and measures the scratch folder, which the worker cannot see."""

    def __init__(self) -> None:
        self.room = Room(0, 0, 0)
        self._listed = monotonic()
        self._spare = os.dup(0)  # for listing folders, when the program has used up all others
        line = os.open("/dev/line", os.O_RDONLY), os.open("/dev/line", os.O_WRONLY)
        super().__init__(*line, self_destruct=False)

    def _start_beating(self) -> None:
        signal.signal(_TICK, self.heartbeat)

    def heartbeat(self, number: int, frame: FrameType | None) -> None:
        with contextlib.suppress(RecursionError):  # The program is about to meet it too.
            if self.is_at_work:
                self._measure_files()
                self.beat()
        wasm_gaps.alarm.ring_if_due(frame)

    def reply(self, kind: str, content: Message) -> None:
        if kind != "stopped":
            self._measure_files()
        super().reply(kind, content)

    def _measure_files(self) -> None:
        if monotonic() - self._listed > _LISTING_SECONDS:
            self._listed = monotonic()
            os.close(self._spare)
            if is_overfull(Path(_SCRATCH), _deleted_bytes(), self.room):
                self.give_up("disk")
            self._spare = os.dup(0)

    def say(self, aside: Message) -> None:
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
    """Is the last to be asked for a module, and fetches its package."""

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
