"""The one record from which every report is drawn."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from .origin import Origin


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    MISSING = "missing"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    OVER_LIMIT = "over_limit"
    ERROR = "error"


class Standing(StrEnum):
    GRADED = "graded"
    REVIEW = "review"
    MISSING = "missing"
    ERROR = "error"


@dataclass(frozen=True)
class CheckResult:
    id: str
    goal: str
    status: Status
    max_score: Decimal
    hidden: bool = False
    message: str = ""
    mistake: str | None = None
    cause: str = ""  # equal for checks that were lost to one and the same thing
    behaviour: str = ""  # equal for students who were wrong in exactly the same way
    hint: str = ""  # also the last line of the message
    shown: str = ""  # a part of the program's screen
    due: str = ""  # and what should have stood there
    adjusted: Decimal | None = None  # the instructor's score

    @property
    def score(self) -> Decimal:
        if self.adjusted is not None:
            return self.adjusted
        return self.max_score if self.status == Status.PASSED else Decimal(0)


@dataclass(frozen=True)
class StudentResult:
    id: str
    file: str | None
    status: Standing
    notes: tuple[str, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    origin: Origin = field(default_factory=Origin)
    source: str = ""  # the text of the file that was graded
    traceback: str = ""  # of a check or of the grader, for the instructor alone
    days_late: int = 0
    penalty: Decimal = Decimal(0)
    adjusted: Decimal | None = None  # the instructor's total, which no penalty lowers
    comment: str = ""

    @property
    def earned(self) -> Decimal:
        """What the checks add up to."""
        return sum((check.score for check in self.checks), Decimal(0))

    @cached_property
    def score(self) -> Decimal | None:
        if self.status in (Standing.MISSING, Standing.ERROR):
            return None
        if self.adjusted is not None:
            return self.adjusted
        return self.earned - self.penalty


@dataclass(frozen=True)
class Results:
    assignment: str
    title: str
    course: str
    points: dict[str, Decimal]
    isolation: str
    seed: int
    students: tuple[StudentResult, ...]
    reused: int = 0

    @cached_property
    def max_score(self) -> Decimal:
        return sum(self.points.values(), Decimal(0))


def plain_number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)
