"""Finds the sections or groups in which an export has a student."""

import re
import unicodedata

from .sheet import Person, Sheet
from .table import cell, folded

_HEADINGS = ("section", "sections", "group", "groups")
# Canvas joins sections as a sentence in the instructor's language. In most, "and" is a short word
# without capitals. Hebrew, Arabic and Thai join it to the next word; Chinese and Japanese to both.
_JOINTS = (
    re.compile(r",? [^\W\d_]{1,4} "),
    re.compile(r"[,;\u060c\uff0c、] ?| ?(?:\u05d5-?|\u0648|และ|以及|和|及|と) ?"),
)


def sections_of(sheet: Sheet, person: Person) -> set[str]:
    """Returns the cells that name the person's sections. One cell may name several."""
    columns = [at for at, heading in enumerate(sheet.header) if folded(heading) in _HEADINGS]
    return {_normalised_text(cell(person.row, at)) for at in columns} - {""}


def names_section(text: str, section: str) -> bool:
    """Says whether a cell names that section, whose own name may hold a comma or an "and"."""
    wanted = _normalised_text(section).casefold()
    found = (joint.match(text, at) for joint in _JOINTS for at in range(len(text)))
    joints = [one for one in found if one and one[0] == one[0].lower()]
    starts, ends = (
        {0, *(one.end() for one in joints)},
        {len(text), *(one.start() for one in joints)},
    )
    return any(
        text[start:end].casefold() == wanted for start in starts for end in ends if start < end
    )


def _normalised_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
