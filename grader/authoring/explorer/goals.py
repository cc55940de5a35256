"""Names what a case achieves, such as a branch. A few cases are then chosen to achieve it all."""

from collections.abc import Iterable, Iterator
from typing import Any

from .learning import Lessons
from .picks import Picks, Slot
from .slots import Number, Text, is_number
from .tracing import Trace

Goal = tuple[Any, ...]  # Its first item is one of these kinds.
BRANCHES = ("line", "branch")
WAYS = (*BRANCHES, "member", "equal")  # The last two are branches without code of their own.
RULES = (*WAYS, "limit")  # those that the solution's own code sets
ALL_KINDS = (*RULES, "trait")
_LARGEST_TABLE = 24  # of which each entry is tried


def goals_of_run(trace: Trace, lessons: Lessons) -> Iterator[Goal]:
    """Yields the branches that a run took, the limits that it met and the entries that it used."""
    yield from (("line", line) for line in trace.lines)
    yield from (("branch", *branch) for branch in trace.branches)
    yield from (("trait", "rest", *rest) for rest in trace.rests)
    sought: list[tuple[int, str]] = []
    for number, left, right in trace.comparisons:
        site, are_numbers = trace.sites[number], is_number(left) and is_number(right)
        if not site.is_rule:
            continue
        if site.operator in ("In", "NotIn") and type(right) is dict and isinstance(left, str):
            times = sum(other != number and key == left for other, key in sought)
            yield "trait", "again", number, min(times, 2)  # as for a key that was stored twice
            sought.append((number, left))
        if site.is_order and are_numbers:
            constants = [
                (left, right)[side] for side in (1, 0) if lessons.is_constant(number, side)
            ]
            if left == right or (constants and abs(left - right) <= 1):
                yield "limit", number, next(iter(constants), None), (left > right) - (left < right)
        elif site.operator in ("Eq", "NotEq") and are_numbers:
            yield "equal", number, left == right
            yield "trait", "side", number, left < right, left > right
        elif site.operator in ("Key", "In", "NotIn") and isinstance(left, int | str):
            is_entry = site.operator == "Key" or (lessons.is_constant(number, 1) and left in right)
            if is_entry and len(right) <= _LARGEST_TABLE:
                yield "member", number, left


def goals_of_inputs(picks: Picks, slots: Iterable[Slot], minds_order: bool) -> Iterator[Goal]:
    """Yields what is special about the inputs, whatever the solution makes of them."""
    for number, slot in enumerate(slots):
        values = picks.taken.get(slot, [])
        yield from (("trait", number, trait) for value in values for trait in slot.traits(value))
        if isinstance(slot, Text) and values[1:]:
            yield "trait", number, "several"
    numbers = ((slot, own) for slot, own in picks.taken.items() if isinstance(slot, Number))
    at_most = sum(own[0] in slot.edges[-1:] for slot, own in numbers)
    yield "trait", "ends", at_most > 1  # such as the last day of the last month
    yield from (("trait", "pattern", *pattern) for pattern in picks.patterns)
    yield from _pairing(picks)
    yield from _relation(picks)
    yield from _orders(picks) if minds_order else ()


def _pairing(picks: Picks) -> Iterator[Goal]:
    """Yields the pair of choices, where a case has just two short menus, as a game of signs has."""
    sizes = {slot: len(getattr(slot, "things", slot.options)) for slot in picks.taken}
    menus = [slot for slot in sizes if 2 < sizes[slot] <= 4 and (slot.is_menu or not slot.options)]
    if len(menus) == 2:
        yield "trait", "pair", *(repr(picks.taken[slot][0]) for slot in menus)


def _relation(picks: Picks) -> Iterator[Goal]:
    """Yields how a case's two texts relate: where one stands in the other, and their letters."""
    texts = [v for slot, own in picks.taken.items() if getattr(slot, "relations", ()) for v in own]
    if len(texts) == 2 and all(texts):
        part, whole = sorted(texts, key=len)
        ends = whole.startswith(part), whole.endswith(part)
        yield "trait", "part", min(whole.count(part), 2), *ends
        yield "trait", "letters", part == whole, set(part) == set(whole), len(part) == len(whole)


def _orders(picks: Picks) -> Iterator[Goal]:
    """Yields where the largest and the smallest number stand, and whether two are equal."""
    slots = [slot for slot in picks.taken if isinstance(slot, Number) and not slot.is_menu]
    numbers = [value for slot in slots for value in picks.taken[slot] if value not in slot.options]
    yield "trait", "order", "all negative", bool(numbers[1:]) and max(numbers) < 0
    texts = [own[0] for slot, own in picks.taken.items() if isinstance(slot, Text)]
    if len(three := numbers or texts) == len(set(three)) == 3:
        yield "trait", "order", *map(sorted(three).index, three)
    for name, best in (("largest", max), ("smallest", min)) if numbers[1:] else ():
        at = numbers.index(best(numbers))
        place = "first" if at == 0 else "last" if at == len(numbers) - 1 else "inside"
        yield "trait", "order", name, place, numbers.count(numbers[at]) > 1
