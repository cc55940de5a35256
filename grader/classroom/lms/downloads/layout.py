"""Has the helpers that the readers of all downloads use."""

import functools
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sized
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TypeVar

from ....intake.entry import Entry
from ....intake.items import Item
from ....intake.tree import is_clutter
from ....origin import Origin
from ....text import listed, one_line

T = TypeVar("T")
Part = tuple[Item, str]  # an item and its real name, which is empty for a student's folder

_MAX_NAMED = 20


@dataclass
class Download:
    """Holds the students found in a download, and the files that are nobody's."""

    system: str  # the system's name, as messages spell it
    entries: list[Entry]
    strays: list[Item]

    def about_strays(self) -> str:
        names = [clean(item.name) + ("/" if item.is_folder else "") for item in self.strays]
        shown = listed(names, most=_MAX_NAMED)
        return f"Not graded, as no student's work in this {self.system} layout: {shown}."


def clean(text: str) -> str:
    return one_line(unicodedata.normalize("NFC", text)).strip()


def sort_out(
    items: Iterable[Item], parse: Callable[[Item], T | None]
) -> tuple[list[T], list[Item]]:
    """Returns what `parse` makes of the items that fit a layout, and the items that do not."""
    parsed = [(item, parse(item)) for item in items]
    return [one for _, one in parsed if one], [item for item, one in parsed if not one]


def outnumber(students: Sized, strays: Iterable[Item]) -> bool:
    """Says whether as many students fit a layout as there is work that does not fit it."""
    return len(students) >= max(1, sum(item.looks_handed_in for item in strays))


def grouped(things: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups


def shared_start(names: Collection[str], joint: str) -> str:
    """Returns what all the names begin with, up to the last `joint` in it."""
    first, last = min(names), max(names)
    ends = (index + 1 for index, letter in enumerate(first) if letter == joint)
    return max((first[:end] for end in ends if last.startswith(first[:end])), default="")


def entry_of(student: str, origin: Origin, parts: Iterable[Part]) -> Entry:
    """Makes a student's entry with all parts in one folder, so that a program finds its modules."""
    student = clean(student)
    keys = {key: one_line(value) for key, value in origin.keys.items() if value}
    origin = replace(origin, name=clean(origin.name or "") or None, keys=keys)
    folder = PurePosixPath(student.replace("/", "_"))
    entry = Entry(student, [f"{student}/"], origin=origin)
    for item, name in parts:
        if not is_clutter(name):
            entry.sources.append(functools.partial(item.add_to, path=folder / name))
    return entry
