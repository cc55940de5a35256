"""What the gradebook holds, and its form as JSON. A field that is added needs a default."""

import json
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import TypeAdapter

from ..course.late import LateRule
from ..origin import Origin
from ..results import CheckResult, Standing, StudentResult

T = TypeVar("T")

_OWN_FIELDS = ("id", "file", "status", "notes", "traceback", "main")


@dataclass(frozen=True)
class GradingRun:
    """All that is needed to write the outputs again, with the course and the download gone."""

    assignment: str
    title: str
    course: str
    points: dict[str, Decimal]
    isolation: str
    seed: int
    submissions: str
    late: LateRule | None = None
    gradebook: str | None = None  # the path of an export, or of nbgrader's database
    column: str | None = None
    students: int = 0
    reused: int = 0

    @property
    def max_score(self) -> Decimal:
        return sum(self.points.values(), Decimal(0))


@dataclass(frozen=True)
class StoredResult:
    """One student in one run, before any adjustment. The result lacks its source."""

    result: StudentResult
    result_id: int
    work: str  # a digest of what the student's files hold


@dataclass(frozen=True)
class Adjustment:
    """One `grade adjust`."""

    student: str
    work: str  # as it was when the instructor looked
    check: str | None = None
    score: Decimal | None = None
    comment: str | None = None
    due: datetime | None = None
    accepted_notes: list[str] | None = None
    clear: bool = False
    instead_of: str = ""  # what the checks gave in place of `score`, such as "4 of 10"


@dataclass(frozen=True)
class Event:
    """One line of the history."""

    id: int
    at: datetime
    what: GradingRun | Adjustment
    undone: bool


_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind) for kind in (GradingRun, Adjustment, Origin, CheckResult)
}


def to_json(record: GradingRun | Adjustment | Origin | CheckResult) -> str:
    short = isinstance(record, CheckResult)  # a gradebook has thousands
    values = _ADAPTERS[type(record)].dump_python(record, exclude_defaults=short)
    return json.dumps(values, default=str)


def from_json(kind: type[T], text: str) -> T:
    record: T = _ADAPTERS[kind].validate_python(json.loads(text))
    return record


def result_json(result: StudentResult) -> str:
    """A line for the student and one for each check."""
    own = {name: getattr(result, name) for name in _OWN_FIELDS}
    return "\n".join([json.dumps(own), *map(to_json, result.checks)])


def result_from(text: str, origin: Origin) -> StudentResult:
    first, *lines = text.split("\n")
    own = json.loads(first)
    own |= {"status": Standing(own["status"]), "notes": tuple(own["notes"])}
    checks = tuple(from_json(CheckResult, line) for line in lines)
    return StudentResult(**own, checks=checks, origin=origin)
