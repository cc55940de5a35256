"""Reads the students' work out of a download, and into the gradebook."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..course.catalog import Course
from ..course.inference import entries_for
from ..errors import InputError
from ..intake.choosing import Wanted
from ..intake.entry import Entry, stem
from ..intake.notebook import is_notebook
from ..intake.submission import Submission, main_name, read_entry, read_file
from ..results import Standing
from ..sandbox.program import Program
from ..versions import digest
from .gradebook.kept import KeptFiles, content_digest
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt, StoredResult
from .gradebook.store import Store
from .plan import Download
from .students import class_entries

NOT_KEPT = (
    "An earlier release graded this and did not keep all its files, so the checks may have "
    "changed since."
)


def read_attempts(download: Download, wanted: Wanted, kept: KeptFiles) -> Iterator[Attempt]:
    for entry in download.entries:
        submission = (
            read_file(download.path) if download.is_lone_file else read_entry(entry, wanted)
        )
        key = kept.add_submission(submission, entry.contents())
        yield Attempt(entry.id, entry.origin, work_digest(submission), key, str(download.path))


def work_digest(submission: Submission) -> str:
    """Adjustments of every release are tied to this, so it must never change."""
    contents = submission.program.files.values() if submission.program else ()
    return digest(sorted(map(content_digest, contents)) or submission.notes)


def held_attempts(marks: ClassMarks, course: Course, store: Store) -> list[Attempt]:
    """Those of the class so far. Where format 1 kept no files, they are found if they can be."""
    if all(row.attempt.kept for row in marks.graded):
        return [row.attempt for row in marks.graded]
    name, path = marks.run.assignment, Path(marks.run.paths[0])
    entries, wanted = {}, course.wanted(name)
    with contextlib.suppress(InputError):
        found = entries_for(course, name, class_entries(path, course.file_names()))
        entries = {entry.id: entry for entry in found}
    return [
        row.attempt if row.attempt.kept else _recovered(row, entries, wanted, store, str(path))
        for row in marks.graded
    ]


def _recovered(
    row: StoredResult, entries: Mapping[str, Entry], wanted: Wanted, store: Store, download: str
) -> Attempt:
    attempt, entry = replace(row.attempt, download=download), entries.get(row.result.id)
    others = tuple(doubt for doubt in attempt.doubts if doubt != NOT_KEPT)
    if entry and work_digest(submission := read_entry(entry, wanted)) == row.work:
        key = store.kept.add_submission(submission, entry.contents())
        # Format 1 forgot a time that it could not read.
        origin = attempt.origin if attempt.origin.submitted else entry.origin
        return replace(attempt, origin=origin, kept=key, doubts=others)
    if rebuilt := _from_its_result(row, store):
        return replace(attempt, kept=store.kept.add_submission(rebuilt, {}), doubts=others)
    return replace(attempt, doubts=(*others, NOT_KEPT))


def _from_its_result(row: StoredResult, store: Store) -> Submission | None:
    """A result has the text of its main file, which is enough if the program had no other."""
    result = store.with_source(row.result, row.result_id)
    if result.status == Standing.MISSING:
        return Submission(result.id, notes=result.notes)
    file = PurePosixPath(result.file or "")
    if result.status == Standing.ERROR or is_notebook(file):
        return None
    main = main_name(stem(file.name))
    submission = Submission(result.id, result.file, Program(main, {main: result.source.encode()}))
    if result.status == Standing.REVIEW:
        submission = replace(submission, doubts=result.notes)
    else:
        submission = replace(submission, notes=result.notes)
    return submission if work_digest(submission) == row.work else None
