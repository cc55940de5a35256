"""What the gradebook holds, and its form as JSON. A field that is added needs a default."""

import contextlib
import hashlib
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import TypeAdapter

from ..course.late import LateRule
from ..origin import Origin
from ..results import CheckResult, Standing, StudentResult

T = TypeVar("T")

_OWN_FIELDS = ("id", "file", "status", "notes", "traceback", "main")
_PAGE_FIELDS = ("modules", "cells", "student_notes")


class DamagedError(Exception):
    """The gradebook does not hold what was put into it."""


@dataclass(frozen=True)
class GradingRun:
    """All that is needed to write the outputs again, with the course and the download gone."""

    assignment: str
    title: str
    course: str
    points: dict[str, Decimal]
    isolation: str
    seed: int
    submissions: str  # the paths that were given, for the history
    late: LateRule | None = None
    gradebook: str | None = None  # the path of an export, or of nbgrader's database
    column: str | None = None  # as the instructor asked for it
    students: int = 0
    reused: int = 0
    heading: str = ""  # of the column that takes the marks
    added: bool = False
    downloads: tuple[str, ...] | None = None  # the class's folders and zips; None in format 1
    # For an id that was adjusted and is not in this run, the id which that student has now.
    renamed: dict[str, str] = field(default_factory=dict)

    @property
    def max_score(self) -> Decimal:
        return sum(self.points.values(), Decimal(0))

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.submissions,) if self.downloads is None else self.downloads


@dataclass(frozen=True)
class Attempt:
    """The work of one student that a run grades."""

    student: str
    origin: Origin
    work: str  # a digest of what the program's files hold, whatever their names
    kept: str = ""  # its key among the kept submissions; format 1 kept none
    download: str = ""  # the path that it came from
    doubts: tuple[str, ...] = ()  # on whether this is the attempt that counts
    time_doubt: str = ""  # why its time may be that of another attempt


@dataclass(frozen=True)
class StoredResult:
    """One student in one run, before any adjustment. The result lacks its source."""

    result: StudentResult
    result_id: int | None  # none for a student who is only in the export
    attempt: Attempt

    @property
    def work(self) -> str:
        return self.attempt.work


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
    submitted: datetime | None = None
    excused: bool = False
    absent: Origin | None = None  # of a student who is only in the export


@dataclass(frozen=True)
class Spreadsheet:
    """One `grade adjust --from`, which is undone as a whole."""

    file: str
    adjustments: tuple[Adjustment, ...]


@dataclass(frozen=True)
class Undo:
    """Takes back the event with this id."""

    event: str


Action = GradingRun | Adjustment | Spreadsheet


@dataclass(frozen=True)
class Event:
    """One line of the history."""

    id: str  # the same in every copy of the folder, and that of no other event anywhere
    at: datetime
    author: str
    what: Action
    undone: bool

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        if isinstance(self.what, Spreadsheet):
            return self.what.adjustments
        return (self.what,) if isinstance(self.what, Adjustment) else ()


def checksum(*values: str | bytes | None) -> str:
    """Of an event's row. SQLite itself does not notice a changed digit."""
    parts = (value if isinstance(value, bytes) else (value or "").encode() for value in values)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


@contextlib.contextmanager
def reading_records() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error):
        raise DamagedError("a record in it cannot be read") from None


_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind)
    for kind in (GradingRun, Adjustment, Spreadsheet, Undo, Attempt, CheckResult)
}


def to_json(record: Action | Undo | Attempt | CheckResult) -> str:
    short = isinstance(record, CheckResult | Attempt)  # a gradebook has thousands
    values = _ADAPTERS[type(record)].dump_python(record, exclude_defaults=short)
    return json.dumps(values, default=str)


def from_json(kind: type[T], text: str) -> T:
    record: T = _ADAPTERS[kind].validate_python(json.loads(text))
    return record


def result_json(result: StudentResult) -> str:
    """A line for the student and one for each check."""
    own = {name: getattr(result, name) for name in (*_OWN_FIELDS, *_PAGE_FIELDS)}
    return "\n".join([json.dumps(own), *map(to_json, result.checks)])


def result_from(text: str, attempt: Attempt) -> StudentResult:
    first, *lines = text.split("\n")
    own = json.loads(first)
    own |= {"id": attempt.student, "status": Standing(own["status"]), "notes": tuple(own["notes"])}
    own["cells"] = tuple(map(tuple, own.get("cells", ())))
    if own.get("student_notes") is not None:
        own["student_notes"] = tuple(own["student_notes"])
    checks = tuple(from_json(CheckResult, line) for line in lines)
    return StudentResult(**own, checks=checks, origin=attempt.origin)
