"""Finds the example calls that many students have, most likely from the handout."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from ...judging.running.batch import Batch
from ...judging.vocabulary.agreements import Agreement
from ...sandbox.program import Program
from ..cases.comparer import Comparer
from ..explorer.inputs.example_calls import Arguments, calls_shown_in
from ..explorer.values.shapes import WrittenCall

_FEWEST_STUDENTS = 3
_LEAST_SHARE = 0.2  # of the class
_MOST_EXAMPLES = 4
_LONGEST_SOURCE = 20_000  # characters


def examples_from_class(
    source: str, programs: Sequence[Program], comparer: Comparer
) -> dict[str, list[str]]:
    """Returns the commonest calls of each function for which the solution shows none."""
    names = (one.name for one in ast.parse(source).body if isinstance(one, ast.FunctionDef))
    lacking = (name for name in names if not calls_shown_in(source, name, []))
    found = {name: list(_common_calls(name, programs, comparer)) for name in lacking}
    return {name: calls for name, calls in found.items() if calls}


def _common_calls(name: str, programs: Sequence[Program], comparer: Comparer) -> Iterator[str]:
    """Yields the calls that many students have, and that suit the solution."""
    texts = (program.source[:_LONGEST_SOURCE] for program in programs)
    shown = [args for text in texts for args in calls_shown_in(text, name, []) if args]
    by_text = {repr(args): args for args in shown}
    for text, count in Counter(map(repr, shown)).most_common(_MOST_EXAMPLES):
        is_common = count >= max(_FEWEST_STUDENTS, _LEAST_SHARE * len(programs))
        if is_common and _can_be_answered(name, by_text[text], comparer):
            yield repr(WrittenCall(name, by_text[text]))


def _can_be_answered(name: str, args: Arguments, comparer: Comparer) -> bool:
    """Returns whether the solution gives a result for these arguments, and does so in time."""
    if comparer.objection(Agreement(name, [args], {})):
        return False
    [outcome] = comparer.key.call(Batch(name, [args]))
    return not outcome.crash
