"""Sends requests from the worker to one guest, and enforces the limits while it waits."""

import contextlib
import math
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..errors import GraderError
from . import wire
from .disk import LISTING_DISTURBS, FolderGauge, is_disk_full
from .file_uses import FileUses
from .launch import Process
from .link import POLL_SECONDS
from .meter import meter_for
from .program import MAX_WAIT_SECONDS, MEGABYTE, Budget, Limits, Room
from .replies import Position, Reason, field
from .scratch import NO_ROOM, ScratchRoot
from .watch import OutOfStepsError, Watch
from .wire import Message, WireError

T = TypeVar("T")

_PROGRESS_CPU = 0.03  # well above what the guest's own heartbeat uses during a wait


class StoppedError(Exception):
    """The guest is gone. `place` and `case` say where it was when it last reported."""

    def __init__(self, reason: Reason, place: Position, case: int, exit_status: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.place = place
        self.case = case
        self.exit_status = exit_status

    @property
    def slow(self) -> bool:
        """Returns whether it took a whole time limit to stop the guest."""
        return self.reason in (Reason.CPU, Reason.BLOCKED)


def full_disk(folder: Path) -> GraderError:
    return GraderError(
        f"The temporary folder {folder} is full. Make room there, or name another in TMPDIR."
    )


class Guest:
    """Stands for a process that holds one program."""

    def __init__(
        self, process: Process, root: ScratchRoot, folder: Path, limits: Limits, room: Room
    ) -> None:
        self._owner: int | None = os.getpid()  # None once it is closed
        self.serves_once = False  # its program may leave state in a library
        self.watch: Watch | None = None
        self.file_uses: FileUses | None = None
        self._has_threads = False
        self._process = process
        self._root = root
        self._folder = folder
        self._memory_limit = limits.memory_mb * MEGABYTE
        self._meter = process.meter or meter_for(process.pid)
        self._gauge = FolderGauge(folder, room, self._meter)
        self._serial = 0
        self._cpu = 0.0
        self._polled = time.monotonic()
        self._place = Position()
        self._case = self._glimpsed = -1

    @property
    def alive(self) -> bool:
        """Returns whether the guest can be asked, which a fork of its worker must never do."""
        return self._owner == os.getpid()

    def ask(
        self,
        request: Message,
        budget: Budget,
        read: Callable[[Message], T],
        observe: Callable[[Message], None] = lambda message: None,
    ) -> T:
        """Sends a request, and returns `read` of the reply. `observe` sees every message."""
        self._serial += 1
        self._place, self._case, self._glimpsed = Position(), -1, -1
        if self.watch:
            request = request | {"watch": self.watch.orders(request)}
        data = wire.dump(request | {"serial": self._serial, "patience": budget.wall + 5})
        try:
            reply = self._await_reply(data, budget, observe)
            if is_disk_full(self._folder):  # the program may have swallowed the error
                raise self._no_room()
            if self.watch:
                self._enforce_work_limit(self.watch, reply)
            return read(reply)
        except StoppedError as stop:
            if self.watch:
                self.watch.enforce(stop.slow or stop.reason == Reason.MEMORY)
            raise
        except WireError:
            raise self._stop(Reason.GARBAGE) from None

    def _enforce_work_limit(self, watch: Watch, reply: Message) -> None:
        """Raises `OutOfStepsError` past the limit, and first ends a guest at a prompt."""
        try:
            watch.enforce()
        except OutOfStepsError:
            if reply["kind"] == "prompt":  # nobody is left to answer it
                self.close()
            raise

    def stays_usable(self) -> bool:
        """Ends the guest if the next run could meet a thread or a library's state from the last."""
        if self._has_threads or self.serves_once:
            self.close()
        return self.alive

    def reset(self) -> bool:
        """Makes the guest ready for the next check, or ends it. Returns whether it is alive."""
        with contextlib.suppress(StoppedError):
            if self.ask({"do": "reset"}, Budget(2), dict)["kind"] != "done":
                self.close()
        return self.alive

    def _await_reply(
        self, data: bytes, budget: Budget, observe: Callable[[Message], None]
    ) -> Message:
        """Sends a request and waits for its reply, charging the budget and enforcing limits."""
        before, waited, cpu_at_progress = time.monotonic(), 0.0, self._cpu
        reply: Message | None = None

        def hear(line: bytes | None) -> bool:
            nonlocal before, waited, cpu_at_progress, reply
            message = None if line is None else self._process_message(line, observe)
            now = time.monotonic()
            elapsed = min(now - before, 0.25)  # a longer gap means that we were suspended
            self._meter.silence = self._meter.silence + elapsed if line is None else 0
            cpu = self._meter.cpu()
            budget.cpu -= cpu - self._cpu
            budget.wall -= elapsed
            before, self._cpu = now, cpu
            if cpu - cpu_at_progress > _PROGRESS_CPU:
                waited, cpu_at_progress = 0.0, cpu
            elif line is None and not self._meter.runnable():
                waited += elapsed
            reply = message if message and message["kind"] != "progress" else None
            # A program that has replied, or is about to be stopped, cannot be disturbed.
            is_last_look = reply is not None or budget.cpu < 0 or waited > MAX_WAIT_SECONDS
            if LISTING_DISTURBS and is_last_look and self._gauge.is_overfull(is_running=False):
                raise self._stop(Reason.DISK)
            self._enforce_limits(budget, waited, now)
            return reply is not None

        self._process.link.exchange(data, hear)
        assert reply is not None
        return reply

    def _process_message(self, line: bytes, observe: Callable[[Message], None]) -> Message:
        """Checks one line from the guest and notes its figures, or raises if it has stopped."""
        if not line:
            raise self._stop(Reason.DIED)
        message = wire.load(line)
        if field(message, "serial", int) != self._serial:
            raise WireError("an answer to another request")
        cpu = field(message, "cpu", float)
        if math.isfinite(cpu):
            self._meter.reported_cpu = max(cpu, self._meter.reported_cpu)
        self._meter.reported_memory = field(message, "memory", int)
        self._has_threads = field(message, "threads", int) > 0
        if "place" in message:
            case = field(message, "case", int)
            # A heartbeat may catch any case in passing, so only a case seen twice is blamed.
            stuck = case == self._glimpsed or message.get("kind") == "stopped"
            self._place, self._glimpsed = Position.read(message["place"]), case
            self._case = case if stuck else -1
        observe(message)
        if self.file_uses:
            self.file_uses.add(message)
        if self.watch:
            self.watch.observe(message)
        if field(message, "kind", str) == "stopped":
            if (reason := field(message, "reason", str)) == NO_ROOM:
                raise self._no_room()
            if reason not in list(Reason):
                raise WireError("an unknown reason")
            raise self._stop(Reason(reason))
        return message

    def _enforce_limits(self, budget: Budget, waited: float, now: float) -> None:
        """Stops the guest and raises if it is past its time, memory or disk."""
        if budget.cpu < 0:
            budget.times_used_up += 1
            # A slowly growing list runs out of time first, but memory is the real cause.
            growing = self._meter.memory() > max(self._memory_limit // 4, 200 * MEGABYTE)
            raise self._stop(Reason.MEMORY if growing else Reason.CPU)
        if waited > MAX_WAIT_SECONDS or budget.wall < 0:
            raise self._stop(Reason.BLOCKED)
        if self._meter.reported_memory > self._memory_limit:
            raise self._stop(Reason.MEMORY)
        if now - self._polled >= POLL_SECONDS:
            self._polled = now
            if self._meter.memory() > self._memory_limit:
                raise self._stop(Reason.MEMORY)
            if self._gauge.is_overfull(is_running=True):
                raise self._stop(Reason.DISK)

    def _no_room(self) -> GraderError:
        self.close()
        return full_disk(self._root.path.parent)

    def _stop(self, reason: Reason) -> StoppedError:
        """Closes the guest, and returns the error that says why and where it was stopped."""
        return StoppedError(reason, self._place, self._case, self.close())

    def close(self) -> int:
        """Ends the process, empties its scratch folder, and returns its exit status."""
        if not self.alive:
            return 0
        self._owner = None
        try:
            status = self._process.kill()
        finally:
            self._process.link.close()
        self._root.take_back(self._folder)  # the process is dead, so nothing writes there
        return status
