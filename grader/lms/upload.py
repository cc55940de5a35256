"""An instructor's export, with the column chosen, ready to be filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from ..errors import InputError
from ..origin import Origin
from ..results import Results, Standing, StudentResult
from ..text import counted, one_line
from .exports.notices import Notice, Notices, about_mark, who
from .exports.numbers import scaled, written
from .exports.sheet import Column, Person, Sheet
from .exports.table import cell
from .exports.writing import Saving, upload_bytes
from .matching import match_all
from .system import Match
from .systems import system_of

_EXCUSED = ("ex", "excused", "exempt", "n/a")


@dataclass(frozen=True)
class Upload:
    """The file to import, and what to say about it."""

    name: str
    data: bytes
    lines: tuple[str, ...]  # for the instructor


@dataclass(frozen=True)
class Export:
    """A sheet with its column for marks."""

    sheet: Sheet
    column: Column
    maximum: Decimal | None
    saving: Saving

    def completed(self, origins: Mapping[str, Origin]) -> dict[str, Origin]:
        """A class's origins by id, with what the export adds. One row is nobody's if two fit it."""
        matches = self._matches(origins)
        completed = dict(origins)
        for student, match in matches.items():
            if match.is_sure and (people := [self.sheet.people[row] for row in match.rows]):
                origin = origins[student]
                completed[student] = system_of(origin).completed(origin, people, match.is_group)
        return completed

    def filled(self, results: Results) -> Upload:
        matches = self._matches({student.id: student.origin for student in results.students})
        notices, marks = Notices(), {}
        for student in results.students:
            match = matches[student.id]
            if not match.is_sure:
                rows = [self.sheet.people[row] for row in sorted(match.rows)]
                notices.add_unmatched(student, rows)
                continue
            for row in sorted(match.rows):
                mark = self._mark(student, self.sheet.people[row], results.max_score, notices)
                if mark is not None:
                    marks[row] = mark
        claimed = {row for match in matches.values() for row in match.rows}
        for row, person in enumerate(self.sheet.people):
            if row not in claimed and person.name != "Test Student":  # Canvas's own
                notices.add(Notice.NO_SUBMISSION, who(person))
        lines = [self._headline(len(marks), results.max_score), *notices.lines()]
        if not any(match.rows for match in matches.values()):
            origins = [student.origin for student in results.students] or [Origin()]
            lines.append(f"Nobody matched: {system_of(origins[0]).why_unmatched(origins)}.")
        data = upload_bytes(self.sheet, self.column, marks, self.saving)
        return Upload(self.saving.name, data, tuple(map(one_line, lines)))

    def _matches(self, origins: Mapping[str, Origin]) -> dict[str, Match]:
        for origin in origins.values():
            if system_of(origin).export_readers and origin.system != self.sheet.system:
                raise InputError(
                    f"The download is from {origin.system.title()} but the gradebook is from "
                    f"{self.sheet.system.title()}, so their ids do not fit."
                )
        return match_all(self.sheet, origins)

    def _mark(
        self, student: StudentResult, person: Person, out_of: Decimal, notices: Notices
    ) -> Decimal | None:
        old = cell(person.row, self.column.index)
        if student.status != Standing.GRADED or student.score is None:
            notices.add(Notice.NOT_GRADED, f"{who(person, student)}: {student.status}")
        elif old.casefold() in _EXCUSED:
            notices.add(Notice.EXCUSED, f"{who(person, student)}: {old}")
        elif person.locked:
            notices.add(Notice.LOCKED, who(person, student))
        else:
            mark = scaled(student.score, out_of, self.maximum if out_of else None)
            for notice, detail in about_mark(self.sheet, student, person, old, mark, self.maximum):
                notices.add(notice, who(person, student) + detail)
            if name := system_of(student.origin).other_name(student.origin, person):
                notices.add(Notice.GROUP, f"{who(person, student)}: {name}")
            return mark
        return None

    def _headline(self, marks: int, out_of: Decimal) -> str:
        heading = self.sheet.header[self.column.index]
        start = f"It has {counted(marks, 'mark')} for {self.sheet.system.title()}'s {heading!r}"
        if self.maximum is None:
            return (
                f"{start}, out of {written(out_of)}. The export gives no maximum, so they are not "
                "scaled: check that the item has that maximum."
            )
        if self.maximum == out_of:
            return f"{start}, out of {written(out_of)}."
        return f"{start}, scaled from {written(out_of)} to {written(self.maximum)}."
