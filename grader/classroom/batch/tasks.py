"""Holds the tasks that run in an executor's workers, and the loop that keeps them busy."""

import atexit
import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

from ...errors import GraderError, InputError
from ...intake.submission import Submission
from ...marking.worker import Job, JobSummary, Worker
from ...results import StudentResult

Graded = tuple[Submission, StudentResult]
Lost = list[tuple[Submission, BaseException]]

_workers: dict[tuple[str, int], Worker] = {}  # by job and thread


def _worker(job: Job) -> Worker:
    key = job.token, threading.get_ident()
    if key not in _workers:
        for earlier in [other for other in list(_workers) if other[1] == key[1]]:
            _workers.pop(earlier).close()
        _workers[key] = Worker(job)
    return _workers[key]


def adopt(worker: Worker) -> None:
    """Has this thread's tasks use a worker that is prepared already."""
    _workers[worker.job.token, threading.get_ident()] = worker


def summary_here(job: Job) -> JobSummary:
    return _worker(job).summary


def grade_here(job: Job, submission: Submission) -> StudentResult:
    return _worker(job).grade(submission)


@atexit.register
def close_workers(token: str | None = None) -> None:
    for key in [key for key in list(_workers) if token in (None, key[0])]:
        _workers.pop(key).close()


def map_over(
    executor: Executor,
    job: Job,
    waiting: Iterator[Submission],
    width: Callable[[], int],
    lost: Lost,
    watch: Callable[[], None] = lambda: None,
) -> Iterator[Graded]:
    """Yields results as they arrive, and reads each submission only shortly before its turn.

    It takes no more once a submission is added to `lost`. It calls `watch` after each second
    without a result.
    """
    running: dict[Future[StudentResult], Submission] = {}
    while True:
        room = 0 if lost else max(0, 2 * width() - len(running))
        for submission in itertools.islice(waiting, room):
            try:
                running[executor.submit(grade_here, job, submission)] = submission
            except BrokenExecutor as error:
                lost.append((submission, error))
        if not running:
            return
        done = wait(running, 1, FIRST_COMPLETED).done
        if not done or any(future.cancelled() for future in running):
            watch()
        for future in done:
            submission = running.pop(future)
            fault = GraderError("cancelled") if future.cancelled() else future.exception()
            if isinstance(fault, InputError):  # this worker could grade nobody
                raise fault
            if fault:
                lost.append((submission, fault))
            else:
                yield submission, future.result()
