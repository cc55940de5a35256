"""Fills the marks into an instructor's export."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from ...errors import InputError
from ...origin import Origin
from ...results import Results, Standing, StudentResult
from ...text import counted, listed, one_line
from .exports.notices import Notice, Notices, about_mark, who
from .exports.numbers import number, scaled, written
from .exports.sheet import Column, Person, Sheet
from .exports.table import cell
from .exports.writing import Saving, has_mark, is_excused, marks_in, upload_bytes
from .matching import match_all
from .system import Match
from .systems import system_of


@dataclass(frozen=True)
class Upload:
    """Holds the file to import, and what to say about it."""

    name: str
    data: bytes
    advice: tuple[str, ...]  # about the file as a whole
    notices: Notices

    @property
    def lines(self) -> tuple[str, ...]:
        """Returns the advice and the notices as lines for the instructor."""
        return tuple(map(one_line, [*self.advice, *self.notices.lines()]))


@dataclass(frozen=True)
class Export:
    """Represents a sheet together with the column that takes the marks."""

    sheet: Sheet
    column: Column
    maximum: Decimal | None
    saving: Saving
    is_unicode: bool

    @property
    def heading(self) -> str:
        return self.sheet.header[self.column.index]

    def mark_of(self, person: Person) -> str:
        """Returns what the column holds for this person, or "" if that is no mark or excuse."""
        text = cell(person.row, self.column.index)
        return text if has_mark(text) else ""

    def people_of(self, origins: Mapping[str, Origin]) -> dict[str, tuple[Person, ...]]:
        """Returns the rows that are or may be each student's."""
        return {
            student: tuple(self.sheet.people[row] for row in sorted(match.rows))
            for student, match in self.matches(origins).items()
        }

    def holds_marks_of(self, *versions: Results) -> bool:
        """Says whether most marks in the column are from these results, as after an import."""
        ours = {
            (row, self._scaled(student.score, results.max_score))
            for results in versions
            for matches in [self.matches({one.id: one.origin for one in results.students})]
            for student in results.students
            for row in matches[student.id].rows
            if student.score is not None and results.max_score
        }
        held = marks_in(self.sheet, self.column)
        return sum((row, number(text)) in ours for row, text in held.items()) * 2 >= len(held)

    def completed(self, origins: Mapping[str, Origin]) -> dict[str, Origin]:
        """Adds what the export says to the origin of each student who surely matches a row."""
        matches = self.matches(origins)
        completed = dict(origins)
        for student, match in matches.items():
            if match.is_sure and (people := [self.sheet.people[row] for row in match.rows]):
                origin = origins[student]
                completed[student] = system_of(origin).completed(origin, people, match.is_group)
        return completed

    def filled(self, results: Results) -> Upload:
        """Returns the upload with each student's mark, and the notices about those left out."""
        matches = self.matches({student.id: student.origin for student in results.students})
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
            if row not in claimed and person.is_real:
                notices.add(Notice.NO_SUBMISSION, who(person))
        lines = [self._count_and_scale_line(len(marks), results.max_score), *self._cautions(marks)]
        if not any(match.rows for match in matches.values()):
            origins = [student.origin for student in results.students] or [Origin()]
            lines.append(f"Nobody matched: {system_of(origins[0]).why_unmatched(origins)}.")
        data = upload_bytes(self.sheet, self.column, marks, self.saving)
        return Upload(self.saving.name, data, tuple(lines), notices)

    def matches(self, origins: Mapping[str, Origin]) -> dict[str, Match]:
        """Finds each student's rows in the export, or raises if it is from another LMS."""
        for origin in origins.values():
            if system_of(origin).export_readers and origin.system != self.sheet.system:
                raise InputError(
                    f"The download is from {origin.system.title()} but the gradebook is from "
                    f"{self.sheet.system.title()}, so their ids do not fit."
                )
        return match_all(self.sheet, origins)

    def _mark(
        self, student: StudentResult, person: Person, out_of: Decimal, notices: Notices
    ) -> Decimal | str | None:
        """Returns what to upload for a student, or None, and adds the notices that go with it."""
        old = cell(person.row, self.column.index)
        if student.status == Standing.EXCUSED:
            if (excused := system_of(self.sheet).excused) and has_mark(old) and not is_excused(old):
                notices.add(Notice.REPLACED, f"{who(person, student)}: {old} by {excused}")
            elif not excused:
                notices.add(Notice.EXCUSE_THERE, who(person, student))
            return excused or None
        if student.status == Standing.UNMARKED:
            notices.add(Notice.UNMARKED, who(person, student))
        elif student.status != Standing.GRADED or student.score is None:
            notices.add(Notice.NOT_GRADED, f"{who(person, student)}: {student.status}")
        elif is_excused(old):
            notices.add(Notice.EXCUSED, f"{who(person, student)}: {old}")
        elif person.locked:
            notices.add(Notice.LOCKED, who(person, student))
        else:
            mark = self._scaled(student.score, out_of)
            if mark < (earned := scaled(student.score, out_of, self.maximum if out_of else None)):
                detail = f"{written(earned)} as {written(mark)}"
                notices.add(Notice.CAPPED, f"{who(person, student)}: {detail}")
            for notice, detail in about_mark(self.sheet, student, person, old, mark, self.maximum):
                notices.add(notice, who(person, student) + detail)
            if name := system_of(student.origin).other_name(student.origin, person):
                notices.add(Notice.GROUP, f"{who(person, student)}: {name}")
            return mark
        return None

    def _scaled(self, score: Decimal, out_of: Decimal) -> Decimal:
        """Scales a score to the column's maximum. It is capped if the LMS takes no extra credit."""
        mark = scaled(score, out_of, self.maximum if out_of else None)
        most = self.maximum or out_of
        return mark if system_of(self.sheet).takes_extra_credit or not most else min(mark, most)

    def _cautions(self, marks: Mapping[int, Decimal | str]) -> Iterator[str]:
        """Yields the warnings about the upload as a whole."""
        if advice := system_of(self.sheet).about_import(self.sheet):
            yield advice
        held = set(marks_in(self.sheet, self.column).values())
        if words := sorted(t for t in held if number(t) is None and any(map(str.isalpha, t))):
            yield (
                f"That column holds {listed(list(map(repr, words)), most=3)}, and not points. "
                f"{self.sheet.system.title()} may drop a number there: set the assignment to "
                "show points, and export again."
            )
        accented = [person.name for person in self.sheet.people if not person.name.isascii()]
        if accented and not self.is_unicode:
            yield (
                f"The export's encoding had to be guessed. If {listed(accented, 'or', most=3)} is "
                'spelled wrongly, save it as "CSV UTF-8" and give it again.'
            )
        partial = sum(map(self._is_partial, marks.values()))
        is_unproven = partial and not words and not any(map(self._is_partial, map(number, held)))
        if is_unproven and (advice := system_of(self.sheet).about_partial_marks(partial)):
            yield advice

    def _is_partial(self, mark: Decimal | str | None) -> bool:
        return isinstance(mark, Decimal) and mark not in (0, self.maximum)

    def _count_and_scale_line(self, marks: int, out_of: Decimal) -> str:
        heading = self.heading
        start = f"It has {counted(marks, 'mark')} for {self.sheet.system.title()}'s {heading!r}"
        if self.maximum is None:
            return (
                f"{start}, out of {written(out_of)}. The export gives no maximum, so they are not "
                "scaled: check that the item has that maximum."
            )
        if self.maximum == out_of:
            return f"{start}, out of {written(out_of)}."
        return f"{start}, scaled from {written(out_of)} to {written(self.maximum)}."
