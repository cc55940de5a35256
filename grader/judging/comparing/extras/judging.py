"""Applies the rules about extras to one program, and words its questions."""

import itertools
from collections.abc import Collection, Iterator

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, other_line_was_due, quoted
from ..screens.lines import Token
from ..screens.moments import Moment, Screens
from ..values.finding import Findings
from .echoes import false_echoes
from .equations import false_equations, is_true_all_the_same
from .numbers import broken_sums, false_counts, late_results
from .picks import false_picks
from .suspect import Suspect
from .winners import false_winners

_RULES = false_equations, false_counts, broken_sums, late_results, false_winners, false_picks
_ANSWERS_SHOWN = 8


def extra_faults(
    due: Screens, due_echoes: Collection[Token], found: Findings, free: Collection[Moment]
) -> Iterator[Fault]:
    """Yields a fault for each surely false line, and a question for each wording that seems false.

    At a `free` moment, a line with no counterpart may be their version of one that ignore= frees.
    """
    by_wording: dict[object, Suspect] = {}
    echoes = itertools.filterfalse(is_true_all_the_same, false_echoes(due, due_echoes, found))
    for suspects in (echoes, *(rule(due, found) for rule in _RULES)):
        for suspect in suspects:
            if suspect.due and suspect.is_sure:
                moment, got = suspect.moment, suspect.got
                text = other_line_was_due(got.line, suspect.due.line)
                yield fault_at(moment, text, ["false line", got.word], got, suspect.due)
            elif suspect.due or suspect.moment not in free:
                by_wording.setdefault(suspect.got.line.shape, suspect)
    yield from map(_untrue_question, by_wording.values())


def _untrue_question(suspect: Suspect) -> Fault:
    moment, got, due, _ = suspect
    text = f"Is {got.text} right in {quoted(got.line)}? It does not seem to fit this run."
    column = due.line.text if due else "", f"{got.line.text} {_inputs_so_far(moment)}"
    asked = question(Topic.UNTRUE, got.line.text, [column])
    return fault_at(moment, text, None, got, due, question=asked)


def _inputs_so_far(moment: Moment) -> str:
    texts = [text or "Enter" for text in moment.texts[: moment.given]]
    if len(texts) > _ANSWERS_SHOWN:
        texts = ["...", *texts[-_ANSWERS_SHOWN:]]
    return f"(after {', '.join(texts)})" if texts else ""
