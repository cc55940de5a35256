"""Defines what the gradebook holds, and its form as JSON. A new field needs a default."""

import contextlib
import functools
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from ...course.late import LateRule
from ...notes import Note, NoteKind
from ...origin import Origin
from ...results import (
    CheckResult,
    CodeComment,
    Deduction,
    HandItem,
    LabFile,
    Question,
    Standing,
    StudentResult,
    maximum_of,
)
from ...sandbox.program import DEFAULT_DAY, Limits

T = TypeVar("T")
D = TypeVar("D", bound="Decision")

_NOTE_FIELDS = ("notes", "doubts", "student_notes")
_STORED_FIELDS = ("id", "file", "status", "traceback", "main", "modules", "cells", *_NOTE_FIELDS)


class DamagedError(Exception):
    """Says that the gradebook does not hold what was put into it."""


@dataclass(frozen=True)
class GradingRun:
    """Holds all that is needed to write the outputs again without the course or the download."""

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
    heading: str = ""  # the heading of the column that takes the marks
    added: bool = False
    downloads: tuple[str, ...] = ()  # the class's folders and zips
    # This maps a former id, under which adjustments were made, to the student's id in this run.
    renamed: dict[str, str] = field(default_factory=dict)
    by_hand: tuple[HandItem, ...] = ()  # their points are also in `points`
    folder: str = ""  # the path of the output folder; a copy of the folder has another
    # These let a marker run a program without the course. `given` has the keys of kept files.
    given: dict[str, str] = field(default_factory=dict)
    paths_used: tuple[str, ...] = ()  # by the solution; a student's file there is left out
    limits: Limits = field(default_factory=Limits)
    requires: tuple[str, ...] = ()
    today: str = DEFAULT_DAY.isoformat()
    bonus: tuple[str, ...] = ()  # those of the `points` that are no part of the maximum
    files: tuple[str, ...] = ()  # of a lab

    @property
    def max_score(self) -> Decimal:
        return maximum_of(self.points, self.bonus)


@dataclass(frozen=True)
class Attempt:
    """Describes the work of one student that a run grades."""

    student: str
    origin: Origin
    work: str  # a digest of what the program's files hold, whatever their names
    kept: str = ""  # its key among the kept submissions
    download: str = ""  # the path that it came from
    doubts: tuple[Note, ...] = ()  # about whether this is the attempt that counts
    time_doubt: Note | None = None  # why its time may be that of another attempt
    is_whole: bool = True  # False if only its main file is kept, so that it cannot be graded again
    first_sent: Origin | None = None  # of an earlier attempt with the same work, whose time counts
    # These are the student's attempts that came with this one and gave way to it.
    passed_over: tuple["Attempt", ...] = ()


def with_passed_over(attempts: Iterable[Attempt]) -> Iterator[Attempt]:
    for attempt in attempts:
        yield replace(attempt, passed_over=())
        yield from (replace(one, student=attempt.student) for one in attempt.passed_over)


@dataclass(frozen=True)
class StoredResult:
    """Holds one student's result in one run, before any adjustment and without its source."""

    result: StudentResult
    result_id: int | None  # none for a student who is only in the export
    attempt: Attempt

    @property
    def work(self) -> str:
        return self.attempt.work


@dataclass(frozen=True, kw_only=True)
class Decision:
    """Records which earlier decisions its author knew, as copies of a folder share no clock."""

    seen: tuple[str, ...] = ()  # the earlier events about the same subject that its author knew
    rank: int = 0  # higher than the rank of every decision that its author knew
    # These three are not stored here, but copied from the event when it is read.
    author: str = ""
    event: str = ""
    at: str = ""

    def saw(self, earlier: "Decision") -> bool:
        return earlier.event in (self.event, *self.seen)


def following(decision: D, earlier: Iterable[Decision]) -> D:
    """Returns the decision with a record that its author knew of the `earlier` ones."""
    ranks = {one.event: one.rank for one in earlier}
    return replace(decision, seen=tuple(ranks), rank=max(ranks.values(), default=0) + 1)


def in_causal_order(decisions: Iterable[D]) -> list[D]:
    """Sorts each decision after those that its author knew, in the same way in every copy."""
    return sorted(decisions, key=lambda one: (one.rank, one.at, one.event))


def unreplaced(decisions: Sequence[D]) -> list[D]:
    """Keeps the last of these sorted decisions, and any that no later author knew of.

    More than one is left only where markers worked in separate copies.
    """
    return [
        decision
        for number, decision in enumerate(decisions, 1)
        if not any(later.saw(decision) for later in decisions[number:])
    ]


class OutOf(NamedTuple):
    """Pairs a score with its maximum, as floats, since that is all that results.json keeps."""

    score: float
    most: float

    @classmethod
    def of(cls, score: Decimal, most: Decimal) -> "OutOf":
        return cls(float(score), float(most))


