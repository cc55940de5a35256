"""Reads Blackboard's Grade Center export."""

import re

from ..exports.sheet import Column, Person, Sheet, identifier, key, names, respelled
from ..exports.table import Table, cell

_IDENTITY = ("Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability")
_GRADE = re.compile(
    r"(?P<title>.*?)\s*\[Total Pts:\s*(?:up to)?\s*(?P<maximum>[\d.,\s]*)(?P<shown>[^\]]*)\]"
    r"\s*(?P<id>\|\s*\d+)?",
    re.IGNORECASE | re.DOTALL,
)


def read(table: Table) -> Sheet | None:
    """Returns the table as a sheet, or None if it is no export of Blackboard's."""
    grades = {i: found for i, text in enumerate(table.header) if (found := _GRADE.fullmatch(text))}
    username = table.find("Username") if grades else None
    if username is None:
        return None
    given, surname, sid = map(table.find, ("First Name", "Last Name", "Student ID"))
    people = [
        Person(
            row,
            {"username": key(row, username), "sid": identifier(row, sid)},
            *names(cell(row, given), cell(row, surname)),
        )
        for row in table.rows
        if cell(row, username)
    ]
    columns = [
        Column(index, found["title"], found["maximum"].strip(), _why_column_is_unusable(found))
        for index, found in grades.items()
        if found["title"].casefold() not in ("total", "weighted total")
    ]
    copied = [index for index in map(table.find, _IDENTITY) if index is not None]
    return Sheet("blackboard", respelled(table, *_IDENTITY), people, columns, copied, [username])


def _why_column_is_unusable(heading: re.Match[str]) -> str:
    if not heading["id"]:
        return "its heading has lost the number after |, so Blackboard would make a new column"
    if heading["shown"].strip().casefold() not in ("", "score"):
        return f"it shows {heading['shown'].strip()} and not Score"
    return ""
