"""Grades those attempts for which the output folder has no result yet."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from ..intake.submission import Submission
from ..versions import digest
from .batch.tasks import Graded
from .folder import Folder
from .gradebook.marks import ClassMarks, in_order
from .gradebook.records import Attempt, StoredResult
from .observer import Observer

GradeAll = Callable[[Iterable[Submission]], Generator[Graded, None, None]]


def record_run(
    folder: Folder,
    marks: ClassMarks,
    attempts: Sequence[Attempt],
    grade_all: GradeAll,
    job_digest: str,
    fresh: bool,
    observer: Observer,
) -> ClassMarks:
    """Grades and stores a run.

    Each result is stored as it arrives, so a kill loses nothing. `marks` has the run, and the rows
    of the students who cannot be graded again.
    """
    store, run = folder.store, marks.run
    rows: list[StoredResult] = list(marks.graded)
    by_id, is_first = {attempt.student: attempt for attempt in attempts}, not store.events()

    def ungraded() -> Iterator[Submission]:
        for attempt in attempts:
            if row := None if fresh else store.earlier(digest(job_digest, attempt.kept), attempt):
                rows.append(row)
                observer.student_done()
            else:
                yield replace(store.kept.submission(attempt.kept), id=attempt.student)

    graded = 0
    with closing(grade_all(ungraded())) as done:
        for submission, result in done:
            attempt = by_id[submission.id]
            rows.append(row := store.add_result(digest(job_digest, attempt.kept), result, attempt))
            # In a later run, a kill would leave feedback that disagrees with grades.csv.
            if is_first:
                folder.write_student(run, marks.final(row), row)
            graded += 1
            observer.student_done()
    run = replace(run, students=len(rows), reused=len(rows) - graded)
    store.add_run(run, rows := in_order(rows), marks.export)
    # The events are read again, since markers may have saved some meanwhile.
    return replace(marks, run=run, graded=rows, events=store.events())
