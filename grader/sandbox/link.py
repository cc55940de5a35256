"""Sends lines to a guest and reads its lines, without ever blocking the worker."""

import contextlib
import os
import queue
import select
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import IO, Protocol, Self

from .wire import MAX_MESSAGE_BYTES

POLL_SECONDS = 0.02
_CHUNK = 65536


# Gets a line, b"" if the guest has gone, or None if nothing has come. Says whether that is all.
Listener = Callable[[bytes | None], bool]


class Link(Protocol):
    """Stands for the line between the worker and one guest."""

    def exchange(self, data: bytes, hear: Listener) -> None:
        """Sends a request, and passes all that happens to `hear` until that has had enough."""

    def close(self) -> None: ...


class PipeLink(ABC):
    """Stands for the two pipes to a guest's process."""

    def exchange(self, data: bytes, hear: Listener) -> None:
        self.fetch(after_sending=data)
        while not hear(line := self.wait(POLL_SECONDS)):
            if line is not None:
                self.fetch()

    @abstractmethod
    def fetch(self, after_sending: bytes = b"") -> None:
        """Starts to read one line. Reading only on demand keeps a flood out of our memory."""

    @abstractmethod
    def wait(self, seconds: float) -> bytes | None:
        """Returns the fetched line, b"" if the guest has gone, or None if nothing has come yet."""

    @abstractmethod
    def close(self) -> None: ...


class ThreadLink(PipeLink):
    """Reads and writes in a thread, because Windows has no other way to wait on a pipe."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader = reader
        self._writer = writer
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._send_and_read_until_closed, daemon=True).start()

    def fetch(self, after_sending: bytes = b"") -> None:
        self._orders.put(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        try:
            return self._lines.get(timeout=seconds)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._orders.put(None)

    def _send_and_read_until_closed(self) -> None:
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


class PollingLink(PipeLink):
    """Waits on the pipes themselves, which saves two changes of thread for each request."""

    def __init__(self, reader: int, writer: int) -> None:
        os.set_blocking(writer, False)
        self._reader, self._writer = reader, writer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(reader, select.POLLIN)
        self._writable.register(writer, select.POLLOUT)
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._is_closed = False
        self._searched = 0  # there is no end of a line in so much of what was received

    @classmethod
    def taking(cls, reader: IO[bytes], writer: IO[bytes]) -> Self:
        """Takes over the pipes of two files, which it closes."""
        with reader, writer:
            return cls(os.dup(reader.fileno()), os.dup(writer.fileno()))

    def fetch(self, after_sending: bytes = b"") -> None:
        self._unsent = memoryview(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        if self._is_closed:  # its descriptors may be another file's by now
            return b""
        deadline = time.monotonic() + seconds
        try:
            while self._unsent:
                if not _is_ready(self._writable, deadline):
                    return None
                self._unsent = self._unsent[os.write(self._writer, self._unsent) :]
            while not (end := self._end_of_line()):
                if not _is_ready(self._readable, deadline):
                    return None
                if not (chunk := os.read(self._reader, _CHUNK)):
                    end = len(self._received)
                    break
                self._received += chunk
        except BrokenPipeError:
            return b""
        line, self._searched = bytes(self._received[:end]), 0
        del self._received[:end]
        return line

    def _end_of_line(self) -> int:
        """Returns the length of the first line, cut to the most that a message may have, or 0."""
        end = self._received.find(b"\n", self._searched, MAX_MESSAGE_BYTES) + 1
        self._searched = len(self._received)
        return end or (MAX_MESSAGE_BYTES if self._searched >= MAX_MESSAGE_BYTES else 0)

    def close(self) -> None:
        self._is_closed = True
        os.close(self._reader)
        os.close(self._writer)


def _is_ready(pipe: "select.poll", deadline: float) -> bool:
    left = deadline - time.monotonic()
    return left > 0 and bool(pipe.poll(1000 * left))
