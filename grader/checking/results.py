"""The one record from which every report is drawn."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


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

    @property
    def score(self) -> Decimal:
        return self.max_score if self.status == Status.PASSED else Decimal(0)


@dataclass(frozen=True)
class StudentResult:
    id: str
    file: str | None
    status: Standing
    notes: tuple[str, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    name: str | None = None
    traceback: str = ""  # of a check or of the grader, for the instructor alone

    @property
    def score(self) -> Decimal | None:
        if self.status in (Standing.MISSING, Standing.ERROR):
            return None
        return sum((check.score for check in self.checks), Decimal(0))


@dataclass(frozen=True)
class Results:
    assignment: str
    title: str
    course: str
    points: dict[str, Decimal]
    isolation: str
    seed: int
    students: tuple[StudentResult, ...]

    @property
    def max_score(self) -> Decimal:
        return sum(self.points.values(), Decimal(0))


def plain_number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)
