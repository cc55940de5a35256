"""Reads the students' work out of a download, and into the gradebook."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..course.catalog import Course
from ..course.inference import entries_for
from ..errors import InputError
from ..intake.choosing import Wanted
from ..intake.entry import Entry
from ..intake.submission import Submission, completed, read_alone, read_entry
from ..notes import Note, NoteKind
from .gradebook.kept import KeptFiles, work_digest
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt
from .plan import Download
from .students import class_entries

_LEFT_BEHIND = (NoteKind.FILES_LEFT_BEHIND, NoteKind.PROGRAM_LEFT_BEHIND)


def read_attempts(download: Download, wanted: Wanted, kept: KeptFiles) -> Iterator[Attempt]:
    """Stores each student's files, and yields the attempt that counts, with the earlier ones."""

    def attempt(entry: Entry) -> Attempt:
        if wanted.lab and entry.earlier:  # What a lab's latest attempt lacks is taken from those.
            entry = replace(entry, doubts=[d for d in entry.doubts if d.kind not in _LEFT_BEHIND])
        is_alone = download.is_lone_file
        submission = read_alone(download.path, wanted) if is_alone else read_entry(entry, wanted)
        key = kept.add_submission(submission, entry.contents())
        return Attempt(entry.id, entry.origin, work_digest(submission), key, str(download.path))

    for entry in download.entries:
        latest, earlier = attempt(entry), tuple(map(attempt, entry.earlier))
        yield replace(after_attempts(earlier, latest, bool(wanted.lab), kept), passed_over=earlier)


def after_attempts(
    earlier: Sequence[Attempt], latest: Attempt, is_lab: bool, kept: KeptFiles
) -> Attempt:
    """Returns the work to grade, given the earlier attempts with the oldest first.

    If the latest has no program, the one before it is graded and held. A lab is completed.
    """
    if not earlier:
        return latest
    now = kept.submission(latest.kept)
    for other in reversed(earlier):
        if now.program and not is_lab:
            break
        before = kept.submission(other.kept)
        if replacement := in_place_of_empty(other, before, now):
            latest, now = replacement, before
        elif before.program and (whole := completed(now, before)) != now:
            latest, now = _stored_as(whole, other, latest, kept), whole
    return latest


def in_place_of_empty(earlier: Attempt, before: Submission, now: Submission) -> Attempt | None:
    """Returns the earlier attempt, which is then held, if it has a program and the later has none.

    `before` is the earlier attempt's submission, and `now` the later one's.
    """
    if before.program and not now.program:
        return with_doubts(earlier, NoteKind.LATER_HAS_NO_PROGRAM.of())
    return None


def with_doubts(attempt: Attempt, *doubts: Note) -> Attempt:
    return replace(attempt, doubts=tuple(dict.fromkeys((*attempt.doubts, *doubts))))


def with_files_of(earlier: Attempt, later: Attempt, kept: KeptFiles) -> Attempt:
    """Returns the later attempt at a lab, with the files that only the earlier one has."""
    own = kept.submission(later.kept)
    whole = completed(own, kept.submission(earlier.kept))
    return later if whole == own else _stored_as(whole, earlier, later, kept)


def _stored_as(whole: Submission, earlier: Attempt, later: Attempt, kept: KeptFiles) -> Attempt:
    """Stores a lab that was put together from two attempts, as the work of the later one."""
    handed_in = kept.handed_in(earlier.kept) | kept.handed_in(later.kept)
    return replace(later, work=work_digest(whole), kept=kept.add_submission(whole, handed_in))


def held_attempts(marks: ClassMarks, course: Course, kept: KeptFiles) -> list[Attempt]:
    """Returns the attempts that the class has so far.

    An attempt that is not kept whole is read again from its download, if that still has the same
    work.
    """
    name = marks.run.assignment

    @functools.cache
    def entries_in(download: str) -> dict[str, Entry]:
        with contextlib.suppress(InputError):
            found = entries_for(course, name, class_entries(Path(download), course.file_names()))
            return {entry.id: entry for entry in found}
        return {}

    def read_again(attempt: Attempt) -> Attempt:
        others = tuple(doubt for doubt in attempt.doubts if doubt.kind != NoteKind.NOT_KEPT)
        entry = entries_in(attempt.download).get(attempt.student)
        if entry and work_digest(found := read_entry(entry, course.wanted(name))) == attempt.work:
            key = kept.add_submission(found, entry.contents())
            return replace(attempt, kept=key, doubts=others, is_whole=True)
        return replace(attempt, doubts=(*others, NoteKind.NOT_KEPT.of()))

    attempts = (row.attempt for row in marks.graded)
    return [attempt if attempt.is_whole else read_again(attempt) for attempt in attempts]
