"""Tells from the files which assignment was handed in."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..intake.choosing import resemblance
from ..intake.entry import Entry
from ..notes import NoteKind
from ..text import listed
from .catalog import Course

_SAMPLE = 50
_LIKE_ENOUGH = 0.5
_FROM_SOLUTION = "make one from your solution: grade new NAME --solution FILE"


def infer_assignment(course: Course, entries: Sequence[Entry], paths: Sequence[Path] = ()) -> str:
    """Names the assignment that the files resemble, or else that their folder is named after."""
    names = course.names()
    if not names:
        raise InputError(f"The course {course.root} has no assignments; {_FROM_SOLUTION}")
    if len(names) == 1:
        return names[0]
    if folders := _assignment_folders(entries):
        # nbgrader's folders may hold several assignments, and nothing says which is due now.
        held = {_held_in(course, entries, folder) for folder in folders}
        found = [name for name in names if name in held]
    else:
        named = {_matching_assignment(course, path.stem) for path in paths}
        found = sorted(filter(None, {_commonest(course, entries)} - {None} or named))
    if len(found) == 1:
        return found[0]
    choices = listed(found or names, "or")
    advice = "" if found else f"\nIf it is none of these, {_FROM_SOLUTION}"
    raise InputError(
        f"Cannot tell which assignment this is; choose {choices} with --assignment.{advice}"
    )


def entries_for(course: Course, name: str, entries: Sequence[Entry]) -> list[Entry]:
    """Narrows each nbgrader student to the folder for this assignment. Other entries stay whole."""
    folders = _assignment_folders(entries)
    if not folders:
        return list(entries)
    fitting = (
        [folder for folder in folders if folder.casefold() == name.casefold()]
        or [folder for folder in folders if _held_in(course, entries, folder) == name]
        or [
            folder
            for folder in folders
            if len(folders) == 1 and not _matching_assignment(course, folder)
        ]
    )
    if len(fitting) != 1:
        raise InputError(
            f"Cannot tell which of the students' folders holds {name}: they have "
            f"{listed(folders)}, and it should be called {name}."
        )
    [folder] = fitting
    return [
        entry.by_assignment[folder]()
        if folder in entry.by_assignment
        else Entry(entry.id, origin=entry.origin, notes=[NoteKind.NO_FOLDER.of(folder)])
        for entry in entries
    ]


def _commonest(course: Course, entries: Sequence[Entry], least: float = 0) -> str | None:
    """Returns the assignment that two thirds of a sample of the entries resemble most, if any."""
    wanted = {name: course.wanted(name) for name in course.names()}
    votes: Counter[str] = Counter()
    for entry in entries[:: max(1, len(entries) // _SAMPLE)]:
        scores = resemblance(entry, wanted)
        best, second, *_ = [*sorted(scores.values(), reverse=True), 0]
        if best > second and best >= least:
            votes[max(scores, key=scores.__getitem__)] += 1
    return next((n for n, count in votes.most_common(1) if count * 3 >= votes.total() * 2), None)


def _assignment_folders(entries: Sequence[Entry]) -> list[str]:
    return sorted({folder for entry in entries for folder in entry.by_assignment})


def _matching_assignment(course: Course, folder: str) -> str | None:
    return next((name for name in course.names() if name.casefold() == folder.casefold()), None)


def _held_in(course: Course, entries: Sequence[Entry], folder: str) -> str | None:
    """Returns which of our assignments lies in nbgrader's folders of this name, such as ps1."""
    if name := _matching_assignment(course, folder):
        return name
    found = [entry.by_assignment[folder] for entry in entries if folder in entry.by_assignment]
    sample = [narrow() for narrow in found[:: max(1, len(found) // _SAMPLE)]]
    return _commonest(course, sample, _LIKE_ENOUGH)
