"""Applies the rules about extras to one program, and words its questions."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.moments import Moment, Screens
from ..values.finding import Findings
from .echoes import false_echoes
from .equations import false_equations
from .numbers import broken_sums, false_counts, late_results
from .suspect import Suspect
from .winners import false_winners

_RULES = false_echoes, false_equations, false_counts, broken_sums, late_results, false_winners
_ANSWERS_SHOWN = 8


def extra_faults(due: Screens, found: Findings, free: Collection[Moment]) -> Iterator[Fault]:
    """Yields one question for each wording of the student's in which something seems false.

    At a `free` moment, a line with no counterpart may be their version of one that ignore= frees.
    """
    by_wording: dict[object, list[Suspect]] = defaultdict(list)
    for rule in _RULES:
        for suspect in rule(due, found):
            if suspect.due or suspect.moment not in free:
                by_wording[suspect.got.line.shape].append(suspect)
    for suspects in by_wording.values():
        echoes = [suspect for suspect in suspects if suspect.due]
        sure = [suspect for suspect in echoes if suspect.is_sure]
        if sure and {one.moment for one in sure} == {one.moment for one in echoes}:
            yield from map(_wrong_variable_fault, sure)
        else:
            yield _untrue_question(suspects[0])


def _wrong_variable_fault(suspect: Suspect) -> Fault:
    moment, got, due, _ = suspect
    assert due
    text = f"Your program shows {quoted(got.line)}, but {quoted(due.line)} was due."
    return fault_at(moment, text, ["echo", got.word], got, due)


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
