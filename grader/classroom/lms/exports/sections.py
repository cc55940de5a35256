"""Finds the sections or groups in which an export has a student."""

import re

from .sheet import Person, Sheet
from .table import cell, folded

_HEADINGS = ("section", "sections", "group", "groups")


def sections_of(sheet: Sheet, person: Person) -> set[str]:
    """Returns each cell whole and also split up, as a comma may separate names or be in one."""
    columns = [at for at, heading in enumerate(sheet.header) if folded(heading) in _HEADINGS]
    cells = [cell(person.row, at) for at in columns]
    parts = [part for text in cells for part in re.split(r",? and |[,;] ?", text)]
    return {" ".join(text.split()) for text in [*cells, *parts]} - {""}
