"""Holds the tasks that run on a Dask cluster, where each thread keeps a worker for the job."""

import atexit
import threading

from ...intake.submission import Submission
from ...marking.worker import Job, JobSummary, Worker
from .tasks import Report, reports_on

_workers: dict[tuple[str, int], Worker] = {}  # by job and thread


def _worker_for_thread(job: Job) -> Worker:
    key = job.token, threading.get_ident()
    if key not in _workers:
        for earlier in [other for other in list(_workers) if other[1] == key[1]]:
            _workers.pop(earlier).close()
        _workers[key] = Worker(job)
    return _workers[key]


def summary_here(job: Job) -> JobSummary:
    return _worker_for_thread(job).summary


def reports_here(job: Job, submission: Submission) -> list[Report]:
    """Finds the places at once, since Dask may give a later task to another worker."""
    return list(reports_on([submission], _worker_for_thread(job)))


@atexit.register
def close_workers(token: str | None = None) -> None:
    for key in [key for key in list(_workers) if token in (None, key[0])]:
        _workers.pop(key).close()