@dataclass(frozen=True)
class Adjustment(Decision):
    """Records one `grade adjust`, or one action on a student in `grade review`."""

    student: str
    work: str  # the digest of the work that the instructor looked at
    check: str | None = None
    score: Decimal | None = None
    comment: str | None = None
    due: datetime | None = None
    accepted_notes: tuple[Note, ...] | None = None  # releases a mark that has only these notes
    clear: bool = False
    instead_of: OutOf | None = None  # what the checks gave when `score` was chosen
    submitted: datetime | None = None
    excused: bool = False
    absent: Origin | None = None  # the origin of a student who is only in the export
    # These mark the item `check`. They are taken from `score` if it is set, and else from all of
    # the item's points. The rubric has their current points. One is repeated for each further line.
    deductions: tuple[Deduction, ...] | None = None
    code_comment: CodeComment | None = None  # a comment without text removes the one with its id
    drops: str = ""  # what is taken back, if anything: total, due or submitted
    # These are the scores of the lost checks at the time when the mark was accepted.
    confirmed: dict[str, Decimal] = field(default_factory=dict)


@dataclass(frozen=True)
class RubricEdit(Decision):
    """Adds, changes or removes a deduction."""

    item: str
    deduction: Deduction
    written: Deduction | None = None  # the deduction as assignment.toml had it at the time
    removed: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.item, self.deduction.id


@dataclass(frozen=True)
class Answer(Decision):
    """Accepts or refuses a wording in one check, for everyone who has it now or later."""

    check: str
    question: Question  # has the answer, and an example of the wording for the history

    @property
    def key(self) -> tuple[str, str]:
        return self.check, self.question.key


@dataclass(frozen=True)
class Batch:
    """Groups what one action in `grade review` or `grade questions` decided, for a single undo."""

    adjustments: tuple[Adjustment, ...] = ()
    edits: tuple[RubricEdit, ...] = ()
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class Merge:
    """Records one `grade merge`. The events that it brought keep their ids, times and authors."""

    copies: tuple[str, ...]
    events: tuple[str, ...]


@dataclass(frozen=True)
class Spreadsheet:
    """Records one `grade adjust --from`, which is undone as a whole."""

    file: str
    adjustments: tuple[Adjustment, ...]
    edits: tuple[RubricEdit, ...] = ()
    answers: tuple[Answer, ...] = ()


@dataclass(frozen=True)
class Undo:
    """Takes back the event with this id. If that is an undo, it redoes what that took back."""

    event: str


Action = GradingRun | Adjustment | Spreadsheet | Batch | Merge | Undo


@dataclass(frozen=True)
class Event:
    """Represents one entry in the history."""

    id: str  # unique everywhere, and the same in every copy of the folder
    at: datetime
    author: str
    what: Action
    undone: bool = False
    undos: tuple["Event", ...] = ()  # An event that went with its merge has none of its own.
    redo: "Event | None" = None  # the entry that brought it back, if it was undone for a while

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        if isinstance(self.what, Spreadsheet | Batch):
            return self.what.adjustments
        return (self.what,) if isinstance(self.what, Adjustment) else ()

    @property
    def edits(self) -> tuple[RubricEdit, ...]:
        return self.what.edits if isinstance(self.what, Spreadsheet | Batch) else ()

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.what.answers if isinstance(self.what, Spreadsheet | Batch) else ()


def checksum(*values: str | bytes | None) -> str:
    """Returns a checksum of an event's row, since SQLite does not notice a changed digit."""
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
    for kind in (GradingRun, Adjustment, Spreadsheet, Batch, Merge, Undo, Attempt, CheckResult)
}


def to_json(record: Action | Attempt | CheckResult) -> str:
    short = not isinstance(record, GradingRun)  # defaults are left out of the many small records
    values = _ADAPTERS[type(record)].dump_python(record, exclude_defaults=short)
    return json.dumps(values, default=str)


def from_json(kind: type[T], text: str) -> T:
    record: T = _ADAPTERS[kind].validate_python(json.loads(text))
    return record


def result_json(result: StudentResult) -> str:
    """Returns one line of JSON for the student, and one for each check."""
    own = {name: getattr(result, name) for name in _STORED_FIELDS}
    own["lab"] = list(map(astuple, result.lab))
    return "\n".join([json.dumps(own), *map(to_json, result.checks)])


def notes_from(stored: Iterable[Any]) -> tuple[Note, ...]:
    return tuple(Note(NoteKind(kind), tuple(particulars)) for kind, particulars in stored)


def result_from(text: str, attempt: Attempt) -> StudentResult:
    """Reads back what `result_json` wrote."""
    first, *lines = text.split("\n")
    own = json.loads(first)
    own |= {"id": attempt.student, "status": Standing(own["status"])}
    own |= {name: notes_from(own[name]) for name in _NOTE_FIELDS}
    own["cells"] = tuple(map(tuple, own["cells"]))
    own["lab"] = tuple(
        LabFile(name, path, main, tuple(map(tuple, cells)))
        for name, path, main, cells in own.get("lab", ())
    )
    return StudentResult(**own, checks=tuple(map(_check_from, lines)), origin=attempt.origin)


@functools.lru_cache(maxsize=1024)
def _check_from(line: str) -> CheckResult:
    """Lets all students with the same result for a check share one record, which saves memory."""
    return from_json(CheckResult, line)
