"""Finds the student whom the instructor names: in the class, or else in the export."""

import difflib
import functools
import unicodedata
from collections import Counter

from ..errors import InputError
from ..report.wording import name_and_id
from ..text import listed, one_line
from .destination import export_of
from .gradebook.marks import ClassMarks, absent_row
from .gradebook.records import StoredResult
from .lms.absent import ID_KINDS, absent_origin
from .lms.exports.roster import Roster, letters


class Finder:
    """Finds a student by id, or else by a name that only one student has."""

    def __init__(self, marks: ClassMarks) -> None:
        self._marks = marks
        self._index: dict[tuple[str, str], list[StoredResult]] = {}
        for row in marks.rows:
            id, name = row.result.id, row.result.origin.name or ""
            for key in (("exact", id), ("id", _folded(id)), ("name", letters(name))):
                self._index.setdefault(key, []).append(row)

    def find(self, student: str) -> StoredResult:
        """Returns the student with this id or name, or raises with advice."""
        if found := self.all_called(student):
            if len(found) == 1:
                return found[0]
            ids = listed([row.result.id for row in found], "or")
            raise InputError(f"Several students are called {student}; give the id, {ids}.")
        rows = [*self._marks.rows, *(row for own in self._in_export[1].values() for row in own)]
        known = {n: row for row in rows for n in (row.result.id, row.result.origin.name) if n}
        close = [] if student.isdigit() else difflib.get_close_matches(student, known, 1)
        near = [name_and_id(known[name].result) for name in close]
        advice = f"did you mean {near[0]}?" if near else "grades.csv has the ids."
        where = (
            "Neither the class nor the export has a" if self._marks.export else "The class has no"
        )
        raise InputError(f"{where} student {student!r}; {advice}")

    def all_called(self, student: str) -> list[StoredResult]:
        """Returns the students that a text may name, by our id, the export's ids or a name."""
        for key in (("exact", student), ("id", _folded(student))):
            if key in self._index:
                return self._index[key]
        roster, students = self._in_export
        # Someone who handed in nothing may share their name with someone who did.
        by_id = roster.find(student, *ID_KINDS) if roster else set()
        by_name = roster.find(student, "name") if roster else set()
        found = [] if by_id or not letters(student) else self._index.get(("name", letters(student)))
        rows = [*(found or ()), *(row for at in sorted(by_id or by_name) for row in students[at])]
        return list({row.result.id: row for row in rows}.values())

    def absent(self) -> list[StoredResult]:
        """Lists the students who are only in the export, and whom nobody has adjusted."""
        roster, students = self._in_export
        here = {row.result.id for row in self._marks.rows}
        rows = (
            row
            for at, own in students.items()
            if roster and roster.people[at].is_real
            for row in own
        )
        return [row for row in rows if row.result.id not in here]

    @functools.cached_property
    def _in_export(self) -> tuple[Roster | None, dict[int, list[StoredResult]]]:
        """Maps each person in the export to the students they could be, or else to a new row."""
        if not (export := export_of(self._marks)):
            return None, {}
        people, rows = export.sheet.people, {row.result.id: row for row in self._marks.rows}
        students: dict[int, list[StoredResult]] = {at: [] for at in range(len(people))}
        usual = Counter[str]()
        for id, match in export.matches(
            {id: row.result.origin for id, row in rows.items()}
        ).items():
            for at in match.rows:
                students[at].append(rows[id])
                usual.update(kind for kind, value in people[at].ids.items() if value == id)
        taken = {id.casefold() for id in rows}
        for at, person in enumerate(people):
            if not students[at] and (origin := absent_origin(person)).keys:
                kind = max(origin.keys, key=lambda kind: usual[kind])
                id = one_line(origin.keys[kind])
                students[at] = [
                    absent_row(f"{kind}-{id}" if id.casefold() in taken else id, origin)
                ]
        return Roster(export.sheet), students


def _folded(id: str) -> str:
    """Returns the id without case, and without the leading zeros that a spreadsheet drops."""
    id = unicodedata.normalize("NFC", id).casefold()  # macOS may keep an accent apart
    return id.lstrip("0") if id.isdigit() else id
