"""Provides the screen and the keyboard that the student's code sees."""

import contextlib
import io
import sys
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NoReturn

from ..program import MAX_OUTPUT, MAX_TOTAL_OUTPUT
from .prints import Write

# A line counts as this many characters more, so that endless short lines meet the limit on output
# before the limit on time.
_LINE_COST = 10


class Console:
    """Collects what is printed, and hands out the answers."""

    def __init__(self, overflow: Callable[[], NoReturn]) -> None:
        self._on_write: Callable[[], None] | None = None
        self._listener: Callable[[str], None] | None = None
        self.prompts = 0
        self._overflow = overflow
        self.pieces: deque[Write] = deque()
        self._recent = self._total = 0
        self._answers: deque[str] = deque()
        self._piped: bytes | None = None
        self._unanswered: Callable[[], str | None] = str
        self._aside: Callable[[], str | None] = lambda: None

    def install(self) -> None:
        """Replaces the standard streams with ours, and clears the screen."""
        # Standard output gathers text until something else happens, which is much quicker.
        self._out = _Output(_Screen(self, "out", 1), "utf-8", "replace", "\n")
        self._out.direct = _Screen(self, "out", 1, self._flush_own)
        errors = _Screen(self, "err", 2, self._flush_own)
        self._err = _Text(errors, "utf-8", "replace", "\n", write_through=True)
        keyboard = _Text(_UnclosableReader(_Keyboard(self)), "utf-8", "replace")
        streams = {"stdin": keyboard, "stdout": self._out, "stderr": self._err}
        for name, stream in streams.items():
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        self._on_write = None
        self.pieces.clear()
        if self._listener:
            self._out.reconfigure(line_buffering=True)

    def observe(self, files: Container[str]) -> None:
        """Makes each write note which code in `files` made it, until the next `install`."""
        for stream, name in ((self._out, "out"), (self._err, "err")):
            vars(stream)["write"] = self._write_that_notes_caller(name, files)

    def _write_that_notes_caller(self, stream: str, files: Container[str]) -> Callable[[str], int]:
        def write(text: str, /) -> int:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            shown = str.encode(text, errors="replace").decode()
            frame = caller = sys._getframe().f_back
            while frame and frame.f_code.co_filename not in files:
                frame = frame.f_back
            place = (frame.f_code, frame.f_lasti, frame is caller) if frame else ()
            self.write(stream, shown, *place)
            return len(text)

        return write

    def listen(self, listener: Callable[[str], None] | None) -> None:
        """Passes each line to `listener` while the statement that prints it is still running."""
        self._listener = listener
        if listener and hasattr(self, "_out"):
            self._out.reconfigure(line_buffering=True)

    def script(
        self,
        answers: Iterable[str],
        unanswered: Callable[[], str | None],
        piped: str | None = None,
        aside: Callable[[], str | None] = lambda: None,
    ) -> None:
        """Sets the input: `answers` and then what `unanswered` gives (None is Ctrl-D), or `piped`.

        A prompt for which `aside` gives a reply takes none of the answers.
        """
        self._answers, self._unanswered, self._aside = deque(answers), unanswered, aside
        self._piped = None if piped is None else piped.encode(errors="replace")
        self.prompts = 0
        self._recent = self._total = 0

    def write(self, stream: str, text: str, *place: object) -> None:
        """Adds text to the screen, and stops a program that has printed too much."""
        self._recent += len(text) + _LINE_COST * text.count("\n")
        self._total += len(text)
        if self._recent > MAX_OUTPUT or self._total > MAX_TOTAL_OUTPUT:
            self._overflow()
        self.pieces.append((stream, text, *place))
        if self._listener and stream == "out":
            self._listener(text)
        if self._on_write:
            self._on_write()

    @property
    def total_written(self) -> int:
        """Counts the characters on the screen of the current run or call."""
        return self._total

    def go_live(self, on_write: Callable[[], None]) -> None:
        self._on_write = on_write
        self._out.reconfigure(line_buffering=True)

    @contextlib.contextmanager
    def muted(self) -> Iterator[None]:
        """Drops what is printed meanwhile, which takes half the time of keeping it."""
        out = vars(self._out)
        out["write"] = len
        try:
            yield
        finally:
            out.pop("write", None)

    def flush(self) -> None:
        """Moves buffered output to the screen, also from a stream that the student set."""
        if sys.stdout is not self._out:
            with contextlib.suppress(AttributeError, ValueError, OSError):
                sys.stdout.flush()
        try:
            self._out.flush()
        except ValueError:  # the student has detached it
            return

    def _flush_own(self) -> None:
        with contextlib.suppress(ValueError):
            self._out.flush()

    def drain(self) -> list[Write]:
        """Takes the writes one by one, since a thread of the program's may be adding more."""
        return [self.pieces.popleft() for _ in range(len(self.pieces))]

    def next_input(self) -> bytes:
        """Returns the next line to read, and shows it as typed. It is empty for Ctrl-D."""
        if self._piped is not None:
            piped, self._piped = self._piped, b""
            return piped
        self.flush()
        self.prompts += 1
        stream, answer = "aside", self._aside()
        if answer is None:
            stream, answer = (
                "echo",
                self._answers.popleft() if self._answers else self._unanswered(),
            )
        if answer is None:
            self.write("eof", "\n")
            return b""
        self._recent = 0
        self.write(stream, answer + "\n")
        return (answer + "\n").encode(errors="replace")


# exit() closes standard input, and a discarded wrapper closes what it wraps. Neither may
# take the console away from the code that runs next.
class _Text(io.TextIOWrapper):
    closed = False  # Python reads this at every write, and the inherited property is slow.

    def close(self) -> None:
        pass


class _Output(_Text):
    direct: "_Screen"

    @property
    def buffer(self) -> Any:
        """Returns a byte stream that first flushes the gathered text, so that order is kept."""
        return self.direct


class _UnclosableReader(io.BufferedReader):
    def close(self) -> None:
        pass


class _Screen(io.BufferedIOBase):
    closed = False

    def __init__(
        self,
        console: Console,
        stream: str,
        descriptor: int,
        before: Callable[[], None] | None = None,
    ) -> None:
        self._before = before
        self.name = f"<std{stream}>"
        self._console = console
        self._stream = stream
        self._descriptor = descriptor
        self._decode = getincrementaldecoder("utf-8")("replace").decode

    def write(self, data: Any, /) -> int:
        if self._before:
            self._before()
        plain = type(data) is bytes and data.isascii()  # the decoder is slow
        self._console.write(self._stream, data.decode() if plain else self._decode(data))
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        pass


class _Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self._console = console
        self._unread = b""

    def readinto(self, buffer: Any, /) -> int:
        data = self._unread or self._console.next_input()
        size = min(len(buffer), len(data))
        buffer[:size], self._unread = data[:size], data[size:]
        return size

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass
