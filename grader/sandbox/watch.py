"""Has a program watched as it runs, perhaps with a few lines changed, and adds up the work.

Nothing that is seen here counts towards a mark.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .replies import Variable, variables_in
from .replies import field as part
from .wire import Message, WireError

Line = tuple[str, int]  # a file and a number

# Work is counted in steps, each a line of the student's. These take about as long as that many.
_PER_REQUEST = 900
_PER_RUN = 4000
_PER_CHARACTER = 8  # of a screen or an answer, which a check goes on to read
_PER_GUEST = 25_000


class Change(NamedTuple):
    """`text` takes the place of the lines from `first` to `last`."""

    file: str
    first: int
    last: int
    text: str


class LoopToWatch(NamedTuple):
    """`body` and `end` are the first and last lines of its body."""

    file: str
    head: int
    body: int
    end: int
    names: list[str]


@dataclass(frozen=True)
class LoopSeen:
    """The last time through a loop. `left_at` is 0 if it never ended."""

    rounds: int
    left_at: int
    values: dict[int, tuple[Variable, ...]]  # after some of the first and last rounds


@dataclass
class Course:
    """What the program was seen to do, apart from being loaded."""

    lines: set[Line] = field(default_factory=set)
    returned: Line = ("", 0)  # where the last request left the last function
    printed: list[tuple[Line, str]] = field(default_factory=list)  # row by row
    loops: dict[Line, LoopSeen] = field(default_factory=dict)

    def add(self, seen: Message) -> None:
        try:
            self.lines.update(_line(*one) for one in seen["lines"])
            self.returned = _line(*seen["returned"])
            self.printed += [(_line(file, at), str(row)) for file, at, row in seen["printed"]]
            for loop in seen["loops"]:
                values = {int(number): variables_in(found) for number, found in loop["values"]}
                self.loops[_line(loop["file"], loop["head"])] = LoopSeen(
                    part(loop, "rounds", int), part(loop, "left_at", int), values
                )
        except (LookupError, TypeError, ValueError, OverflowError):
            raise WireError("not the course of a run") from None


def _line(file: Any, number: Any) -> Line:
    return str(file), int(number)


class OutOfStepsError(BaseException):
    """A request passed its limit, or all of them theirs. It slips past an author's `except`."""


@dataclass
class Watch:
    """The orders for the requests to come, and the work of those so far."""

    change: Change | None = None
    limit: int = 0  # steps for each request
    most_work: int = 0
    course: Course | None = None  # with one, the run is recorded in it
    loops: list[LoopToWatch] = field(default_factory=list)
    steps: int = 0  # the program's own, apart from being loaded
    work: int = 0
    work_on_guests: int = 0  # the part of it that went into starting them
    lost_time: bool = False  # it took a time limit, and not the steps, to stop a guest
    _doing: str = ""
    _ran_out: bool = False

    def orders(self, request: Message) -> Message:
        """To go with that request."""
        self._doing, self._ran_out = request["do"], False
        self.work += _PER_REQUEST + _PER_RUN * (self._doing == "run")
        self.work += _PER_CHARACTER * len(request.get("cases", "")) // 4
        record = self.course is not None and self._doing != "load"
        loops = self.loops if record else []
        return {"change": self.change, "limit": self.limit, "record": record, "loops": loops}

    def count_reading(self, characters: int) -> None:
        self.work += _PER_CHARACTER * characters

    def count_guest(self) -> None:
        self.work_on_guests += _PER_GUEST
        self.work += _PER_GUEST

    def observe(self, message: Message) -> None:
        texts = [piece[-1] for piece in part(message, "output", list, []) if type(piece) is list]
        self.count_reading(sum(len(text) for text in texts if type(text) is str))
        if seen := part(message, "seen", dict, {}):
            steps = max(part(seen, "steps", int), 0)
            self.work += steps
            if self._doing not in ("load", "abandon"):
                self.steps += steps
                self._ran_out = part(seen, "ran_out", bool)
                if self.course is not None and "lines" in seen:
                    self.course.add(seen)

    def enforce(self, timed_out: bool = False) -> None:
        """After a request. Loading goes on past a statement that ran out of steps."""
        self.lost_time |= timed_out and not self._ran_out and self._doing != "abandon"
        is_over = self._ran_out or self.lost_time or self.work > self.most_work
        if is_over and self._doing not in ("abandon", "reset"):
            raise OutOfStepsError
