"""Grades on a Dask cluster, whose workers have this package but not the instructor's files."""

import contextlib
import itertools
import logging
import time
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from typing import Any, Self

from ...errors import GraderError, InputError
from ...intake.submission import Submission
from ...marking.row import our_fault
from ...marking.worker import Job, JobSummary
from ...sandbox.isolation import Isolation
from ...versions import grader_digest
from .cluster_tasks import close_workers, reports_here, summary_here
from .tasks import Marked, Report

_CONNECT_SECONDS = 3
_EMPTY_SECONDS = 5  # a restarting worker is back within this time
_KEPT = "What was graded is kept, and the same command goes on from there."


class Cluster:
    """Connects to a scheduler. One worker then proves the checks and settles the isolation."""

    def __init__(self, address: str, job: Job) -> None:
        self._address = address
        self._client = _connect_to_scheduler(address)
        self._executor = self._client.get_executor(pure=False)
        self._threads = 1
        self._last_seen = time.monotonic()
        self._empty_since: float | None = None
        self.job = replace(job, sent_by=grader_digest(), cache=None)
        try:
            self.summary = self._ask_summary()
        except BaseException:
            self.close()
            raise
        # Every worker must reach this level, and not quietly fall back to a lower one.
        self.job = replace(self.job, isolation=Isolation(self.summary.isolation))

    def _ask_summary(self) -> JobSummary:
        """Has one worker prove the checks, and asks again if that task is cancelled."""
        self._watch()
        future = self._executor.submit(summary_here, self.job)
        while not wait([future], 1).done or future.cancelled():
            self._watch()
            if future.cancelled():
                future = self._executor.submit(summary_here, self.job)
        try:
            summary: JobSummary = future.result()
        except (InputError, GraderError):
            raise
        except Exception as error:
            raise InputError(
                f"The cluster at {self._address} could not take the job ({error!r}). "
                "Is dice-grader installed for its scheduler and all its workers?"
            ) from None
        return summary

    def grade_all(self, submissions: Iterable[Submission]) -> Generator[Report, None, None]:
        """Yields reports as they arrive, and reads each submission only shortly before its turn.

        Dask repeats a dead worker's tasks, so one that is lost all the same is an error.
        """
        waiting = iter(submissions)
        running: dict[Future[list[Report]], Submission] = {}
        while True:
            for one in itertools.islice(waiting, max(0, 2 * self._thread_count() - len(running))):
                running[self._executor.submit(reports_here, self.job, one)] = one
            if not running:
                return
            done = wait(running, 1, FIRST_COMPLETED).done
            if not done or any(future.cancelled() for future in running):
                self._watch()
            for future in done:
                yield from self._reports_or_fault(future, running.pop(future))

    def _reports_or_fault(
        self, task: "Future[list[Report]]", submission: Submission
    ) -> list[Report]:
        fault = GraderError("cancelled") if task.cancelled() else task.exception()
        if isinstance(fault, InputError):  # that worker could grade nobody
            raise fault
        if not fault:
            return task.result()
        self._watch()
        return [Marked(submission.id, our_fault(submission, fault))]

    def _thread_count(self) -> int:
        if time.monotonic() - self._last_seen > 2:  # workers may join at any time
            self._watch()
        return self._threads

    def _watch(self) -> None:
        """Counts the cluster's threads, and raises if its scheduler or workers have gone."""
        try:
            if self._client.status != "running":
                raise OSError
            asking = self._client.scheduler.ncores_running
            threads = sum(self._client.sync(asking, callback_timeout=10).values())
        except (OSError, AttributeError, RuntimeError):
            raise InputError(f"The scheduler at {self._address} has gone. {_KEPT}") from None
        if threads:
            self._threads, self._last_seen, self._empty_since = threads, time.monotonic(), None
            return
        self._empty_since = self._empty_since or time.monotonic()
        if time.monotonic() - self._empty_since > _EMPTY_SECONDS:
            raise InputError(f"The scheduler at {self._address} has no workers. {_KEPT}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failed: object, *exception: object) -> None:
        if not failed:
            with contextlib.suppress(Exception):  # the next job closes what this leaves
                self._client.run(close_workers, self.job.token, callback_timeout=_CONNECT_SECONDS)
        self.close()

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)


def _connect_to_scheduler(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install ".[cluster]" in the clone.') from None
    logging.disable()  # Dask's tracebacks about lost connections would bury our own message
    try:
        with warnings.catch_warnings(action="ignore"):
            return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}.") from None
