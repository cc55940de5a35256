"""Grades on this machine: in this process, or over a pool of them."""

import itertools
import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Self

from ...errors import GraderError
from ...intake.submission import Submission
from ...marking.row import our_fault
from ...marking.worker import Worker
from .process import WorkerProcess, can_fork
from .tasks import Marked, Report, reports_on

_MOST_ON_WINDOWS = 61  # One process cannot wait for more there.
_SENT_AHEAD = 2  # With its next submission at hand, a worker never waits for the gradebook.


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Grades over at most `size` processes.

    Where they cannot be forked, they start at once, so that they do their imports while the checks
    are proved and the class is read. The standard library's pools will not do here, since a
    student's places must be found by the same process that marked them.
    """

    def __init__(self, size: int) -> None:
        self._size = size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._idle = [] if can_fork() or size < 2 else [WorkerProcess(None) for _ in range(size)]
        self._busy: list[WorkerProcess] = []
        self._again: deque[Submission] = deque()  # those that a dead process had been sent
        self._suspects: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        processes, self._idle, self._busy = [*self._idle, *self._busy], [], []
        for process in processes:  # All begin to end before we wait for any.
            process.line.close()
        for process in processes:
            process.close()

    def grade_all(
        self, worker: Worker, submissions: Iterable[Submission]
    ) -> Generator[Report, None, None]:
        """Yields reports as they arrive, and reads each submission only shortly before its turn."""
        waiting = iter(submissions)
        first = list(itertools.islice(waiting, self._size))
        if len(first) < 2:
            yield from reports_on(itertools.chain(first, waiting), worker)
            return
        for submission in first:
            self._start_or_reuse_process(worker).send(submission)
        while self._busy:
            for process in self._busy:
                self._send_submissions(process, waiting)
            ready = wait([process.line for process in self._busy])
            for process in [process for process in self._busy if process.line in ready]:
                if report := process.receive():
                    yield report
                else:
                    yield from self._ended(process, worker)

    def _start_or_reuse_process(self, worker: Worker) -> WorkerProcess:
        if not self._idle and can_fork():
            process = WorkerProcess(worker, self._busy)
        else:
            process = self._idle.pop() if self._idle else WorkerProcess(None)
            process.send(worker.job)
        self._busy.append(process)
        return process

    def _send_submissions(self, process: WorkerProcess, waiting: Iterator[Submission]) -> None:
        while process.wants_more and len(process.unmarked) < _SENT_AHEAD:
            process.send(self._again.popleft() if self._again else next(waiting, None))

    def _ended(self, process: WorkerProcess, worker: Worker) -> Iterator[Marked]:
        """Replaces a process that has died. The work that it died on gets one more try."""
        self._busy.remove(process)
        status = process.close()
        if not process.unmarked:
            return
        suspect = process.unmarked[0]
        if suspect.id in self._suspects:
            error = GraderError(f"Two workers died on this work, the last with status {status}.")
            yield Marked(suspect.id, our_fault(process.unmarked.popleft(), error))
        self._suspects.add(suspect.id)
        self._again += process.unmarked
        self._start_or_reuse_process(worker)
