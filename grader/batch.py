"""Grades submissions in this process or over a pool of workers."""

import atexit
import functools
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import Any

from .checking.results import StudentResult
from .intake.submission import Submission
from .worker import Job, Worker, our_fault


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
            yield from itertools.starmap(our_fault, again)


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
