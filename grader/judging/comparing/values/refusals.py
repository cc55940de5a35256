"""Sets aside the details of the solution's refusals, as any message of one's own will do there."""

from collections.abc import Iterator
from dataclasses import replace

from ....sandbox.events import Source
from ..fault import Fault, fault_at, other_line_was_due
from ..screens.lines import Line
from ..screens.moments import Moment, Screens
from ..screens.words import content_words, starts_with_an_error
from .fitting import is_near

_FEWEST_WORDS = 3  # Fewer, as in "Error: ...", may be the student's own wording too.


def take_out_details(screens: Screens) -> dict[Moment, Line]:
    """Takes the values out of each line such as "Error: bad line 2", and returns those lines whole.

    A line is a result instead if it is only a label and a number, as "Invalid: 2" is, if another
    result stands beside it, or if such a line ends every run.
    """
    refusals = {}
    for moment, lines in screens.items():
        shown = [ln for ln in lines if not ln.is_prompt and any(t.is_value for t in ln.tokens)]
        if len(shown) == 1 and starts_with_an_error(shown[0].text) and shown[0].tokens[2:]:
            refusals[moment] = shown[0]
    if all(moment in refusals for moment in screens if moment.then is None):
        return {}
    whole = {moment: replace(line) for moment, line in refusals.items()}
    for line in refusals.values():
        line.tokens[0].source = Source.FIXED
        line.tokens = [token for token in line.tokens if not token.is_value]
    return whole


def false_details(refusals: dict[Moment, Line], screens: Screens) -> Iterator[Fault]:
    """Fails a refusal that is the solution's word for word, but has another value in it."""
    for moment, due in refusals.items():
        if len(content_words(due.shape) - {"_"}) < _FEWEST_WORDS:
            continue
        alike = [line for line in screens[moment] if line.shape == due.shape]
        alike = [line for line in alike if len(line.tokens) == len(due.tokens)]
        pairs = zip(alike[0].tokens, due.tokens, strict=True) if len(alike) == 1 else ()
        for got, right in pairs:
            # Which of its answers a message repeats is free, as it is elsewhere.
            if not is_near(got, right) and (right.value,) not in moment.latest.values():
                text = other_line_was_due(got.line, due)
                yield fault_at(moment, text, ["refusal", got.word], got, right)
