"""Counts the steps of a watched request, ends it at its limit, and may record what it ran.

A step is a line of the student's. Unlike time, their number is the same on every run.
"""

import sys
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any, NoReturn

from ..program import MAX_TRAIL
from ..wire import Message
from . import trail
from .console import Console
from .crashes import place_of
from .rounds import Rounds

_LIBRARY_CALL = 25  # a call into a library counts as this many steps
_PANDAS_CALL = 1000
_MOST_PRINTED = 1000  # different lines


class OutOfSteps(BaseException):
    """Unwinds the student's code."""


class Watcher:
    """Traces the student's `files`. `give_up` ends the guest, with a last report."""

    def __init__(
        self, files: Mapping[str, str], console: Console, give_up: Callable[[Message], NoReturn]
    ) -> None:
        self._files = files
        self._console = console
        self._give_up = give_up
        self._orders: Message | None = None
        self._steps = self._reported = self._limit = 0
        self._ran_out = False
        self._clear_records()

    def _clear_records(self) -> None:
        self._lines: set[tuple[str, int]] = set()
        self._printed: dict[tuple[str, int, str], None] = {}
        self._trail: list[list[Any]] = []
        self._trail_room = MAX_TRAIL
        self._returned: tuple[str, int] = "", 0
        self._rounds = Rounds(self._orders["loops"] if self._orders else [])

    @property
    def is_watching(self) -> bool:
        return self._orders is not None

    def begin(self, orders: Message | None) -> None:
        """Starts to watch a request, if there are orders to."""
        self._orders = orders
        if orders:
            self._clear_records()
            self._console.listen(self._note_printed_text if orders["record"] else None)
            self.renew()

    def renew(self) -> None:
        """Gives whatever runs next the whole limit of steps."""
        if self._orders:
            self._limit, self._ran_out = self._steps + self._orders["limit"], False
            sys.setprofile(None)
            sys.settrace(self._on_call)

    def end(self) -> Message:
        """Stops tracing, and returns what was seen."""
        if self._orders:
            sys.setprofile(None)
            sys.settrace(None)
        return self.report()

    def report(self) -> Message:
        """Returns the part of a reply that tells what was seen."""
        if not self._orders:
            return {}
        seen: Message = {"steps": self._steps - self._reported, "ran_out": self._ran_out}
        self._reported = self._steps
        if self._orders["record"]:
            seen |= {"lines": sorted(self._lines), "returned": self._returned}
            seen |= {"printed": list(self._printed), "loops": self._rounds.report()}
            self._printed = {}
        if self._orders["trail"]:
            seen["trail"], self._trail = self._trail, []
        return {"seen": seen}

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        """Chooses the tracer for a function of the student's, or charges for a library's."""
        path = frame.f_code.co_filename
        if path in self._files and self._orders and self._orders["trail"]:
            return self._trace_trail
        if path in self._files:
            return (
                self._trace_lines if self._orders and self._orders["record"] else self._count_step
            )
        # Imports are not counted, since they cost less once their module is loaded.
        # Nor is a heartbeat that comes by a signal, since time decides how many there are.
        is_counted = path[:1] != "<" and frame.f_code.co_name != "heartbeat"
        if is_counted and frame.f_back and frame.f_back.f_code.co_filename in self._files:
            self._steps += _PANDAS_CALL if "pandas" in path else _LIBRARY_CALL
        return None

    def _count_step(self, frame: FrameType, event: str, value: Any) -> Any:
        self._steps += 1
        if self._steps > self._limit:
            self._stop()
        return self._count_step

    def _trace_lines(self, frame: FrameType, event: str, value: Any) -> Any:
        """Counts a step, and records its line and any round of a loop."""
        self._count_step(frame, event, value)
        file = self._files[frame.f_code.co_filename]
        if event == "line":
            self._lines.add((file, frame.f_lineno))
            self._rounds.see(frame, file, frame.f_lineno)
        elif event == "return":
            self._returned = file, frame.f_lineno or 0
            self._rounds.see(frame, file, 0)
        return self._trace_lines

    def _trace_trail(self, frame: FrameType, event: str, value: Any) -> Any:
        """Counts a step, and adds it to the trail with its variables while there is room."""
        self._count_step(frame, event, value)
        is_statement = frame.f_code.co_name not in ("<genexpr>", "<lambda>")
        if event in ("line", "return") and is_statement and self._trail_room:
            self._trail_room -= 1
            self._console.flush()
            file, printed = self._files[frame.f_code.co_filename], self._console.total_written
            self._trail.append(trail.step_at(frame, file, printed, event == "return"))
        return self._trace_trail

    def _note_printed_text(self, text: str) -> None:
        place = place_of(sys._getframe(), self._files)
        for row in text.split("\n")[:100] if place else ():
            if row.strip() and len(self._printed) < _MOST_PRINTED:
                self._printed[place["file"], place["line"], row[:200]] = None

    def _stop(self) -> NoReturn:
        """Raises in the program. Python then drops the tracer, so a profiler takes over."""
        self._ran_out = True
        sys.setprofile(self._after_stop)
        raise OutOfSteps

    def _after_stop(self, frame: FrameType, event: str, value: Any) -> None:
        if event != "return" and frame.f_code.co_filename in self._files:
            self._give_up(self.report())
