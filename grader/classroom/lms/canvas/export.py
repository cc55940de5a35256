"""Reads Canvas's gradebook export."""

import re

from ....errors import InputError
from ..exports.numbers import number
from ..exports.sheet import Column, Person, Sheet, identifier, key, names, respelled
from ..exports.table import Row, Table, cell, folded

# Canvas imports these columns only in this order.
_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID"),
    *("SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"),
)
_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)
_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def read(table: Table) -> Sheet | None:
    """Returns the table as a sheet, or None if it is no export of Canvas's."""
    if "id" not in table.headings or not {"student", "lastname"} & set(table.headings):
        return None
    at = {name: index for name in _IDENTITY if (index := table.find(name)) is not None}
    if "Section" not in at:
        raise InputError("Canvas needs the column Section, which is gone; export it again")
    first = min(at.values())
    points = next((r for r in table.rows if "pointspossible" in map(folded, r.cells)), None)
    people = [
        _person_in_row(row, at) for row in table.rows if row is not points and cell(row, at["ID"])
    ]
    columns = [
        column
        for index in range(len(table.header))
        if index not in at.values() and (column := _assignment_column(table, index, points))
    ]
    if not {"SIS User ID", "SIS Login ID"} <= at.keys():
        for needs_both in ("SIS User ID", "Integration ID", "Root Account"):
            at.pop(needs_both, None)
    copied = list(at.values())
    if points:
        points.cells[first], points.cells[copied[0]] = "", "    Points Possible"
    header = respelled(table, *_IDENTITY)
    top_rows = [points] if points else []
    return Sheet("canvas", header, people, columns, copied, [at["ID"]], top_rows=top_rows)


def _person_in_row(row: Row, at: dict[str, int]) -> Person:
    user = key(row, at["ID"])
    if not re.fullmatch("[0-9]+", user):
        raise InputError(f"the ID {user!r} in row {row.number} is not a Canvas user's number")
    surname, _, given = cell(row, at.get("Student")).partition(",")
    if "Student" not in at:
        surname, given = cell(row, at["LastName"]), cell(row, at.get("FirstName"))
    ids = {
        "user": user,
        "sid": identifier(row, at.get("SIS User ID")),
        "username": identifier(row, at.get("SIS Login ID")),
    }
    return Person(row, ids, *names(given.strip(), surname.strip()))


def _assignment_column(table: Table, index: int, points: Row | None) -> Column | None:
    """Returns the column if it is an assignment's, with a refusal if Canvas would ignore it."""
    heading, maximum = table.header[index], cell(points, index) if points else ""
    assignment = _ASSIGNMENT.fullmatch(heading)
    if "readonly" in folded(maximum) or not (assignment or number(maximum) is not None):
        return None
    refusal = "Canvas takes its heading for a total's" if _TOTAL.search(heading) else ""
    if not maximum:
        refusal = "the export does not give its Points Possible; export it again"
    return Column(index, assignment[1] if assignment else heading, maximum, refusal)
