"""Compares all that a run leaves besides its screen, with one comparer for each kind."""

from collections.abc import Iterator

from ...results import Topic
from ...sandbox.run import Transcript
from ..running.questions import question
from ..running.session import Session
from .fault import Fault
from .files import file_faults
from .kinds.difference import Difference
from .kinds.drawings import drawing_difference, is_compared


def products_of(run: Transcript) -> Iterator[str]:
    """Names what is compared of a run of the solution's."""
    yield from (f"the file {name}" for name in run.files)
    if is_compared(run.made.drawing):
        yield "the turtle's drawing"


def are_alike(one: Transcript, other: Transcript, is_exact: bool) -> bool:
    """Returns whether two runs of the solution's, under other random draws, leave the same."""
    drawings = one.made.drawing, other.made.drawing
    return one.files == other.files and not drawing_difference(*drawings, is_exact)


def product_faults(
    session: Session,
    place: tuple[int, int],
    got: Transcript,
    due: Transcript,
    within: float | None,
    is_exact: bool,
) -> Iterator[Fault]:
    """Yields the faults of one run. `place` has its number and its last step."""
    yield from file_faults(*place, got.files, due.files, within)
    if found := drawing_difference(got.made.drawing, due.made.drawing, is_exact):
        yield _fault(place, found)


def _fault(place: tuple[int, int], found: Difference) -> Fault:
    asked = found.doubt and question(Topic.PRODUCT, found.doubt, [found.doubt])
    return Fault(*place, "", found.seen, question=asked, account=found.account)
