"""Lines to and from a guest, without ever blocking the worker on it."""

import contextlib
import os
import queue
import select
import threading
import time
from typing import IO, Protocol

from .wire import MAX_MESSAGE_BYTES

_CHUNK = 65536


class Link(Protocol):
    def fetch(self, after_sending: bytes = b"") -> None:
        """Start to read one line. Reading only on demand keeps a flood out of our memory."""

    def wait(self, seconds: float) -> bytes | None:
        """The line that was fetched, b"" if the guest has gone, or None if it is not here yet."""

    def close(self) -> None: ...


class PollingLink:
    """Twice as quick as `ThreadedLink`, where the system can wait on a pipe."""

    def __init__(self, reader: int, writer: int) -> None:
        os.set_blocking(writer, False)
        self._reader = reader
        self._writer = writer
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._searched = 0

    def fetch(self, after_sending: bytes = b"") -> None:
        if after_sending:
            self._unsent = memoryview(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        received, deadline = self._received, time.monotonic() + seconds
        while not (end := received.find(b"\n", self._searched) + 1):
            self._searched = len(received)
            if len(received) >= MAX_MESSAGE_BYTES:
                return bytes(received[:MAX_MESSAGE_BYTES])
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if self._readable(left):
                if not (data := os.read(self._reader, _CHUNK)):
                    return b""
                received += data
        line, self._searched = bytes(received[:end]), 0
        del received[:end]
        return line

    def _readable(self, seconds: float) -> bool:
        poller = select.poll()
        poller.register(self._reader, select.POLLIN)
        if self._unsent:
            try:
                self._unsent = self._unsent[os.write(self._writer, self._unsent) :]
            except BlockingIOError:
                pass
            except OSError:  # it has gone, which reading will tell
                self._unsent = memoryview(b"")
        if self._unsent:
            poller.register(self._writer, select.POLLOUT)
        return self._reader in dict(poller.poll(seconds * 1000))

    def close(self) -> None:
        os.close(self._reader)
        os.close(self._writer)


class ThreadedLink:
    """A thread does the reading and writing, because Windows cannot wait on a pipe otherwise."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader = reader
        self._writer = writer
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._pump, daemon=True).start()

    def fetch(self, after_sending: bytes = b"") -> None:
        self._orders.put(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        try:
            return self._lines.get(timeout=seconds)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._orders.put(None)

    def _pump(self) -> None:
        while (data := self._orders.get()) is not None:
            try:
                if data:
                    self._writer.write(data)
                    self._writer.flush()
                self._lines.put(self._reader.readline(MAX_MESSAGE_BYTES))
            except OSError:
                self._lines.put(b"")
        for file in (self._reader, self._writer):
            with contextlib.suppress(OSError):
                file.close()
