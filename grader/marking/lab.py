"""Finds the program for each file of a lab, and tells a file by what it does if need be."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from ..intake.parts import Part, linked, merged
from ..judging.vocabulary.check import Check
from ..notes import Note, NoteKind
from ..results import CheckResult, LabFile, Status
from ..sandbox.program import Program
from ..text import listed
from .marker import Marker

_MOST_TRIES = 400  # of one file as one exercise


@dataclass
class Lab:
    """Holds the part that is graded as each file of a lab, if any is."""

    files: Sequence[str]
    parts: dict[str, Part]
    notes: list[Note] = field(default_factory=list)
    doubts: list[Note] = field(default_factory=list)

    def program(self, file: str) -> Program:
        return linked(self.parts[file], list(self.parts.values()))

    def whole(self) -> Program:
        """Returns all files under their proper names, for a suite. A missing one is empty."""
        own = {name: self.parts[name].text if name in self.parts else b"" for name in self.files}
        aliases = {part.own_name: part.text for part in self.parts.values()}
        beside = merged(list(self.parts.values()))
        return Program(self.files[0], {**aliases, **(beside.files if beside else {}), **own})

    def as_graded(self) -> tuple[LabFile, ...]:
        return tuple(
            LabFile(name, part.path, part.program.main, part.program.cells)
            if (part := self.parts.get(name))
            else LabFile(name)
            for name in self.files
        )


def lab_in(parts: Sequence[Part], marker: Marker) -> Lab:
    """Gives a file of unknown name to the one open exercise in which it alone earns something."""
    lab = Lab(marker.files, {part.name: part for part in parts if part.name})
    spares = [one for one in parts if not one.name and one.own_name not in marker.given.public]
    named = list(lab.parts.values())
    tries = [
        (at, name)
        for at, spare in enumerate(spares)
        for name in lab.files
        if name not in lab.parts or (lab.parts[name].is_earlier and not spare.is_earlier)
    ]
    fits = [
        (at, name)
        for at, name in (tries if len(tries) <= _MOST_TRIES else ())
        if _earns_something(linked(spares[at], named), name, marker)
    ]
    for at, name in fits:
        if sum(other == at or its == name for other, its in fits) == 1:
            lab.parts[name] = replace(spares[at], name=name)
            lab.notes.append(NoteKind.FILE_RENAMED.of(_shown(spares[at]), name))
            tries = [(other, its) for other, its in tries if other != at and its != name]
    if tries:
        files = listed(list(dict.fromkeys(_shown(spares[at]) for at, _ in tries)), "or", most=5)
        names = listed(list(dict.fromkeys(name for _, name in tries)), "or", most=5)
        lab.doubts.append(NoteKind.UNKNOWN_FILES.of(files, names))
    if earlier := [name for name in lab.files if name in lab.parts and lab.parts[name].is_earlier]:
        lab.notes.append(NoteKind.FROM_EARLIER_ATTEMPT.of(listed(earlier)))
    return lab


def _earns_something(program: Program, file: str, marker: Marker) -> bool:
    """Says whether the program does what this file should. Keeping a rule proves nothing."""
    marks = marker.mark(program, file)
    return any(
        (check.status == Status.PASSED or check.score or check.questions)
        and marks.attempts.final[check.id].evidence.has_run
        for check in marks.checks
    )


def _shown(part: Part) -> str:
    path = PurePosixPath(part.path)
    return "/".join(path.parts[1:] or path.parts)


def not_handed_in(check: Check) -> CheckResult:
    message = f"{check.file} was not handed in, or has nothing in it."
    return replace(check.as_passed, status=Status.MISSING, message=message, cause="no_file")
