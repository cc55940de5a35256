"""Applies the rules about extras to one program, and words its questions."""

import itertools
from collections.abc import Collection, Iterator

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Token
from ..screens.moments import Moment, Screens
from ..values.finding import Findings
from .echoes import false_echoes
from .equations import false_equations, is_true_all_the_same
from .numbers import broken_sums, false_counts, late_results
from .suspect import Suspect
from .winners import false_winners

_RULES = false_equations, false_counts, broken_sums, late_results, false_winners
_ANSWERS_SHOWN = 8


def extra_faults(due: Screens, found: Findings, free: Collection[Moment]) -> Iterator[Fault]:
    """Yields a fault for each surely false line, and a question for each wording that seems false.

    At a `free` moment, a line with no counterpart may be their version of one that ignore= frees.
    """
    by_wording: dict[object, Suspect] = {}
    echoes = itertools.filterfalse(is_true_all_the_same, false_echoes(due, found))
    for suspects in (echoes, *(rule(due, found) for rule in _RULES)):
        for suspect in suspects:
            if suspect.due and suspect.is_sure:
                yield _false_line_fault(suspect.moment, suspect.got, suspect.due)
            elif suspect.due or suspect.moment not in free:
                by_wording.setdefault(suspect.got.line.shape, suspect)
    yield from map(_untrue_question, by_wording.values())


def _false_line_fault(moment: Moment, got: Token, due: Token) -> Fault:
    text = f"Your program shows {quoted(got.line)}, but {quoted(due.line)} was due."
    return fault_at(moment, text, ["false line", got.word], got, due)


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
