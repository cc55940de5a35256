"""Holds the guest's end of the line to the worker, and sends heartbeats during long requests."""

import _thread
import faulthandler
import os
import threading
from collections.abc import Callable
from os import _exit, write
from time import monotonic, process_time, sleep
from typing import NoReturn

from .. import wire
from ..wire import Message

_BEAT_SECONDS = 0.1


class Channel:
    """Exchanges messages. With `self_destruct`, a guest that outlives its worker ends itself."""

    def __init__(self, incoming: int, outgoing: int, *, self_destruct: bool) -> None:
        self.status: Callable[[], Message] = dict  # goes with every message
        self.whereabouts: Callable[[], Message] = dict  # goes with heartbeats and with `give_up`
        self.is_endless: Callable[[], bool] = bool  # asked with each heartbeat
        self.memory: Callable[[], int] = int  # for a worker that cannot measure it from outside
        self._incoming = os.fdopen(incoming, "rb")
        self._outgoing = outgoing
        self._self_destruct = self_destruct
        self._lock = threading.RLock()
        self._serial = 0
        self._busy_since: float | None = None
        self._is_sending = False  # A lock cannot hold off a heartbeat that comes by a signal.
        self._start_beating()

    def receive(self) -> Message:
        """Waits for the next request. The guest exits if the worker has gone."""
        line = self._incoming.readline()
        if not line:
            _exit(0)
        request = wire.load(line)
        if self._self_destruct:
            faulthandler.dump_traceback_later(request["patience"], exit=True, file=2)
        self._serial, self._busy_since = request["serial"], monotonic()
        return request

    def reply(self, kind: str, content: Message) -> None:
        """Sends the reply to the current request, which ends its heartbeats."""
        with self._lock:
            self._busy_since = None
            self._send(kind, content)
        if self._self_destruct:
            faulthandler.cancel_dump_traceback_later()

    def progress(self, content: Message) -> None:
        """Sends a report while a request is under way, and otherwise does nothing."""
        with self._lock:
            if self._busy_since is not None:
                self._is_sending = True
                try:
                    self._send("progress", content)
                finally:
                    self._is_sending = False

    def give_up(self, reason: str, **content: object) -> NoReturn:
        """Reports why the guest stops, and exits. Student code could swallow an exception."""
        try:
            self.reply("stopped", self.whereabouts() | content | {"reason": reason})
        finally:
            _exit(1)

    def _send(self, kind: str, content: Message) -> None:
        """Writes a message with the guest's status, or exits. The caller holds the lock."""
        header = {
            "kind": kind,
            "serial": self._serial,
            "cpu": process_time(),
            "memory": self.memory(),
            "threads": _thread._count() - 1,
        }
        data = memoryview(wire.dump(header | self.status() | content))
        if len(data) >= wire.MAX_MESSAGE_BYTES:
            self.give_up("value")
        try:
            while data:
                data = data[write(self._outgoing, data) :]
        except OSError:
            _exit(1)

    @property
    def is_at_work(self) -> bool:
        """Returns whether a request has taken long, and no message about it is on its way."""
        since = self._busy_since
        return since is not None and not self._is_sending and monotonic() - since > _BEAT_SECONDS

    def beat(self) -> None:
        """Reports where the program is, and gives up if it is proved never to end."""
        try:
            self.progress(self.whereabouts())
            if self.is_endless():
                self.give_up("endless")
        except MemoryError:
            return  # the program will meet it too, and can say where

    def _start_beating(self) -> None:
        _thread.start_new_thread(self._keep_beating, ())

    def _keep_beating(self) -> None:
        while True:
            sleep(_BEAT_SECONDS)
            if self.is_at_work:
                self.beat()
