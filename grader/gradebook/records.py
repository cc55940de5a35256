"""What the gradebook holds, and its form as JSON. A field that is added needs a default."""

import functools
import json
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from decimal import Decimal
from typing import Any

from ..course.late import LateRule
from ..origin import Origin
from ..results import CheckResult, Standing, Status, StudentResult


@dataclass(frozen=True)
class Run:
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
class Row:
    """One student in one run, before any adjustment. The result lacks its source."""

    result: StudentResult
    result_id: int
    work: str  # a digest of what the student's files hold


@dataclass(frozen=True)
class Adjustment:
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
    id: int
    at: datetime
    what: Run | Adjustment
    undone: bool


def to_json(record: Run | Adjustment | Origin) -> str:
    return json.dumps(asdict(record) if isinstance(record, Run) else vars(record), default=str)


def run_from(text: str) -> Run:
    data = json.loads(text)
    data["points"] = {check: Decimal(points) for check, points in data["points"].items()}
    if late := data["late"]:
        data["late"] = LateRule(**late | {"due": _time(late["due"])})
    return Run(**data)


def adjustment_from(text: str) -> Adjustment:
    data = json.loads(text)
    score = None if data["score"] is None else Decimal(data["score"])
    return Adjustment(**data | {"score": score, "due": _time(data["due"])})


def origin_from(text: str) -> Origin:
    data = json.loads(text)
    return Origin(**data | {"submitted": _time(data["submitted"])})


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def result_json(result: StudentResult) -> str:
    """A line for the student and one for each check. Most checks' lines recur all over a class."""
    own = {name: getattr(result, name) for name in ("id", "file", "status", "notes", "traceback")}
    return "\n".join([json.dumps(own), *map(_check_json, result.checks)])


def result_from(text: str, origin: Origin) -> StudentResult:
    first, *checks = text.split("\n")
    own = json.loads(first)
    own |= {"status": Standing(own["status"]), "notes": tuple(own["notes"])}
    return StudentResult(**own, checks=tuple(map(_check_from, checks)), origin=origin)


@functools.lru_cache(maxsize=1024)
def _check_json(check: CheckResult) -> str:
    values = {field.name: (getattr(check, field.name), field.default) for field in fields(check)}
    return json.dumps({name: v for name, (v, usual) in values.items() if v != usual}, default=str)


@functools.lru_cache(maxsize=1024)
def _check_from(text: str) -> CheckResult:
    data: dict[str, Any] = json.loads(text)
    data |= {"status": Status(data["status"]), "max_score": Decimal(data["max_score"])}
    return CheckResult(**data)
