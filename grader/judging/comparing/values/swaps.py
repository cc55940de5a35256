"""Tells which of the student's values is which, by the words of the solution's labels."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import spelling
from ..screens.moments import Moment
from ..screens.words import apart, content
from .due import Value, in_a_table
from .labels import Labelled, hits

_HINT = "Is each value beside its own label?"


def swap_faults(at: Mapping[Moment, Sequence[Labelled]]) -> Iterator[Fault]:
    """Yields faults for swapped or unclear labels."""
    unknown: dict[Value, Labelled] = {}
    wordings = {one.due.line.shape for own in at.values() for one in own}
    for moment, shown in at.items():
        for one, other in itertools.combinations(shown, 2):
            first, second = one.value, other.value
            are_equal = spelling(first.due[moment]) == spelling(second.due[moment])
            if are_equal or first.is_list != second.is_list:
                continue
            are_in_place = _are_in_place(one, other)
            are_needed = not (first.is_optional or second.is_optional)
            if first.slot.first.kind is not second.slot.first.kind:
                # A name is never taken for an amount, but "120 wins with $Ann" is still false.
                has_moved = one.due.has_currency == other.got.has_currency != one.got.has_currency
                if are_in_place is False or (
                    has_moved and other.due.has_currency == one.got.has_currency
                ):
                    unknown = {first: one, second: other} | unknown
            elif are_in_place is False:
                got, due = one.got, one.due.line
                text = f"Your program shows {quoted(got.line)}, but {got.text} belongs as in "
                text, seen = f"{text}{quoted(due)}.", ["swapped", first.name, second.name]
                yield fault_at(moment, text, seen, got, due, lost_on=first.line, hint=_HINT)
            elif not are_in_place and are_needed and first.slot.sort == second.slot.sort:
                unknown = {first: one, second: other} | unknown
        for one in shown:
            # Such as "Amount due: 5" at the step where the solution says "Change: 5".
            own, meant = one.got.line.shape, one.due.line.shape
            if own in wordings and apart(own, meant) and apart(meant, own):
                unknown.setdefault(one.value, one)
    if unknown:
        yield _question(sorted(unknown.values(), key=lambda one: one.due.place))


def _question(unknown: Sequence[Labelled]) -> Fault:
    """Returns the question about unclear labels, keyed by each value's wording and position."""
    places, first = sorted(one.got.place for one in unknown), unknown[0]
    key = [[u.value.name, u.label, u.got.line.shape, places.index(u.got.place)] for u in unknown]
    columns = [(in_a_table(u.value.due[u.moment]), in_a_table(u.match.tokens)) for u in unknown]
    text = "We cannot tell from your labels which value is which."
    asked = question(Topic.LABELS, key, columns)
    return fault_at(first.moment, text, None, first.got, first.due.line, question=asked)


def _are_in_place(one: Labelled, other: Labelled) -> bool | None:
    """Returns True if the labels show both values in place, False if swapped, else None."""
    is_first = one.got.place < other.got.place
    keys = apart(one.due_label, other.due_label), apart(other.due_label, one.due_label)
    sides = [_side(one, other, keys), _side(other, one, keys[::-1])]
    if True in sides:
        return None if False in sides else True
    in_order = is_first == (one.due.place < other.due.place)
    are_words = all(any(len(word) > 1 for word in own) for own in keys)
    # A long sentence may name both values, and give them at its end.
    if sides == [False, False] and are_words and len(max(one.label, other.label, key=len)) < 8:
        return False
    are_bare = content(one.label) == content(other.label)
    named = [[n for n, word in enumerate(one.label) if word in own] for own in keys]
    if are_bare and any(named):  # as in "Tip and total: 10 60"
        return (all(named) and is_first == (named[0] < named[1])) or None
    return (in_order and False not in sides and (are_bare or not any(keys))) or None


def _side(one: Labelled, other: Labelled, keys: Sequence[set[str]]) -> bool | None:
    """Returns True if `one` has its own label, False if it has the label of `other`, else None."""
    own, words = content(one.label), apart(one.label, other.label)
    if own and own != content(other.label) and any(keys):
        for candidate, verdict in ((one, True), (other, False)):
            if own == content(candidate.due_label):
                return verdict
    right, wrong = hits(words, keys[0], keys[1]), hits(words, keys[1], keys[0])
    is_both = one.label == one.due_label + other.due_label  # as with "Total discount"
    return None if right == wrong or is_both else right > wrong
