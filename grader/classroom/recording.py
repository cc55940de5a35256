"""Grades those attempts for which the output folder has no result yet, and stores the run."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace

from ..intake.submission import Submission
from ..versions import digest
from .batch.tasks import Finished, Marked, Report
from .folder import Folder
from .gradebook.marks import ClassMarks, in_order
from .gradebook.records import Attempt, StoredResult
from .observer import Observer

GradeAll = Callable[[Iterable[Submission]], Generator[Report, None, None]]


class Recording:
    """Stores each result as it arrives, so that the same command can go on after a kill.

    `marks` has the run, and the rows of the students who cannot be graded again.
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
        self._is_first = not self._store.events()

    def ungraded(self, fresh: bool) -> Iterator[Submission]:
        """Yields the submissions that need grading, and takes over the others' earlier results."""
        for student, attempt in self._attempts.items():
            if row := None if fresh else self._store.earlier(self._digest(attempt), attempt):
                self._rows[student] = row
                self._observer.student_done()
            else:
                yield replace(self._store.kept.submission(attempt.kept), id=student)

    def take_marks(self, reports: Iterator[Report]) -> ClassMarks:
        """Takes reports until every student has marks, and leaves the rest for `take_the_rest`."""
        while len(self._rows) < len(self._attempts) and (report := next(reports, None)):
            self._take(report)
        return self._marks_so_far()

    def take_the_rest(self, reports: Iterator[Report]) -> None:
        self._observer.finishing(self._unfinished)
        for report in reports:
            self._take(report)
            self._observer.student_done()

    def store_run(self) -> ClassMarks:
        marks = self._marks_so_far()
        self._store.add_run(marks.run, marks.graded, marks.export)
        return replace(marks, events=self._store.events())

    def _marks_so_far(self) -> ClassMarks:
        rows = in_order([*self._marks.graded, *self._rows.values()])
        run = replace(self._marks.run, students=len(rows), reused=len(rows) - self._graded)
        # The events are read again, since markers may have saved some meanwhile.
        return replace(self._marks, run=run, graded=rows, events=self._store.events())

    def _take(self, report: Report) -> None:
        if isinstance(report, Marked):
            self._take_marked(report)
        else:
            self._take_finished(report)

    def _take_marked(self, report: Marked) -> None:
        attempt = self._attempts[report.student]
        # No later run looks for an empty digest, so none reuses a result that lacks its places.
        name = "" if report.lacks_places else self._digest(attempt)
        self._rows[report.student] = self._store.add_result(name, report.result, attempt)
        self._graded += 1
        self._unfinished += 1
        self._observer.student_done()

    def _take_finished(self, report: Finished) -> None:
        attempt, row = self._attempts[report.student], self._rows[report.student]
        if report.with_places:
            row = self._store.add_result(self._digest(attempt), report.with_places, attempt)
        self._rows[report.student] = row
        self._unfinished -= 1
        self._folder.colourings[row.result.id] = report.colouring
        # In a later run, a kill would leave feedback that disagrees with grades.csv.
        if self._is_first:
            self._folder.write_student(self._marks.run, self._marks.final(row), row)

    def _digest(self, attempt: Attempt) -> str:
        return digest(self._job_digest, attempt.kept)
