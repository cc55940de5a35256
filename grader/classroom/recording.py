"""Grades those attempts for which the output folder has no result yet, and stores the run."""

import contextlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace

from ..intake.submission import Submission
from ..text import counted
from ..versions import digest
from .batch.tasks import Finished, Marked, Report
from .folder import Folder, Update
from .gradebook.marks import ClassMarks, in_order
from .gradebook.records import Attempt, StoredResult
from .interrupts import interrupts_put_off
from .observer import Observer

GradeAll = Callable[[Iterable[Submission]], Generator[Report, None, None]]


class Recording:
    """Stores each result as it arrives, so that the same command can go on after a kill.

    `marks` has the run, and the rows of those whose files an earlier release did not keep, and who
    therefore cannot be graded again.
    """

    def __init__(
        self,
        folder: Folder,
        marks: ClassMarks,
        attempts: Sequence[Attempt],
        job_digest: str,
        observer: Observer,
    ) -> None:
        self._folder, self._store = folder, folder.store
        self._marks = marks
        self._attempts = {attempt.student: attempt for attempt in attempts}
        self._job_digest = job_digest
        self._observer = observer
        self._rows: dict[str, StoredResult] = {}
        self._graded = self._unfinished = 0
        self._without_places: set[str] = set()
        self._was_interrupted = False
        self._is_first = not self._store.events()

    def ungraded(self, fresh: bool) -> Iterator[Submission]:
        """Yields the submissions that need grading, and takes over the others' earlier results."""
        for student, attempt in self._attempts.items():
            row = None if fresh else self._store.earlier(self._grading_digest(attempt), attempt)
            if row:
                self._rows[student] = row
                self._observer.student_done()
            else:
                yield replace(self._store.kept.submission(attempt.kept), id=student)

    def take_marks(self, reports: Iterator[Report]) -> None:
        """Takes reports until every student has marks, and leaves the rest for `finish`."""
        while len(self._rows) < len(self._attempts) and (report := next(reports, None)):
            self._take_report(report)

    def finish(
        self, reports: Iterator[Report], before: ClassMarks | None
    ) -> tuple[ClassMarks, Update]:
        """Shows the marks, takes the places, stores the run and writes the outputs.

        Marks that were shown must count, so Ctrl-C only cuts the wait for the places short.
        """
        try:
            self._observer.marked(self._marks_so_far().results())
            self._observer.finishing(self._unfinished)
            for report in reports:
                self._take_report(report)
                self._observer.student_done()
        except KeyboardInterrupt:
            self._hear_interrupt()
        with interrupts_put_off(self._hear_interrupt):
            marks = self._marks_so_far()
            self._store.add_run(marks.run, marks.graded, marks.export)
            marks = replace(marks, events=self._store.events())
            update = self._folder.write(marks, before)
        if self._without_places:
            update = update.warning(
                f"The feedback of {counted(len(self._without_places), 'student')} does not point "
                "at the faulty lines yet. The marks are final, and the same command adds the lines."
            )
        return marks, replace(update, was_interrupted=self._was_interrupted)

    def _hear_interrupt(self) -> None:
        self._was_interrupted = True
        with contextlib.suppress(OSError):  # The terminal may have been closed.
            self._observer.notice("Stopping as soon as the outputs are written.")

    def _marks_so_far(self) -> ClassMarks:
        rows = in_order([*self._marks.graded, *self._rows.values()])
        run = replace(self._marks.run, students=len(rows), reused=len(rows) - self._graded)
        # The events are read again, since markers may have saved some meanwhile.
        return replace(self._marks, run=run, graded=rows, events=self._store.events())

    def _take_report(self, report: Report) -> None:
        if isinstance(report, Marked):
            self._take_marked(report)
        else:
            self._take_finished(report)

    def _take_marked(self, report: Marked) -> None:
        """Stores a student's marks, and notes whether places are still to come."""
        attempt = self._attempts[report.student]
        self._rows[report.student] = self._store.add_result(
            self._grading_digest(attempt), report.result, attempt, report.lacks_places
        )
        if report.lacks_places:
            self._without_places.add(report.student)
        self._graded += 1
        self._unfinished += 1
        self._observer.student_done()

    def _take_finished(self, report: Finished) -> None:
        """Stores a student's places and colouring. A first run also writes their feedback."""
        attempt, row = self._attempts[report.student], self._rows[report.student]
        if report.with_places:
            row = self._store.add_result(self._grading_digest(attempt), report.with_places, attempt)
            self._rows[report.student] = row
            self._without_places.remove(report.student)
        self._unfinished -= 1
        self._folder.colourings[row.result.id] = report.colouring
        # A later run writes its pages at the end, or a kill would leave them beside old marks.
        if self._is_first:
            self._folder.write_student(self._marks.run, self._marks.final(row), row)

    def _grading_digest(self, attempt: Attempt) -> str:
        return digest(self._job_digest, attempt.kept)
