"""Grades submissions into an output folder, and only those that it has no result for."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from hashlib import sha256

from ..batch.tasks import Graded
from ..gradebook.marks import ClassMarks, decisions_in
from ..gradebook.records import GradingRun, StoredResult
from ..intake.submission import Submission
from ..origin import Origin
from ..versions import digest
from .folder import Folder
from .observer import Observer

GradeAll = Callable[[Iterable[Submission]], Generator[Graded, None, None]]


def record_run(
    folder: Folder,
    run: GradingRun,
    export: bytes | None,
    submissions: Iterable[Submission],
    grade_all: GradeAll,
    job_digest: str,
    fresh: bool,
    observer: Observer,
) -> ClassMarks:
    """Each result is stored as it arrives, so a run that is killed has lost nothing."""
    store = folder.store
    rows: list[StoredResult] = []
    events = store.events()
    marks, is_first = ClassMarks(run, rows, decisions_in(events), export), not events

    def ungraded() -> Iterator[Submission]:
        for submission in submissions:
            whole, work = _digests(job_digest, submission)
            if row := None if fresh else store.earlier(whole, submission.origin, work):
                rows.append(row)
                observer.student_done()
            else:
                yield submission

    graded = 0
    with closing(grade_all(ungraded())) as done:
        for submission, result in done:
            whole, work = _digests(job_digest, submission)
            rows.append(row := store.add_result(whole, result, work))
            if is_first:  # else a kill would leave feedback that disagrees with the other files
                folder.write_student(run, marks.final(row), row.result_id)
            graded += 1
            observer.student_done()
    rows.sort(key=lambda row: (row.result.id.casefold(), row.result.id))
    run = replace(run, reused=len(rows) - graded)
    store.add_run(run, rows, export)
    return replace(marks, run=run)


def _digests(job_digest: str, submission: Submission) -> tuple[str, str]:
    """Of all that its result depends on, and of what its files hold, whatever their names."""
    program = submission.program
    contents = program.files if program else {}
    files = sorted((name, sha256(data).hexdigest()) for name, data in contents.items())
    about = replace(submission, program=None, origin=Origin())
    whole = digest(job_digest, about, files, program and (program.main, program.cells))
    return whole, digest(sorted(content for _, content in files) or submission.notes)
