"""Grades submissions, in this process or over a pool of workers."""

import atexit
import functools
import itertools
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from .checking.assignment import Assignment
from .checking.marker import Marker
from .checking.results import Standing, Status, StudentResult
from .intake.submission import Submission
from .sandbox.box import Isolation, Sandbox
from .text import one_line


@dataclass(frozen=True)
class Job:
    """All that a worker needs besides the submissions."""

    assignment: Assignment
    isolation: Isolation = Isolation.AUTO
    seed: int = 0
    hidden: tuple[Path, ...] = ()
    first_loss_only: bool = False  # for planted bugs, where any lost check will do


class Worker:
    """Making one proves the checks on the solution, and raises `GraderError` if that fails."""

    def __init__(self, job: Job) -> None:
        with ExitStack() as stack:
            self.sandbox = Sandbox(job.isolation, job.assignment.limits, job.hidden)
            stack.enter_context(self.sandbox)
            self.marker = Marker(job.assignment, self.sandbox, job.seed)
            stack.callback(self.marker.close)
            self.close = stack.pop_all().close
        # Other workers must reach the same level, and not quietly fall back to a lower one.
        self.job = replace(job, isolation=self.sandbox.isolation)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(self, submission: Submission) -> StudentResult:
        if submission.program is None:
            return _row(submission, Standing.MISSING)
        try:
            if self.job.first_loss_only:
                lost = self.marker.first_lost(submission.program)
                return replace(_row(submission, Standing.GRADED), checks=(lost,) if lost else ())
            marks = self.marker.mark(submission.program)
        except Exception as error:
            return _our_fault(submission, error)
        doubts, notes = [*submission.doubts, *marks.doubts], list(marks.notes)
        all_right = all(check.status == Status.PASSED for check in marks.checks)
        (notes if all_right else doubts).extend(submission.doubts_unless_right)
        row = _row(submission, Standing.REVIEW if doubts else Standing.GRADED, doubts, notes)
        return replace(row, checks=marks.checks, traceback=marks.traceback)


def _row(
    submission: Submission, status: Standing, first: Iterable[str] = (), last: Iterable[str] = ()
) -> StudentResult:
    notes = tuple(map(one_line, [*first, *submission.notes, *last]))
    file = submission.file and one_line(submission.file)
    program = submission.program
    source = program.files[program.main].decode() if program else ""
    return StudentResult(
        one_line(submission.id), file, status, notes, (), submission.origin, source
    )


def _our_fault(submission: Submission, error: BaseException) -> StudentResult:
    note = "The grader itself failed here, so there is no mark. This is not the student's fault."
    row = _row(submission, Standing.ERROR, [note])
    return replace(row, traceback="".join(traceback.format_exception(error)))


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that a pool can have on Windows


def grade_all(
    worker: Worker, submissions: Iterable[Submission], processes: int
) -> Iterator[StudentResult]:
    """Results as they arrive. Submissions are read only shortly before their turn."""
    waiting = iter(submissions)
    if processes == 1:
        yield from map(worker.grade, waiting)
        return
    for following in waiting:
        lost: list[tuple[Submission, BaseException]] = []
        yield from _in_pool(worker.job, itertools.chain([following], waiting), processes, lost)
        # A worker that dies takes the pool with it. Alone, only its cause can do that again.
        for suspect, _ in lost:
            again: list[tuple[Submission, BaseException]] = []
            yield from _in_pool(worker.job, iter([suspect]), 1, again)
            yield from itertools.starmap(_our_fault, again)


def _in_pool(
    job: Job,
    waiting: Iterator[Submission],
    processes: int,
    lost: list[tuple[Submission, BaseException]],
) -> Iterator[StudentResult]:
    """Stops early if the pool breaks, and leaves in `lost` what was under way."""
    context = multiprocessing.get_context("spawn")
    lifeline, holder = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (job, lifeline))
    running: dict[Future[StudentResult], Submission] = {}
    try:
        while True:
            for submission in itertools.islice(
                waiting, 0 if lost else 2 * processes - len(running)
            ):
                try:
                    running[pool.submit(_grade_here, submission)] = submission
                except BrokenExecutor as error:
                    lost.append((submission, error))
            if not running:
                pool.shutdown()
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                submission = running.pop(future)
                if fault := future.exception():
                    lost.append((submission, fault))
                else:
                    yield future.result()
    finally:
        holder.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


_job: Job


def _start_worker(job: Job, lifeline: Any) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        # The pipe closes on Ctrl-C and on any kill. Our guests then end with us.
        try:
            lifeline.recv()
        finally:
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


@functools.cache
def _local_worker() -> Worker:
    worker = Worker(_job)
    atexit.register(worker.close)
    return worker


def _grade_here(submission: Submission) -> StudentResult:
    return _local_worker().grade(submission)
