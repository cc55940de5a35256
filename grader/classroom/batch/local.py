"""Grades on this machine: in this process, or over a pool of them."""

import functools
import itertools
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from ...intake.submission import Submission
from ...marking.row import our_fault
from ...marking.worker import Worker
from ...sandbox.forking import close_starter
from .tasks import Graded, Lost, adopt, close_workers, map_over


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
        yield from _in_pool(worker, itertools.chain([following], waiting), len(first), lost)
        # A dying worker breaks the whole pool. Grading each lost submission alone finds the cause.
        for suspect, _ in lost:
            again: Lost = []
            yield from _in_pool(worker, iter([suspect]), 1, again)
            yield from ((suspect, our_fault(suspect, error)) for _, error in again)


def _in_pool(
    worker: Worker, waiting: Iterator[Submission], processes: int, lost: Lost
) -> Iterator[Graded]:
    lifeline, holder = multiprocessing.Pipe(duplex=False)
    # A fork inherits the imports and the proved checks. It is unsafe beside another thread, whose
    # locks it would inherit too, and on macOS.
    if sys.platform == "linux" and threading.active_count() == 1:
        method, start = "fork", functools.partial(_start_fork, lifeline, holder, worker)
    else:
        method, start = "spawn", functools.partial(_start_process, lifeline)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context(method), start)
    try:
        yield from map_over(pool, worker.job, waiting, lambda: processes, lost)
        pool.shutdown()
    finally:
        holder.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start_fork(lifeline: Any, holder: Any, worker: Worker) -> None:
    holder.close()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _start_process(lifeline)
    adopt(worker)
    # A fork ends without running what `atexit` holds. The higher priority runs first.
    multiprocessing.util.Finalize(None, close_workers, exitpriority=1)
    multiprocessing.util.Finalize(None, close_starter, exitpriority=0)


def _start_process(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        # The pipe closes on Ctrl-C and on any kill. Our guests then end with us.
        try:
            lifeline.recv()
        finally:
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
