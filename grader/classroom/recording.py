"""Grades submissions into an output folder, and only those that it has no result for."""

import contextlib
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from hashlib import sha256

from ..batch.tasks import Graded
from ..gradebook.marks import Marks, decisions_in
from ..gradebook.records import Row, Run
from ..intake.submission import Submission
from ..origin import Origin
from ..versions import digest
from .folder import Folder

GradeAll = Callable[[Iterable[Submission]], Generator[Graded, None, None]]


def record_run(
    folder: Folder,
    run: Run,
    export: bytes | None,
    submissions: Iterable[Submission],
    grade_all: GradeAll,
    job_digest: str,
    fresh: bool,
) -> Marks:
    """Each result is stored as it arrives, so a run that is killed has lost nothing."""
    store = folder.store
    rows: list[Row] = []
    events = store.events()
    marks, is_first = Marks(run, rows, decisions_in(events), export), not events

    def ungraded(advance: Callable[[], None]) -> Iterator[Submission]:
        for submission in submissions:
            whole, work = _digests(job_digest, submission)
            if row := None if fresh else store.earlier(whole, submission.origin, work):
                rows.append(row)
                advance()
            else:
                yield submission

    graded = 0
    with _progress(run.students) as advance, closing(grade_all(ungraded(advance))) as done:
        for submission, result in done:
            whole, work = _digests(job_digest, submission)
            rows.append(row := store.add_result(whole, result, work))
            if is_first:  # else a kill would leave feedback that disagrees with the other files
                folder.write_student(run, marks.final(row), row.result_id)
            graded += 1
            advance()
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


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Grading", total=total)
        yield lambda: progress.advance(task)
