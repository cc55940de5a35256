"""Reads Brightspace's grade export."""

import re

from ..exports.sheet import Column, Person, Sheet, key, names, respelled
from ..exports.table import Row, Table, cell

_KEYS = {"sid": "OrgDefinedId", "username": "Username"}
_END = "End-of-Line Indicator"
_GRADE = re.compile(
    r"(?P<title>.*?)\s+(?P<kind>Points Grade|Grade Symbol|Scheme Symbol|Text Grade)"
    r"\s*(?P<details><.*>)?",
    re.IGNORECASE | re.DOTALL,
)
_MAXIMUM = re.compile(r"<.*?Max[ _-]?Points:\s*([^\s>]+)", re.IGNORECASE)


def read(table: Table) -> Sheet | None:
    """Returns the table as a sheet, or None if it is no export of Brightspace's."""
    grades = {i: found for i, text in enumerate(table.header) if (found := _GRADE.fullmatch(text))}
    if not grades:
        return None
    keys = {kind: index for kind, name in _KEYS.items() if (index := table.find(name)) is not None}
    if not keys:
        return None
    given, surname, email = map(table.find, ("First Name", "Last Name", "Email"))
    end = len(table.header)  # we add the last column ourselves, as the export's may be deleted
    people = []
    for row in _of_students(table):
        ids = {kind: key(row, index).removeprefix("#") for kind, index in keys.items()}
        if any(ids.values()):
            cells = [*row.cells[:end], "#"]
            for kind, index in keys.items():
                cells[index] = ids[kind] and f"#{ids[kind]}"
            ids["email"] = cell(row, email)
            name = names(cell(row, given), cell(row, surname))
            people.append(Person(Row(row.number, cells), ids, *name))
    columns = [_column_from_heading(index, found) for index, found in grades.items()]
    header, copied = [*respelled(table, *_KEYS.values()), _END], list(keys.values())
    return Sheet("brightspace", header, people, columns, copied, copied, copied_after=[end])


def _of_students(table: Table) -> list[Row]:
    """Returns the students' rows. If some rows have Brightspace's #, the others are notes."""
    marked = [row for row in table.rows if any(text.strip()[:1] == "#" for text in row.cells)]
    return marked or table.rows


def _column_from_heading(index: int, heading: re.Match[str]) -> Column:
    maximum = _MAXIMUM.search(heading[0])
    refusal = "" if heading["kind"].casefold() == "points grade" else "it does not hold points"
    if not refusal and not maximum and heading["details"]:
        refusal = "its heading has lost its MaxPoints; export it again"
    return Column(index, heading["title"], maximum[1] if maximum else "", refusal)
