"""Blanks out all that would tell a marker whose work they are reading."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ...notes import NoteKind
from ...results import StudentResult
from ..lms.absent import ID_KINDS
from ..lms.exports.sheet import Person

BLANK = "\u2592" * 3
_WORD = re.compile(r"(?:[A-Za-z]|[^\s\x00-\x7f])+")
# These letters belong to scripts that put spaces between words, which Chinese does not.
_SPACED = "[A-Za-z\u00c0-\u06ff\u1e00-\u1eff]"
# The particulars of these notes are names or ids that the student's own record does not have.
_NAMING = (NoteKind.OTHER_NAME, NoteKind.SAME_ID, NoteKind.SEVERAL_NAMES)
_SHORTEST = 3  # A shorter id, or a shorter name inside a word, would be found everywhere.


def mask_for(result: StudentResult, people: Sequence[Person], paths: Iterable[str]) -> str:
    """Returns a regular expression for the student's ids and names, and files named after them.

    `people` are their rows in the export, and `paths` are the files that they handed in.
    """
    ids = {result.id, *result.origin.keys.values()}
    ids |= {person.ids.get(kind, "") for person in people for kind in ID_KINDS}
    ids |= {part for id in ids for part in (id.partition("@")[0], id.lstrip("#0"))}
    ids |= {text for note in result.notes if note.kind in _NAMING for text in note.particulars}
    names = {result.origin.name or result.id, *(person.name for person in people)}
    names |= {_without_accents(name) for name in names}
    files = [*paths, *(text for note in result.notes for text in note.particulars)]
    ids = {id for id in ids | _named_after(names, files) if len(id) >= _SHORTEST}

    spellings = {f"(?i:{re.escape(id)})" for id in ids if not id.isdigit()}
    spellings |= {way for name in names for way in _patterns_for_name(_WORD.findall(name))}
    ways = [rf"(?<!\d)0*{id}(?!\d)" for id in ids if id.isdigit()]
    if spellings:
        longest_first = "|".join(sorted(spellings, key=lambda way: (-len(way), way)))
        ways.append(f"(?<!{_SPACED})(?:{longest_first})(?!{_SPACED})")
    ways += [part for name in names for part in _unspaced(_WORD.findall(name))]
    return "|".join(sorted(ways, key=len, reverse=True)) or "(?!)"


def _without_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def _named_after(names: Iterable[str], files: Iterable[str]) -> set[str]:
    """Finds the parts of file names, such as bexample_hw1, that have a word of the names."""
    words = _WORD.findall(" ".join(names).casefold())

    def is_named(part: str) -> bool:
        own = _WORD.findall(part)
        return any(word in part if len(word) >= _SHORTEST else word in own for word in words)

    return {part for part in re.findall(r"\w+", " ".join(files)) if is_named(part.casefold())}


def _in_each_order(words: list[str]) -> Iterator[str]:
    if len(words) > 1:
        for order in (words, [words[-1], *words[:-1]], [words[0], words[-1]]):
            yield r"[\s,._-]{0,3}".join(order)


def _patterns_for_name(words: list[str]) -> Iterator[str]:
    yield from (f"(?i:{whole})" for whole in _in_each_order(words))
    # Only their capitals tell the names Max and Will from Python's max and the English will.
    for word in words:
        if len(word) > 1:
            yield from (word.title(), word.upper(), word[0].upper() + word[1:])


def _unspaced(words: list[str]) -> Iterator[str]:
    """Yields the parts of a name that can stand in the middle of other text."""
    words = [word for word in words if not re.match(_SPACED, word)]
    yield from _in_each_order(words)
    # A Chinese or Korean name is often written as one word, whose first sign is the surname.
    yield from (part for word in words for part in (word, word[1:]) if len(part) > 1)
