"""Gathers a class's questions into one table for each check, with a row for each wording."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..notes import NoteKind
from ..results import Question, StudentResult, Topic
from ..versions import digest


@dataclass
class Wording:
    """Represents one row: the students whose programs raise the same question in one check."""

    check: str
    question: Question  # as its first student has it
    name: str = ""  # what a command calls the row; it stays the same as others are answered
    cells: dict[str, str] = field(default_factory=dict)  # an example, by the solution's line
    students: list[int] = field(default_factory=list)  # their positions in the class
    is_open: bool = False  # a student is held until it is answered

    @property
    def id(self) -> str:
        return digest(self.check, self.question.key)


@dataclass(frozen=True)
class QuestionTable:
    """Holds the wordings of one check."""

    check: str
    rows: list[Wording]

    @property
    def columns(self) -> list[str]:
        """Lists the solution's line for each outcome or value that some row is about."""
        return list(dict.fromkeys(due for row in self.rows for due in row.cells))


def wordings_in(students: Sequence[StudentResult]) -> list[Wording]:
    """Lists the rows of all tables, in an order that no answer changes."""
    rows: dict[tuple[str, str], Wording] = {}
    for position, student in enumerate(students):
        for check in (check for check in student.checks if check.questions):
            is_held = NoteKind.QUESTIONS.of(check.id) in student.doubts
            for question in {one.key: one for one in check.questions}.values():
                row = rows.setdefault((check.id, question.key), Wording(check.id, question))
                row.students.append(position)
                row.is_open |= is_held and question.accepted is None
                for column in question.columns:
                    row.cells.setdefault(column.due, column.shown)
    ids = [row.id for row in rows.values()]
    length = next(n for n in itertools.count(4) if len({id[:n] for id in ids}) == len(ids))
    for row in rows.values():
        row.name = row.id[:length]
    checks = list(dict.fromkeys(check.id for student in students for check in student.checks))

    def order(row: Wording) -> tuple[int, int, int]:
        return checks.index(row.check), list(Topic).index(row.question.topic), -len(row.students)

    return sorted(rows.values(), key=order)


def question_tables(rows: Sequence[Wording], most_columns: int = 4) -> list[QuestionTable]:
    """Makes a table for each check, and continues it in another where it would get too wide."""
    tables: list[QuestionTable] = []
    for row in rows:
        if tables and tables[-1].check == row.check:
            columns = set(tables[-1].columns)
            if len(columns | row.cells.keys()) <= max(most_columns, len(columns), len(row.cells)):
                tables[-1].rows.append(row)
                continue
        tables.append(QuestionTable(row.check, [row]))
    return tables


def waits_only_for_answers(student: StudentResult) -> bool:
    return {doubt.kind for doubt in student.doubts} == {NoteKind.QUESTIONS}
