"""Names what a case achieves, such as a branch. A few cases are later chosen to achieve it all."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..running.trace import Site, Trace
from ..values.numbers import Number, is_number
from ..values.sources import ValueChooser, ValuesBySource, ValueSource
from ..values.texts import Text
from .comparison_log import ComparisonLog

Goal = tuple[Any, ...]  # Its first item is one of the following kinds.
BRANCH_GOALS = ("line", "branch")
PATH_GOALS = (*BRANCH_GOALS, "member", "equal")  # The last two are branches that have no code.
CODE_GOALS = (*PATH_GOALS, "limit")
ALL_GOALS = (*CODE_GOALS, "trait")  # A trait is special about an input, whatever the code does.
_LARGEST_TABLE = 24  # Each entry of a table up to this size is a goal.


def goals_of_run(trace: Trace, log: ComparisonLog) -> Iterator[Goal]:
    """Yields the branches that a run took, the limits that it met and the entries that it used."""
    yield from (("line", line) for line in trace.lines)
    yield from (("branch", *branch) for branch in trace.branches)
    yield from (("trait", "rest", *remainder) for remainder in trace.remainders)
    keys_sought: list[tuple[int, str]] = []
    for number, left, right in trace.comparisons:
        site = trace.sites[number]
        if not site.is_rule:
            continue
        if site.operator in ("In", "NotIn") and type(right) is dict and isinstance(left, str):
            times = sum(other != number and key == left for other, key in keys_sought)
            yield "trait", "again", number, min(times, 2)  # as for a key that was stored twice
            keys_sought.append((number, left))
        yield from _goals_of_comparison(number, site, left, right, log)


def _goals_of_comparison(
    number: int, site: Site, left: Any, right: Any, log: ComparisonLog
) -> Iterator[Goal]:
    """Yields a goal if the two sides are at a limit or equal, or one is an entry of a table."""
    are_numbers = is_number(left) and is_number(right)
    if site.is_ordering and are_numbers:
        constants = [(left, right)[side] for side in (1, 0) if log.is_constant(number, side)]
        near = 0.01 if constants and 0 < constants[0] < 1 else 1  # A chance has finer steps.
        if left == right or (constants and abs(left - right) <= near):
            yield "limit", number, next(iter(constants), None), (left > right) - (left < right)
    elif site.operator in ("Eq", "NotEq") and are_numbers:
        yield "equal", number, left == right
        yield "trait", "side", number, left < right, left > right
    elif site.operator in ("Key", "In", "NotIn") and isinstance(left, int | str):
        is_entry = site.operator == "Key" or (log.is_constant(number, 1) and left in right)
        if is_entry and len(right) <= _LARGEST_TABLE:
            yield "member", number, left


def goals_of_inputs(
    chooser: ValueChooser, sources: Iterable[ValueSource], minds_order: bool
) -> Iterator[Goal]:
    """Yields what is special about a case's inputs, whatever the solution makes of them."""
    taken = chooser.taken
    for number, source in enumerate(sources):
        values = taken.get(source, [])
        yield from (("trait", number, one) for value in values for one in source.traits_of(value))
        if isinstance(source, Text) and len(values) > 1:
            yield "trait", number, "several"
    at_top = sum(own[0] in one.edges[-1:] for one, own in taken.items() if isinstance(one, Number))
    yield "trait", "ends", at_top > 1  # such as the last day of the last month
    yield from (("trait", "pattern", *pattern) for pattern in chooser.patterns)
    yield from _goals_of_two_menus(taken)
    yield from _goals_of_two_texts(taken)
    yield from _goals_of_order(taken) if minds_order else ()


def _goals_of_two_menus(taken: ValuesBySource) -> Iterator[Goal]:
    """Yields the pair of choices if a case has just two short menus, as rock-paper-scissors has."""
    sizes = {source: len(getattr(source, "things", source.options)) for source in taken}
    menus = [one for one in sizes if 2 < sizes[one] <= 4 and (one.is_menu or not one.options)]
    if len(menus) == 2:
        yield "trait", "pair", *(repr(taken[source][0]) for source in menus)


def _goals_of_two_texts(taken: ValuesBySource) -> Iterator[Goal]:
    """Yields where one of a case's two texts occurs in the other, and how their letters compare."""
    texts = [text for one, own in taken.items() if getattr(one, "relations", ()) for text in own]
    if len(texts) == 2 and all(texts):
        part, whole = sorted(texts, key=len)
        ends = whole.startswith(part), whole.endswith(part)
        yield "trait", "part", min(whole.count(part), 2), *ends
        yield "trait", "letters", part == whole, set(part) == set(whole), len(part) == len(whole)


def _goals_of_order(taken: ValuesBySource) -> Iterator[Goal]:
    """Yields where a case's largest and smallest numbers stand, and whether they occur twice."""
    sources = [source for source in taken if isinstance(source, Number) and not source.is_menu]
    numbers = [value for one in sources for value in taken[one] if value not in one.options]
    yield "trait", "order", "all negative", len(numbers) > 1 and max(numbers) < 0
    values = numbers or [own[0] for source, own in taken.items() if isinstance(source, Text)]
    if len(values) == len(set(values)) == 3:
        yield "trait", "order", *map(sorted(values).index, values)
    for name, best in (("largest", max), ("smallest", min)) if len(numbers) > 1 else ():
        at = numbers.index(best(numbers))
        place = "first" if at == 0 else "last" if at == len(numbers) - 1 else "inside"
        yield "trait", "order", name, place, numbers.count(numbers[at]) > 1
