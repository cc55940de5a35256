"""Sends lines to a guest and reads its lines, without ever blocking the worker."""

import contextlib
import queue
import threading
from typing import IO

from .wire import MAX_MESSAGE_BYTES


class Link:
    """Reads and writes in a thread, because Windows has no other way to wait on a pipe."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._reader = reader
        self._writer = writer
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._pump, daemon=True).start()

    def fetch(self, after_sending: bytes = b"") -> None:
        """Starts to read one line. Reading only on demand keeps a flood out of our memory."""
        self._orders.put(after_sending)

    def wait(self, seconds: float) -> bytes | None:
        """Returns the fetched line, b"" if the guest has gone, or None if nothing has come yet."""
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
