"""Describes an export in the same way for every LMS."""

import re
from dataclasses import dataclass, field

from ....errors import InputError
from ....intake.times import UNKNOWN, Spelling
from .table import Row, Table, cell

_ROUNDED = re.compile(r"#?\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    """Describes a column of marks."""

    index: int
    title: str  # the heading without the LMS's additions
    maximum: str = ""
    refusal: str = ""  # why it cannot take marks


@dataclass(frozen=True)
class Person:
    """Describes one student's row."""

    row: Row
    ids: dict[str, str]  # by kind: user, participant, sid, username or email
    name: str = ""  # the given name first, where the export shows which that is
    surname_first: str = ""
    groups: tuple[str, ...] = ()
    submitted: str | None = None  # as it is written; None if the export has no such column
    spelling: Spelling = UNKNOWN  # of this export's dates
    has_own_deadline: bool = False
    locked: bool = False
    draft: bool = False

    @property
    def is_real(self) -> bool:
        return self.name != "Test Student"  # Canvas adds that one


@dataclass(frozen=True)
class Sheet:
    """Describes an export, with what is needed to write it back."""

    system: str  # as `Origin.system`
    header: list[str]  # spelled as the LMS wants it back
    people: list[Person]
    columns: list[Column]
    copied: list[int]  # the columns that go back before the marks
    keys: list[int]  # the columns by which the LMS finds a student
    copied_after: list[int] = field(default_factory=list)
    top_rows: list[Row] = field(default_factory=list)
    decimal_mark: str = "."
    is_worksheet: bool = False  # Moodle's grading worksheet, whose import skips a blank grade


def respelled(table: Table, *headings: str) -> list[str]:
    """Returns the header with these headings spelled exactly as the LMS looks for them."""
    own = {table.find(heading): heading for heading in headings}
    return [own.get(column, heading) for column, heading in enumerate(table.header)]


def identifier(row: Row, column: int | None) -> str:
    """Reads an id without what spreadsheets add to it, such as a leading ' or a trailing .0."""
    text = cell(row, column)
    return re.sub(r"""^(?:'|="(?=.*"$))(\d+)"?$|^(\d+)[.,]00?$""", r"\1\2", text)


def key(row: Row, column: int | None) -> str:
    """Reads an id by which the LMS finds the student, and repairs its cell for the upload."""
    text = identifier(row, column)
    if _ROUNDED.fullmatch(text):
        raise InputError(
            f"a spreadsheet has rounded the id in row {row.number} to {text}; export it again"
        )
    if column is not None:
        row.cells[column] = text
    return text


def names(given: str, surname: str) -> tuple[str, str]:
    return f"{given} {surname}".strip(), f"{surname} {given}".strip()
