"""Has a guest watch a program run, perhaps with a few lines changed, and adds up the work.

Only locating and stepping use this, so nothing that is seen here counts towards a mark.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .replies import Variable, output_in, variables_in
from .replies import field as part
from .wire import Message, WireError

FileLine = tuple[str, int]  # a file and a number

# Work is counted in steps, each a line of the student's. These costs are in steps too.
_PER_REQUEST = 900
_PER_RUN = 4000
_PER_CHARACTER = 8  # of a screen or an answer, which a check goes on to read
_PER_GUEST = 25_000


class Change(NamedTuple):
    """Replaces the lines from `first` to `last` of a file by `text`."""

    file: str
    first: int
    last: int
    text: str


class LoopToWatch(NamedTuple):
    """Names a loop and its variables. `body` and `end` are the first and last line of its body."""

    file: str
    head: int
    body: int
    end: int
    names: list[str]


@dataclass(frozen=True)
class LoopSeen:
    """Describes the last time through a loop. `left_at` is 0 if the loop never ended."""

    rounds: int
    left_at: int
    values: dict[int, tuple[Variable, ...]]  # after some of the first and last rounds


class TrailStep(NamedTuple):
    """Describes a line that is about to run, or at which a function `returns`."""

    file: str
    line: int
    function: str
    returns: bool
    printed: int  # how many characters the screen has by then
    variables: tuple[Variable, ...]


@dataclass
class Coverage:
    """Records the lines that a program ran, what it printed and its loops, apart from loading."""

    lines: set[FileLine] = field(default_factory=set)
    returned: FileLine = ("", 0)  # where the last request left the last function
    printed: list[tuple[FileLine, str]] = field(default_factory=list)  # row by row
    loops: dict[FileLine, LoopSeen] = field(default_factory=dict)

    def add(self, seen: Message) -> None:
        """Adds the lines, prints and loops of a guest's report, or raises `WireError`."""
        try:
            self.lines.update(_read_file_line(*one) for one in seen["lines"])
            self.returned = _read_file_line(*seen["returned"])
            self.printed += [
                (_read_file_line(file, at), str(row)) for file, at, row in seen["printed"]
            ]
            for loop in seen["loops"]:
                values = {int(number): variables_in(found) for number, found in loop["values"]}
                self.loops[_read_file_line(loop["file"], loop["head"])] = LoopSeen(
                    part(loop, "rounds", int), part(loop, "left_at", int), values
                )
        except (LookupError, TypeError, ValueError, OverflowError):
            raise WireError("not the coverage of a run") from None


def _read_file_line(file: Any, number: Any) -> FileLine:
    return str(file), int(number)


class OutOfStepsError(BaseException):
    """Ends a run that used too many steps. An author's `except Exception` cannot catch it."""


@dataclass
class Watch:
    """Holds the orders for the coming requests, and counts the work of those so far."""

    change: Change | None = None
    limit: int = 0  # steps for each request
    most_work: int = 0
    coverage: Coverage | None = None  # if it is set, the run is recorded in it
    loops: list[LoopToWatch] = field(default_factory=list)
    trail: list[TrailStep] | None = None  # if it is set, it has the steps of the latest run or call
    steps: int = 0  # the lines that the program ran, apart from loading
    work: int = 0
    work_on_guests: int = 0  # the part of the work that went into starting guests
    lost_time: bool = False  # it took a time limit, and not the steps, to stop a guest
    _doing: str = ""
    _ran_out: bool = False

    def orders(self, request: Message) -> Message:
        """Returns the orders to send with a request, and counts the request's own cost."""
        self._doing, self._ran_out = request["do"], False
        self.work += _PER_REQUEST + (_PER_RUN if self._doing == "run" else 0)
        self.work += _PER_CHARACTER * len(request.get("cases", "")) // 4
        record = self.coverage is not None and self._doing != "load"
        loops = self.loops if record else []
        if self.trail and self._doing in ("load", "call", "run"):
            self.trail.clear()
        trail = self.trail is not None and self._doing != "load"
        orders = {"change": self.change, "limit": self.limit}
        return orders | {"record": record, "loops": loops, "trail": trail}

    def count_reading(self, characters: int) -> None:
        self.work += _PER_CHARACTER * characters

    def count_guest(self) -> None:
        self.work_on_guests += _PER_GUEST
        self.work += _PER_GUEST

    def observe(self, message: Message) -> None:
        """Adds a report's work to the count, and its coverage and trail if they are wanted."""
        self.count_reading(sum(len(event.text) for event in output_in(message)))
        if seen := part(message, "seen", dict, {}):
            steps = max(part(seen, "steps", int), 0)
            self.work += steps
            if self._doing not in ("load", "abandon"):
                self.steps += steps
                self._ran_out = part(seen, "ran_out", bool)
                if self.coverage is not None and "lines" in seen:
                    self.coverage.add(seen)
                if self.trail is not None:
                    for file, line, function, returns, printed, found in seen["trail"]:
                        step = file, line, function, returns, printed, variables_in(found)
                        self.trail.append(TrailStep._make(step))

    def enforce(self, timed_out: bool = False) -> None:
        """Raises `OutOfStepsError` if the last request, or all together, took too much work."""
        self.lost_time |= timed_out and not self._ran_out and self._doing != "abandon"
        is_over = self._ran_out or self.lost_time or self.work > self.most_work
        if is_over and self._doing not in ("abandon", "reset"):
            raise OutOfStepsError
