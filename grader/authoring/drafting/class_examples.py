"""Finds the example calls that several students have, most likely from the handout."""

import ast
from collections import Counter
from collections.abc import Sequence

from ...sandbox.program import Program
from ..explorer.inputs.example_calls import calls_shown_in
from ..explorer.values.shapes import WrittenCall

_FEWEST_STUDENTS = 2
_MOST_EXAMPLES = 4
_LONGEST_SOURCE = 20_000  # characters


def examples_from_class(source: str, programs: Sequence[Program]) -> dict[str, list[str]]:
    """Returns the commonest calls of each function for which the solution shows none."""
    texts, found = {one.source[:_LONGEST_SOURCE] for one in programs}, {}
    for name in (one.name for one in ast.parse(source).body if isinstance(one, ast.FunctionDef)):
        if not calls_shown_in(source, name, []):
            shown = (args for text in sorted(texts) for args in calls_shown_in(text, name, []))
            counts = Counter(repr(WrittenCall(name, args)) for args in shown if args)
            common = counts.most_common(_MOST_EXAMPLES)
            found[name] = [call for call, count in common if count >= _FEWEST_STUDENTS]
    return {name: calls for name, calls in found.items() if calls}
