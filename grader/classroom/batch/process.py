"""Runs a worker in a process of its own, which ends whenever the command does."""

import contextlib
import gc
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, cast

from ...errors import GraderError, InputError
from ...intake.submission import Submission
from ...marking.worker import Job, Worker
from ..interrupts import interrupting_signals
from .tasks import Marked, Report, reports_on


def can_fork() -> bool:
    """Says whether a fork is safe. It is not on macOS, nor beside a thread that may hold a lock."""
    return sys.platform == "linux" and threading.active_count() == 1


class WorkerProcess:
    """Starts a process: a fork that inherits the `worker`, or else a new Python that needs a job.

    A fork closes the lines to the `others`, which would otherwise not notice the command's end.
    """

    def __init__(self, worker: Worker | None, others: Iterable["WorkerProcess"] = ()) -> None:
        self.line, theirs = multiprocessing.Pipe()
        self.unmarked: deque[Submission] = deque()  # what it was sent, the current one first
        self.wants_more = True
        self._has_orders = False
        inherited = [self.line, *(other.line for other in others)] if worker else []
        context: Any = multiprocessing.get_context("fork" if worker else "spawn")
        self._process: BaseProcess = context.Process(
            target=_grade_sent_submissions, args=(theirs, worker, inherited)
        )
        # A new Python inherits this, and so prints no traceback for a Ctrl-C during its imports.
        on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, on_ctrl_c)
            theirs.close()

    def send(self, order: Job | Submission | None) -> None:
        """Sends the job or a submission. None says that no more will come."""
        if isinstance(order, Submission):
            self.unmarked.append(order)
        self.wants_more, self._has_orders = order is not None, True
        with contextlib.suppress(OSError):  # `receive` will find that it has died
            self.line.send(order)

    def receive(self) -> Report | None:
        """Returns the next report, or None once the process has ended."""
        try:
            report: Report | Exception = self.line.recv()
        except (EOFError, OSError):
            return None
        if isinstance(report, Exception):
            raise report
        if isinstance(report, Marked):
            self.unmarked.popleft()
        return report

    def close(self) -> int | None:
        """Ends the process, and returns its exit status."""
        self.line.close()
        if not self._has_orders:  # It has nothing to tidy up, and may still be at its imports.
            self._process.kill()
        self._process.join()
        return self._process.exitcode


def _grade_sent_submissions(
    line: Connection, worker: Worker | None, inherited: list[Connection]
) -> None:
    """Grades what comes down the line, and sends reports back. Without a worker, a job is first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in interrupting_signals():  # A fork has inherited the command's handlers.
        signal.signal(number, signal.SIG_DFL)
    gc.freeze()  # A search for garbage would make a fork copy all that it shares with its parent.
    for other in inherited:
        other.close()
    orders: queue.SimpleQueue[Job | Submission | None] = queue.SimpleQueue()

    def listen() -> None:
        # The line closes on Ctrl-C and on any kill. Our guests then end with us.
        try:
            while True:
                orders.put(line.recv())
        finally:
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    try:
        worker = worker or Worker(cast(Job, orders.get()))
    except (InputError, GraderError) as error:
        line.send(error)
        return
    with worker, contextlib.suppress(OSError):  # The command has gone.
        for report in reports_on(cast(Iterable[Submission], iter(orders.get, None)), worker):
            line.send(report)
