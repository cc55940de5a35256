"""Reads nbgrader's `submitted/<student>/<assignment>/`, perhaps with timestamp.txt in it."""

import functools
from collections.abc import Collection
from typing import NamedTuple

from ....intake.decoding import decode
from ....intake.entry import Entry
from ....intake.items import Item
from ....intake.times import with_time
from ....origin import Origin
from ..downloads.layout import Download, clean, entry_of

_TIMESTAMP = "timestamp.txt"
_SIGNS_OF_NBGRADER = ("nbgrader_config.py", "gradebook.db", "source", "release")
_SAMPLE = 20


class NbgraderKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which the submission is found again in nbgrader."""

    assignment: str = ""  # the name of its folder


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    """Reads a course folder or its `submitted/`, or returns None if it is neither."""
    submitted = folder.child("submitted")
    if submitted and any(map(folder.holds, _SIGNS_OF_NBGRADER)):
        folder = submitted
    elif not _is_submitted(folder, file_names):
        return None
    students = [item for item in folder.children if item.is_folder]
    strays = [item for item in folder.children if not item.is_folder]
    return Download("nbgrader", list(map(_student_entry, students)), strays) if students else None


def _is_submitted(folder: Item, file_names: Collection[str]) -> bool:
    """Tells nbgrader's folder by its contents, since a plain class can be called submitted too."""
    students = [item for item in folder.children if item.looks_handed_in]
    sample = students[:: max(1, len(students) // _SAMPLE)]
    inside = [item for student in sample for item in student.children if item.looks_handed_in]
    stamped = sum(item.holds(_TIMESTAMP) for item in inside)
    named = sum(f"{item.name.lower()}.py" in file_names for item in inside)
    only_folders = all(item.is_folder for item in [*students, *inside])
    if folder.name == "submitted":
        return stamped > 0 or (only_folders and named * 2 > len(inside))
    return only_folders and stamped * 2 > len(inside)


def _student_entry(student: Item) -> Entry:
    entry = entry_of(student.name, Origin("nbgrader"), [(student, "")])
    entry.by_assignment = {
        clean(folder.name): functools.partial(_assignment_entry, student.name, folder)
        for folder in student.children
        if folder.is_folder
    }
    return entry


def _assignment_entry(student: str, folder: Item) -> Entry:
    stamp = folder.child(_TIMESTAMP)
    origin = Origin("nbgrader", keys=NbgraderKeys(folder.name)._asdict())
    if stamp:
        origin = with_time(origin, decode(stamp.read()) or "")
    parts = [(item, item.name) for item in folder.children if item is not stamp]
    # A folder without children may be a link or unreadable, which reading it will report.
    return entry_of(student, origin, parts if folder.children else [(folder, "")])
