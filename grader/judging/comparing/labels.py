"""Where the student uses the solution's labels, they must stand by the right values."""

import itertools
import re
from collections.abc import Iterator, Sequence

from ..answers.tokens import words_in
from .english import FILLERS
from .fault import Fault
from .shown import Shown
from .steps import Line, Moment, Phrase
from .value_facts import ValueFact
from .values import Value

Pair = tuple[ValueFact, Value]  # a fact, and the value that supplies it
_COLUMN_GAPS = (r"[|\t│]|  ", " ")


def label_faults(
    moment: Moment, pairs: Sequence[Pair], shown: Shown, lines: Sequence[Line]
) -> Iterator[Fault]:
    dues = [fact.due[moment][0] for fact, _ in pairs]
    whole = [set(_label_of(due, dues)) - FILLERS for due in dues]
    labels = [own.difference(*(other for other in whole if other is not own)) for own in whole]
    live = shown.live(moment)
    headed = {value: words for value, words in _headings(lines, shown.at[moment]) if value in live}
    readings = []
    for backwards in (False, True):
        beside = _words_beside(shown.at[moment], set(live), backwards) | headed
        used = sum(any(words & label for label in labels) for words in beside.values())
        readings.append((used, list(_misplaced(pairs, dues, labels, whole, beside))))
    most = max(used for used, _ in readings)
    # Labels stand before their values or after them, whichever accounts for more.
    likeliest = [wrong for used, wrong in readings if used == most]
    if all(likeliest):
        got, due, sure = likeliest[0][0]
        yield Fault(
            moment.run,
            moment.index,
            f'Your program shows {got.token.text} for "{" ".join(_label_of(due, dues))}", '
            f"but {due.token.text} was due there.",
            ["label", due.token.value],
            got.line.row,
            due.line.row,
            "Does each value stand beside its own label?",
            "" if sure or len(likeliest[0]) > 1 else "its labels and values may be mixed up",
        )
    elif not most and not any(value.before or value.after for value in live) and len(pairs) > 1:
        places = [shown.at[moment].index(got) for _, got in pairs]
        due_order = sorted(range(len(dues)), key=lambda n: (dues[n].line.row, dues[n].column))
        distinct = len({due.token.value for due in dues}) == len(dues)
        if distinct and [places[n] for n in due_order] != sorted(places):
            text = "Your program shows the right values in another order, and without labels."
            doubt = "it shows the right values in another order, without labels"
            yield Fault(moment.run, moment.index, text, "order", live[0].line.row, doubt=doubt)


def _label_of(due: Value, dues: list[Value]) -> Phrase:
    """The words before it, unless its line reads like "2 hours and 5 minutes"."""
    first, *later = own = sorted((v for v in dues if v.line is due.line), key=lambda v: v.column)
    introduced = any(_is_introduced(v) or v.before[-1:] == ("is",) for v in later)
    if (
        set(own[-1].after) - FILLERS
        and not introduced
        and (later or FILLERS.issuperset(first.before))
    ):
        return due.after
    return due.before


def _is_introduced(value: Value) -> bool:
    return bool(set(value.token.gap) & set(":="))


def _headings(lines: Sequence[Line], values: list[Value]) -> Iterator[tuple[Value, set[str]]]:
    """Each value in a row of a table, with the words above it."""
    rows = {line: list(own) for line, own in itertools.groupby(values, lambda value: value.line)}
    for above, line in itertools.pairwise(line for line in lines if line.tokens):
        row = rows.get(line, [])
        if 1 < len(row) == len(line.tokens) and all(token.is_word for token in above.tokens):
            yield from zip(row, _cells(above, len(row)), strict=False)


def _cells(heading: Line, columns: int) -> list[set[str]]:
    """The words over each column; none if the heading cannot be cut into so many."""
    for gap in _COLUMN_GAPS:
        cells = [words for part in re.split(gap, heading.text) if (words := words_in(part))]
        if len(cells) == columns:
            return [set(cell) - FILLERS for cell in cells]
    return []


def _words_beside(values: list[Value], live: set[Value], backwards: bool) -> dict[Value, set[str]]:
    """An idle value does not part a label from its own, as in "Total with 20% tip: 60"."""
    found: dict[Value, set[str]] = {}
    words: set[str] = set()
    line = None
    for value in reversed(values) if backwards else values:
        words = words if value.line is line else set()
        words, line = words | set(value.after if backwards else value.before), value.line
        if value in live:
            found[value], words = words - FILLERS, set()
    return found


def _misplaced(
    pairs: Sequence[Pair],
    dues: list[Value],
    labels: list[set[str]],
    whole: list[set[str]],
    beside: dict[Value, set[str]],
) -> Iterator[tuple[Value, Value, bool]]:
    """Each with the value that its label calls for, and whether the label has no other words."""
    for (fact, _), due, label, full in zip(pairs, dues, labels, whole, strict=True):
        labelled = [value for value, words in beside.items() if words & label]
        # Working may stand between a label and its value, as in "Average: 9 / 2 = 4.5".
        lines, others = {v.line for v in labelled}, set().union(*labels) - label
        further = [v for v, words in beside.items() if v.line in lines and not words & others]
        right = [v for v in labelled + further if fact.precision.agree(v.token, due.token)]
        claims = [v for v in labelled if beside[v] == full and _is_introduced(v)]
        if (
            claims
            and right
            and all(v not in labelled and beside[v] and _is_introduced(v) for v in right)
        ):
            yield claims[0], due, len(right[0].before) == 1  # as in "Sum: 12 Product: 7"
        if right:
            continue
        for value in labelled:
            owners = [own for (_, got), own in zip(pairs, labels, strict=True) if got is value]
            is_anothers = bool(owners) and not any(beside[value] & own for own in owners)
            if beside[value] == full or is_anothers:
                yield value, due, beside[value] == full
                break
