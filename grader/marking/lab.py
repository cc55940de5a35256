"""Finds the program for each file of a lab, and tells a file by what it does if need be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import PurePosixPath

from ..intake.parts import Part, linked, merged
from ..judging.vocabulary.check import Check
from ..notes import Note, NoteKind
from ..results import CheckResult, LabFile, Status
from ..sandbox.program import Program
from ..text import listed
from .checker import Checker, ProgramMarks

_MOST_TRIES = 400  # of one file as one exercise


@dataclass
class Lab:
    """Holds the part that is graded as each file of a lab, if any is."""

    files: Sequence[str]
    parts: dict[str, Part]
    notes: list[Note] = field(default_factory=list)
    doubts: list[Note] = field(default_factory=list)
    left_over: list[Part] = field(default_factory=list)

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


def lab_in(parts: Sequence[Part], checker: Checker) -> Lab:
    """Gives a file of unknown name to the one open exercise in which it alone earns something."""
    lab = Lab(checker.files, {part.name: part for part in parts if part.name})
    spares = [
        p for p in parts if not (p.name or p.is_untouched or p.own_name in checker.given.public)
    ]
    named = list(lab.parts.values())
    tries = [
        (at, name)
        for at, spare in enumerate(spares)
        for name in lab.files
        if _is_open_to(spare, lab.parts.get(name))
    ]
    fits = [
        (at, name)
        for at, name in (tries if len(tries) <= _MOST_TRIES else ())
        if _promise(checker.mark(linked(spares[at], named), name))
    ]
    for at, name in fits:
        if sum(other == at or its == name for other, its in fits) == 1:
            lab.parts[name] = replace(spares[at], name=name)
            lab.notes.append(NoteKind.FILE_RENAMED.of(_shown(spares[at]), name))
            tries = [(other, its) for other, its in tries if other != at and its != name]
    if unclear := [pair for pair in tries if pair in fits or not spares[pair[0]].is_aside]:
        files = listed(list(dict.fromkeys(_shown(spares[at]) for at, _ in unclear)), "or", most=5)
        names = listed(list(dict.fromkeys(name for _, name in unclear)), "or", most=5)
        lab.doubts.append(NoteKind.UNKNOWN_FILES.of(files, names))
    if earlier := [name for name in lab.files if name in lab.parts and lab.parts[name].is_earlier]:
        lab.notes.append(NoteKind.FROM_EARLIER_ATTEMPT.of(listed(earlier)))
    graded = {part.path for part in lab.parts.values()}
    lab.left_over = [one for one in spares if one.path not in graded and not one.is_earlier]
    return lab


def _is_open_to(spare: Part, part: Part | None) -> bool:
    return part is None or part.is_untouched or (part.is_earlier and not spare.is_earlier)


def better_files(lab: Lab, marked: Mapping[str, ProgramMarks], checker: Checker) -> list[Note]:
    """Doubts each exercise in which a left-over file, or one that failed its own, earns more.

    A missing exercise may also have been pasted under another's functions.
    """
    earned = {name: _promise(marked[name]) if name in marked else 0 for name in lab.files}
    failed = [
        part
        for name, part in lab.parts.items()
        if name in marked and not (earned[name] or part.is_untouched or _cannot_run(marked[name]))
    ]
    asking = [part for part in lab.parts.values() if b"input(" in part.text and part not in failed]
    tries = [
        (part, name)
        for name in lab.files
        if name not in marked or any(check.status != Status.PASSED for check in marked[name].checks)
        for part in [
            *(lab.left_over if name in marked else asking),
            *(() if earned[name] else failed),
        ]
        if part.name != name
    ]
    named = list(lab.parts.values())
    return [
        NoteKind.EARNS_MORE.of(_shown(part), name)
        for part, name in tries[:_MOST_TRIES]
        if _promise(checker.mark(linked(part, named), name)) > earned[name]
    ]


def _promise(marks: ProgramMarks) -> Decimal:
    """Adds up what a program earns, or may if asked about. Keeping a rule proves nothing."""
    ran = (c for c in marks.checks if marks.attempts.final[c.id].evidence.has_run)
    return sum((check.max_score if check.questions else check.score for check in ran), Decimal(0))


def _cannot_run(marks: ProgramMarks) -> bool:
    return any(c.mistake == "syntax_error" or c.status == Status.TIMED_OUT for c in marks.checks)


def _shown(part: Part) -> str:
    """Returns the part's path without its top folder, for a message."""
    path = PurePosixPath(part.path)
    return "/".join(path.parts[1:] or path.parts)


def not_handed_in(check: Check) -> CheckResult:
    message = f"{check.file} was not handed in, or has nothing in it."
    return replace(check.as_passed, status=Status.MISSING, message=message, cause="no_file")
