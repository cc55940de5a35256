"""Turns submissions into rows of results, in one process with one sandbox."""

import functools
import os
import traceback
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ..course.assignment import Assignment
from ..course.packages import name_in, require_packages
from ..errors import InputError
from ..intake.submission import Submission
from ..judging.answers.cache import Cache
from ..notes import LEFT_OUT, Note, NoteKind
from ..results import Standing, Status, StudentResult
from ..sandbox.box import Sandbox
from ..sandbox.isolation import Isolation
from ..sandbox.policy import package_folders
from ..text import listed, one_line
from ..versions import digest, grader_digest, python_digest
from .choosing_files import with_needed_files
from .given import GivenFiles
from .locating.pointing import with_places
from .marker import Marker, ProgramMarks
from .opened import Look
from .preparation import PreparedAssignment


@dataclass(frozen=True)
class Job:
    """Holds all that a worker needs besides the submissions."""

    assignment: Assignment
    isolation: Isolation = Isolation.AUTO
    seed: int = 0
    hidden: tuple[Path, ...] = ()
    first_loss_only: bool = False  # stop at the first lost check, as `grade verify` does
    user: tuple[int, int] | None = None  # the user and group that root's guests become
    sent_by: str | None = None  # on a cluster: the digest of the grader that made the job
    find_places: bool = True
    cache: Path | None = None  # where the solution's answers are kept
    token: str = field(default_factory=lambda: os.urandom(16).hex())


@dataclass(frozen=True)
class JobSummary:
    """Holds what is known about a job once its checks are proved."""

    points: dict[str, Decimal]
    isolation: Isolation
    why_not_strict: str
    given: GivenFiles
    digest: str  # covers all that a result depends on, besides the submission


class Worker:
    """Grades submissions. Making one raises `GraderError` if the solution fails a check."""

    def __init__(self, job: Job) -> None:
        assignment = job.assignment
        if job.sent_by and job.sent_by != grader_digest():
            raise InputError("A worker has another version of Dice Grader; install the same there.")
        require_packages(assignment.requires)
        with ExitStack() as stack:
            if job.sent_by and assignment.data:
                assignment = assignment.moved(Path(stack.enter_context(TemporaryDirectory())))
            self.sandbox = sandbox_for(assignment, job.isolation, job.hidden, job.user)
            stack.enter_context(self.sandbox)
            opened: set[Look] = set()
            assignment = with_needed_files(assignment, self.sandbox, job.seed, opened)
            # Other workers must reach the same level, and not quietly fall back to a lower one.
            self.job = replace(job, assignment=assignment, isolation=self.sandbox.isolation)
            # The cache names the files that the checks read, which another copy has elsewhere.
            name = digest(self._digest, assignment.folder, Path.cwd())
            cache = Cache(job.cache and job.cache / name)
            self.prepared = PreparedAssignment(
                assignment, self.sandbox, job.seed, cache, opened=opened
            )
            stack.callback(self.prepared.key.close)
            self.close = stack.pop_all().close

    @functools.cached_property
    def _digest(self) -> str:
        job = self.job
        placeless = replace(job.assignment, folder=Path(), title="")
        python = python_digest(package_folders())
        return digest(placeless, job.seed, job.isolation, python, grader_digest())

    @property
    def summary(self) -> JobSummary:
        points, given = self.prepared.marker.points, self.prepared.given
        whole = digest(self._digest, list(self.prepared.opened.values()))
        return JobSummary(points, self.job.isolation, self.sandbox.why_not_strict, given, whole)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(self, submission: Submission) -> StudentResult:
        if not (self.job.first_loss_only and submission.program):
            return graded(submission, self.prepared.marker, self.job.find_places)
        lost = self.prepared.first_lost(submission.program)
        return replace(_row(submission, Standing.GRADED), checks=(lost,) if lost else ())


def sandbox_for(
    assignment: Assignment,
    isolation: Isolation,
    hidden: Iterable[Path],
    user: tuple[int, int] | None = None,
) -> Sandbox:
    packages = map(name_in, assignment.requires)
    limits, for_suite = assignment.limits, bool(assignment.suites)
    return Sandbox(isolation, limits, hidden, for_suite, user, packages, assignment.today)


def graded(submission: Submission, marker: Marker, find_places: bool = True) -> StudentResult:
    """Marks a submission, adds places to its lost checks, and returns the student's row."""
    if submission.program is None:
        return _row(submission, Standing.MISSING)
    try:
        marks = marker.mark(submission.program)
    except Exception as error:
        return our_fault(submission, error)
    if find_places:
        marks = with_places(marks)
    doubts, notes = [*submission.doubts, *marks.doubts], list(marks.notes)
    unless_right = [
        note
        for note in submission.doubts_unless_right
        if not (note.kind in LEFT_OUT and marker.given.has(note.particulars[0]))
    ]
    statuses = {check.status for check in marks.checks}
    (notes if statuses <= {Status.PASSED} else doubts).extend(unless_right)
    misread = _encoding_doubts(submission, marks)
    doubts += misread
    status = Standing.REVIEW if doubts else Standing.GRADED
    row = _row(submission, Standing.ERROR if Status.ERROR in statuses else status, doubts, notes)
    told = [*marks.doubts_in_brief, *unless_right, *misread, *marks.notes]
    files = {place.file for check in marks.checks for place in check.places} - {row.main}
    return replace(
        row,
        doubts=tuple(doubts),
        checks=marks.checks,
        traceback=marks.traceback,
        student_notes=_student_notes(submission, told),
        modules={
            name: submission.program.files[name].decode(errors="replace")
            for name in sorted(files & submission.program.files.keys())
        },
    )


def _encoding_doubts(submission: Submission, marks: ProgramMarks) -> list[Note]:
    """Doubts a check that was lost on text outside ASCII, if our reading of that is a guess."""
    for check in marks.checks if submission.recoded else ():
        texts = [check.message, check.shown, check.due]
        if tried := marks.attempts.final.get(check.id):  # a suite's tests have no attempts
            texts.append(repr([tried.evidence.calls, tried.evidence.runs]))
        if check.status != Status.PASSED and not "".join(texts).isascii():
            return [NoteKind.ENCODING_GUESSED.of(listed(submission.recoded), check.id)]
    return []


def _student_notes(submission: Submission, more: Iterable[Note] = ()) -> tuple[Note, ...]:
    """Returns the notes without the doubts, which are for the instructor and may name others."""
    own = [note for note in submission.notes if note not in submission.doubts]
    return (*own, *more)


def _row(
    submission: Submission, status: Standing, first: Iterable[Note] = (), last: Iterable[Note] = ()
) -> StudentResult:
    notes = (*first, *submission.notes, *last)
    file = submission.file and one_line(submission.file)
    row = StudentResult(one_line(submission.id), file, status, notes, (), submission.origin)
    if program := submission.program:
        source = program.files[program.main].decode()
        row = replace(row, source=source, main=program.main, cells=program.cells)
    return replace(row, student_notes=_student_notes(submission))


def our_fault(submission: Submission, error: BaseException) -> StudentResult:
    row = _row(submission, Standing.ERROR, [NoteKind.GRADER_FAILED.of()])
    return replace(
        row,
        traceback="".join(traceback.format_exception(error)),
        student_notes=_student_notes(submission, [NoteKind.GRADER_FAILED_FOR_STUDENT.of()]),
    )
