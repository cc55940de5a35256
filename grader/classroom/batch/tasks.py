"""Orders one worker's work, so that all marks come before the slower places and pages."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...intake.submission import Submission
from ...marking.row import our_fault
from ...marking.worker import FindPlaces, Worker
from ...report.pages.listing import Colouring
from ...results import StudentResult

_MOST_UNFINISHED = 100  # This bounds a worker's memory, as each holds what its program did.


class Marked(NamedTuple):
    """Reports a student's final marks. Every submission gets this, once."""

    student: str
    result: StudentResult
    lacks_places: bool = False


class Finished(NamedTuple):
    """Reports what the student's pages need besides the marks. A worker that dies sends none."""

    student: str
    with_places: StudentResult | None  # None if there were no places to look for
    colouring: Colouring


Report = Marked | Finished


def reports_on(submissions: Iterable[Submission], worker: Worker) -> Iterator[Report]:
    """Yields two reports on each student: the marks at once, and the places and colours later."""
    unfinished: deque[tuple[Marked, FindPlaces | None]] = deque()
    for submission in submissions:
        try:
            result, find_places = worker.mark(submission)
        except Exception as error:
            result, find_places = our_fault(submission, error), None
        yield (marked := Marked(submission.id, result, bool(find_places)))
        if not worker.job.first_loss_only:  # such a job has no pages
            unfinished.append((marked, find_places))
        if len(unfinished) > _MOST_UNFINISHED:
            yield _with_places_and_colouring(*unfinished.popleft())
    while unfinished:
        yield _with_places_and_colouring(*unfinished.popleft())


def _with_places_and_colouring(marked: Marked, find_places: FindPlaces | None) -> Finished:
    with_places = find_places() if find_places else None
    result = with_places or marked.result
    colouring = Colouring([result.source, *result.modules.values()])
    return Finished(marked.student, with_places, colouring)
