"""Grades on this machine: in this process, or over a pool of them."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from ...intake.submission import Submission
from ...marking.worker import Job, Worker, our_fault
from .tasks import Graded, Lost, map_over


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that a pool can have on Windows


def grade_all(
    worker: Worker, submissions: Iterable[Submission], processes: int
) -> Generator[Graded, None, None]:
    waiting = iter(submissions)
    first = list(itertools.islice(waiting, processes))
    waiting = itertools.chain(first, waiting)
    if len(first) < 2:
        yield from ((submission, worker.grade(submission)) for submission in waiting)
        return
    for following in waiting:
        lost: Lost = []
        yield from _in_pool(worker.job, itertools.chain([following], waiting), len(first), lost)
        # A dying worker breaks the whole pool. Grading each lost submission alone finds the cause.
        for suspect, _ in lost:
            again: Lost = []
            yield from _in_pool(worker.job, iter([suspect]), 1, again)
            yield from ((suspect, our_fault(suspect, error)) for _, error in again)


def _in_pool(
    job: Job, waiting: Iterator[Submission], processes: int, lost: Lost
) -> Iterator[Graded]:
    context = multiprocessing.get_context("spawn")
    lifeline, holder = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (lifeline,))
    try:
        yield from map_over(pool, job, waiting, lambda: processes, lost)
        pool.shutdown()
    finally:
        holder.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        # The pipe closes on Ctrl-C and on any kill. Our guests then end with us.
        try:
            lifeline.recv()
        finally:
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
