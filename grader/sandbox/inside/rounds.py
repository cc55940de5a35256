"""Follows the rounds of the student's loops, for a watched run."""

from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ..wire import Message
from . import variables

_MOST_READ = 200  # rounds after which the variables are read
_FIRST, _LAST = 6, 2  # rounds that are reported
_INNER = ("comp>", "expr>", "lambda>")  # these run in a frame of their own on a loop's first line


@dataclass
class _Loop:
    """Records one time through a loop."""

    head: int
    body: int
    end: int
    names: list[str]
    rounds: int = 0
    left_at: int = 0  # the line that was run last, once it has ended
    values: list[list[Any]] = field(default_factory=list)  # rounds, each with the variables then

    def end_round(self, frame: FrameType) -> None:
        if self.rounds <= _MOST_READ:
            self.values.append([self.rounds, variables.read(frame, self.names)])
            del self.values[_FIRST:-_LAST]


class Rounds:
    """Follows the `loops`, each of which has the fields of a `LoopToWatch`."""

    def __init__(self, loops: list[list[Any]]) -> None:
        self._wanted = {(file, head): rest for file, head, *rest in loops}
        self._latest: dict[tuple[str, int], _Loop] = {}
        self._running: dict[FrameType, tuple[int, list[_Loop]]] = {}  # with the line before

    def see(self, frame: FrameType, file: str, line: int) -> None:
        """Notes that a line is about to run. Line 0 means that the frame is left."""
        before, running = self._running.pop(frame, (0, []))
        while running and not running[-1].head <= line <= running[-1].end:
            loop = running.pop()
            loop.left_at = before
            if before >= loop.body:
                loop.end_round(frame)
        if running:
            loop = running[-1]
            if before < loop.body <= line:
                loop.rounds += 1
            elif line < loop.body <= before:
                loop.end_round(frame)
        is_new = not running or running[-1].head != line
        if is_new and (file, line) in self._wanted and not frame.f_code.co_name.endswith(_INNER):
            running.append(_Loop(line, *self._wanted[file, line]))
            self._latest[file, line] = running[-1]
        if running:
            self._running[frame] = line, running

    def report(self) -> list[Message]:
        return [vars(loop) | {"file": file} for (file, _), loop in self._latest.items()]
