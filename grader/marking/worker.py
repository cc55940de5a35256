"""Turns submissions into rows of results, in one process with one sandbox."""

import functools
import os
from collections.abc import Callable, Collection, Iterable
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
from ..results import Standing, StudentResult
from ..sandbox.box import Sandbox
from ..sandbox.isolation import Isolation
from ..sandbox.policy import package_folders
from ..versions import digest, grader_digest, python_digest
from .checker import Checker
from .choosing_files import with_needed_files
from .given import GivenFiles
from .locating.pointing import needs_places, with_places
from .opened import Look
from .preparation import PreparedAssignment
from .row import MarkedWork, bare_row, mark_work, marked_row

FindPlaces = Callable[[], StudentResult]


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
    given: GivenFiles
    digest: str  # covers all that a result depends on, besides the submission
    bonus: tuple[str, ...] = ()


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
            name = digest(self._job_and_versions_digest, assignment.folder, Path.cwd())
            cache = Cache(job.cache and job.cache / name)
            self.prepared = PreparedAssignment(
                assignment, self.sandbox, job.seed, cache, opened=opened
            )
            stack.callback(self.prepared.close)
            self.close = stack.pop_all().close

    @functools.cached_property
    def _job_and_versions_digest(self) -> str:
        job = self.job
        placeless = replace(job.assignment, folder=Path(), title="")
        python = python_digest(package_folders())
        return digest(placeless, job.seed, job.isolation, python, grader_digest())

    @property
    def summary(self) -> JobSummary:
        checker = self.prepared.checker
        whole = digest(self._job_and_versions_digest, list(self.prepared.opened.values()))
        return JobSummary(checker.points, self.job.isolation, checker.given, whole, checker.bonus)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(self, submission: Submission) -> StudentResult:
        row, find_places = self.mark(submission)
        return find_places() if find_places else row

    def mark(self, submission: Submission) -> tuple[StudentResult, FindPlaces | None]:
        """Returns the row with its final marks and, if it lacks places, a function to add them."""
        if self.job.first_loss_only and submission.program:
            lost = self.prepared.first_lost(submission.program)
            checks = (lost,) if lost else ()
            return replace(bare_row(submission, Standing.GRADED), checks=checks), None
        work = mark_work(submission, self.prepared.checker)
        if not isinstance(work, MarkedWork):
            return work, None
        if self.job.find_places and any(map(needs_places, work.marks.values())):
            return work.row(), functools.partial(work.row, with_places)
        return work.row(), None


def sandbox_for(
    assignment: Assignment,
    isolation: Isolation,
    hidden: Iterable[Path],
    user: tuple[int, int] | None = None,
) -> Sandbox:
    packages = map(name_in, assignment.requires)
    limits, for_suite = assignment.limits, bool(assignment.suites)
    return Sandbox(isolation, limits, hidden, for_suite, user, packages, assignment.today)


def graded(
    submission: Submission, checker: Checker, find_places: bool = True, only: Collection[str] = ()
) -> StudentResult:
    """Marks a submission, adds places to its lost checks, and returns the student's row."""
    return marked_row(submission, checker, with_places if find_places else None, only)
