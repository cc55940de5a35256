"""Shows the class at one moment, as one marker sees it."""

import functools
from collections import Counter
from dataclasses import dataclass

from ...errors import InputError
from ...report.alarms import alarms
from ...report.question_tables import Wording, waits_only_for_answers, wordings_in
from ...results import Standing, StudentResult
from ...versions import digest
from ..gradebook.marks import ClassMarks
from ..gradebook.records import Event, StoredResult
from ..gradebook.store import Store
from ..lms.exports.sheet import Person
from .roll import Member

_MAX_OFFERED = 300  # how many earlier comments the editor offers


class OutdatedError(InputError):
    """Refuses an action whose page no longer shows how things stand."""


@dataclass(frozen=True)
class Student:
    """Adds the mark that counts now to the fields of a `Member`."""

    key: str
    number: int
    row: StoredResult
    is_mine: bool
    people: tuple[Person, ...]
    exported: str
    result: StudentResult

    @property
    def stamp(self) -> str:
        """Returns a digest of the work and the result, by which an outdated page is noticed."""
        return digest(self.row.work, self.result)[:16]


class View:
    """Holds the class for one request. It can be used only while its `store` is open."""

    def __init__(self, marks: ClassMarks, roll: list[Member], store: Store) -> None:
        self.marks, self.store = marks, store
        self.students = [Student(*member, marks.student(member.row)) for member in roll]

    @functools.cached_property
    def mine(self) -> list[Student]:
        return [student for student in self.students if student.is_mine]

    @functools.cached_property
    def to_mark(self) -> list[Student]:
        return [student for student in self.mine if student.result.open_items]

    @functools.cached_property
    def held(self) -> list[Student]:
        return [student for student in self.mine if student.result.status == Standing.REVIEW]

    @functools.cached_property
    def in_doubt(self) -> list[Student]:
        """Lists the held students whom answers to the checks' questions would not release."""
        return [student for student in self.held if not waits_only_for_answers(student.result)]

    @property
    def keys_in_doubt(self) -> set[str]:
        return {student.key for student in self.in_doubt}

    @functools.cached_property
    def wordings(self) -> list[Wording]:
        """Lists the rows of questions that have one of this marker's students."""
        rows = wordings_in([student.result for student in self.students])
        return [row for row in rows if any(self.students[at].is_mine for at in row.students)]

    @property
    def open_wordings(self) -> list[Wording]:
        return [row for row in self.wordings if row.is_open]

    def students_in(self, row: Wording) -> list[Student]:
        return [self.students[at] for at in row.students]

    @property
    def alarms(self) -> list[str]:
        return alarms([student.result for student in self.students])

    @functools.cached_property
    def by_key(self) -> dict[str, Student]:
        return {student.key: student for student in self.students}

    def student(self, key: str) -> Student:
        if key not in self.by_key:
            raise OutdatedError("This student is no longer in the class.")
        return self.by_key[key]

    def with_same_work(self, key: str, work: str) -> Student:
        """Returns the student, and raises if their work is no longer what the page showed."""
        if (student := self.student(key)).row.work != work:
            raise OutdatedError("This student's work has changed. The page shows the new work now.")
        return student

    def unchanged(self, key: str, stamp: str) -> Student:
        """Returns the student, and raises if their work or mark is not what the page showed."""
        if (student := self.student(key)).stamp != stamp:
            raise OutdatedError(
                "This was changed elsewhere in the meantime. The page shows how it stands now."
            )
        return student

    def events_about(self, student: Student) -> list[Event]:
        """Lists the events that decided something about the student, also those that are undone."""
        id, renamed = student.result.id.casefold(), self.marks.run.renamed
        return [
            event
            for event in self.marks.events
            if any(renamed.get(m.student, m.student).casefold() == id for m in event.adjustments)
        ]

    def earlier_comments(self) -> dict[str, Student]:
        """Returns the class's comments, the commonest first, each with a student who has it."""
        given = [(one.text, s) for s in self.students for one in s.result.code_comments]
        texts, students = Counter(text for text, _ in given), dict(given)
        return {text: students[text] for text, _ in texts.most_common(_MAX_OFFERED)}
