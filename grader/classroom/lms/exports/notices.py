"""Collects what the instructor should know before importing."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum

from ....results import StudentResult
from .numbers import number, written
from .sheet import Person, Sheet
from .writing import has_mark

_MAX_UNMARKED = 10  # more are only counted, since at first the whole class is unmarked


class Notice(StrEnum):
    """Names the headings under which students are listed."""

    AMBIGUOUS = "Not uploaded, as the match is ambiguous"
    UNMATCHED = "Not in the export, so without a mark in it"
    NOT_GRADED = "Not uploaded, as there is no sure mark"
    UNMARKED = "Not uploaded, until they are marked by hand"
    EXCUSED = "Not uploaded, as excused or not assigned"
    EXCUSE_THERE = "Excused here, which an import cannot say, so exempt them in the LMS yourself"
    LOCKED = "Not uploaded, as the grade cannot be changed"
    NO_SUBMISSION = "Not uploaded, as no submission was found"
    REPLACED = "An earlier mark is replaced"
    OUT_OF_RANGE = "Above the maximum, which the LMS may cap unless the item allows extra credit"
    CAPPED = "Capped, as an import would skip a mark above the maximum"
    ZERO = "Moodle may take 0 for no change, so check these after importing"
    DRAFT = "Marked, though still a draft in Moodle"
    GROUP = "Handed in under another name; if that is a group's, only this member has the mark"
    LOST_ZEROS = "The export's id lacks leading zeros, so the LMS may not know it"


class Notices:
    """Collects students under the heading of each `Notice`."""

    def __init__(self) -> None:
        self.about: dict[Notice, list[str]] = {notice: [] for notice in Notice}

    def add(self, notice: Notice, whom: str) -> None:
        self.about[notice].append(whom)

    def add_unmatched(self, student: StudentResult, could_be: Sequence[Person]) -> None:
        whom = _name_with_id(student.origin.name or "", student.id)
        if could_be:
            self.add(Notice.AMBIGUOUS, f"{whom}: could be {' or '.join(map(who, could_be))}")
        else:
            self.add(Notice.UNMATCHED, whom)

    def lines(self) -> Iterator[str]:
        """Yields each notice with the people whom it concerns, or their number if too many."""
        for notice, people in self.about.items():
            if notice == Notice.UNMARKED and len(people) > _MAX_UNMARKED:
                yield f"{notice}: {len(people):,} students."
            elif people:
                yield f"{notice} ({len(people):,}):"
                yield from (f"  {whom}" for whom in people)


def who(person: Person, student: StudentResult | None = None) -> str:
    return _name_with_id(
        person.name, student.id if student else next(filter(None, person.ids.values()))
    )


def _name_with_id(name: str, student: str) -> str:
    return f"{name} ({student})" if name and name != student else student


def about_mark(
    sheet: Sheet,
    student: StudentResult,
    person: Person,
    old: str,
    mark: Decimal,
    maximum: Decimal | None,
) -> Iterator[tuple[Notice, str]]:
    """Yields the notices that a mark calls for, each with the text to follow the student's name."""
    if has_mark(old) and number(old) != mark:
        yield Notice.REPLACED, f": {old} by {written(mark)}"
    if maximum is not None and mark > maximum:
        yield Notice.OUT_OF_RANGE, f": {written(mark)}"
    if sheet.is_worksheet and mark == 0:
        yield Notice.ZERO, ""
    if person.draft:
        yield Notice.DRAFT, ""
    keys = [person.row.cells[column].removeprefix("#") for column in sheet.keys]
    if student.id.startswith("0") and student.id.lstrip("0") in keys:
        yield Notice.LOST_ZEROS, ""
