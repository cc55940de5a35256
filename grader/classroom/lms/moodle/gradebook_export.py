"""Reads Moodle's gradebook export, which has neither participant numbers nor maxima."""

import re

from ..exports.sheet import Column, Person, Sheet, key, names
from ..exports.table import Table, cell

_KEYS = {"sid": "ID number", "username": "Username", "email": "Email address"}
_PROFILE = ("First name", "Last name", "Surname", "Institution", "Department", *_KEYS.values())
_ITEM = re.compile(r"(?:[^:]+: )?(.*?)\s*\((real|percentage|letter|feedback)\)", re.IGNORECASE)
_NO_ITEM = re.compile(r"(^|.* )total|last downloaded.*|suspended|groups?", re.IGNORECASE)


def read(table: Table) -> Sheet | None:
    """Returns the table as a sheet, or None if it is no export of Moodle's."""
    is_export = any(h.endswith("(real)") or h.startswith("lastdownloaded") for h in table.headings)
    if not is_export:
        return None
    keys = {kind: index for kind, name in _KEYS.items() if (index := table.find(name)) is not None}
    if not keys:
        return None
    given, surname = table.find("First name"), table.find("Last name", "Surname")
    people = [
        Person(row, ids, *names(cell(row, given), cell(row, surname)))
        for row in table.rows
        if any((ids := {kind: key(row, index) for kind, index in keys.items()}).values())
    ]
    profile = sorted(index for index in map(table.find, _PROFILE) if index is not None)
    typed = any(map(_ITEM.fullmatch, table.header))
    columns = []
    for index, heading in enumerate(table.header):
        item = _ITEM.fullmatch(heading)
        title = item[1] if item else heading
        if index not in profile and (item or not typed) and not _NO_ITEM.fullmatch(title):
            refusal = "it does not hold points" if item and item[2].lower() != "real" else ""
            columns.append(Column(index, title, refusal=refusal))
    return Sheet("moodle", table.header, people, columns, profile, list(keys.values()))
