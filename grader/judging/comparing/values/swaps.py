"""Tells which of the student's values is which, by the words of the solution's labels."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Token, spelling
from ..screens.moments import Moment
from ..screens.words import content_words, has_denial, telling_words, words_beyond
from .labels import Labelled, count_keys, shares_a_word
from .value import Value, in_a_table

_HINT = "Is each value beside its own label?"
_LONG_LABEL = 8  # words
_LONG_LINE = 40  # tokens


def swap_faults(at: Mapping[Moment, Sequence[Labelled]]) -> Iterator[Fault]:
    """Fails values under each other's labels, and asks where the labels do not tell them apart."""
    unknown: dict[Value, Labelled] = {}
    wordings = {one.due.line.shape for own in at.values() for one in own}
    for shown in at.values():
        for one, other in filter(_could_be_swapped, itertools.combinations(shown, 2)):
            are_in_place = _are_in_place(one, other)
            if are_in_place is None and one.due_label == other.due_label:
                are_in_place = _are_in_place(*map(_labelled_by_its_line, (one, other))) or None
            first, second = one.value, other.value
            if first.slot.first.kind is not second.slot.first.kind:
                # A name is never taken for an amount, but "120 wins with $Ann" is still false.
                is_unclear = are_in_place is False or _has_currency_moved(one, other)
            elif are_in_place is False:
                yield _swap_fault(one, other)
                continue
            else:
                # Two dice may be left out, but "You" and "Computer" must not change places.
                names = [telling_words(own.due_label) for own in (one, other)]
                are_named = all(names) and names[0] != names[1]
                are_dealt = are_named and first.slot.is_drawn and second.slot.is_drawn
                are_needed = are_dealt or not (first.is_optional or second.is_optional)
                is_unclear = not are_in_place and are_needed and first.slot.sort == second.slot.sort
            if is_unclear:
                unknown = {first: one, second: other} | unknown
        for one in shown:
            # The student may say "Amount due: 5" at the step where the solution says "Change: 5".
            own, meant = one.got.line.shape, one.due.line.shape
            if own in wordings and words_beyond(own, meant) and words_beyond(meant, own):
                unknown.setdefault(one.value, one)
    if unknown:
        yield _labels_question(sorted(unknown.values(), key=lambda one: one.due.place))


def _could_be_swapped(pair: tuple[Labelled, Labelled]) -> bool:
    texts = {spelling(one.value.due[one.moment]) for one in pair}
    return len(texts) == 2 and pair[0].value.is_list == pair[1].value.is_list


def _labelled_by_its_line(one: Labelled) -> Labelled:
    """Returns the value with whole lines for labels, as for 2 in "Largest: 9, at position 2"."""
    due, own = (tuple(w for w in token.line.shape if w != "_") for token in (one.due, one.got))
    return replace(one, due_label=due, label=own)


def _has_currency_moved(one: Labelled, other: Labelled) -> bool:
    due = one.due.has_currency, other.due.has_currency
    return due[0] != due[1] and due == (other.got.has_currency, one.got.has_currency)


def _swap_fault(one: Labelled, other: Labelled) -> Fault:
    got, due = one.got, one.due.line
    text = f"Your program shows {quoted(got.line)}, but {got.text} belongs as in {quoted(due)}."
    seen = ["swapped", one.value.name, other.value.name]
    return fault_at(one.moment, text, seen, got, due, lost_on=one.value.line, hint=_HINT)


def _labels_question(unknown: Sequence[Labelled]) -> Fault:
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
    in_order = is_first == (one.due.place < other.due.place)
    if _have_the_due_words_between(one, other):
        return in_order or None
    if _are_denied_the_wrong_way(one, other):
        # Further words may turn the meaning again, as "with no remainder" does.
        return None if words_beyond(one.label, one.due_label) else False
    keys = (
        words_beyond(one.due_label, other.due_label),
        words_beyond(other.due_label, one.due_label),
    )
    sides = [_has_own_label(one, other, keys), _has_own_label(other, one, keys[::-1])]
    if True in sides:
        return None if False in sides else True
    are_words = all(any(len(word) > 1 for word in own) for own in keys)
    # Further words may turn a label's meaning, as in "Total of items" and "Subtotal plus tax".
    unshared = words_beyond(one.label, other.label), words_beyond(other.label, one.label)
    due_words = one.due_label + other.due_label
    has_only_keys = any(count_keys(own, due_words) == len(own) for own in unshared)
    # A long sentence may name both values, and give them at its end.
    is_short = len(max(one.label, other.label, key=len)) < _LONG_LABEL
    if sides == [False, False] and are_words and has_only_keys and is_short:
        return False
    are_bare = content_words(one.label) == content_words(other.label)
    named = [[n for n, word in enumerate(one.label) if word in own] for own in keys]
    if are_bare and any(named):  # as in "Tip and total: 10 60"
        return (all(named) and is_first == (named[0] < named[1])) or None
    return (in_order and False not in sides and (are_bare or not any(keys))) or None


def _are_denied_the_wrong_way(one: Labelled, other: Labelled) -> bool:
    """Returns whether both pairs of labels differ only in a "not", but not at the same value."""
    due, own = (one.due_label, other.due_label), (one.label, other.label)
    are_alike = all(content_words(first) == content_words(second) for first, second in (due, own))
    denials = [has_denial(label) for label in (*due, *own)]
    is_turned = denials in ([True, False, False, True], [False, True, True, False])
    return are_alike and is_turned and shares_a_word(one.due_label, one.label)


def _have_the_due_words_between(one: Labelled, other: Labelled) -> bool:
    """Returns whether two values of one line have just the solution's telling words between them.

    That is so for "In 10 years, you are 25" and "After 10 years you will be 25". The first must be
    the same in every run, so that it only names the row.
    """

    def between(*pair: Token) -> list[str]:
        first, last = sorted(pair, key=lambda token: token.column)
        tokens = first.line.tokens[:_LONG_LINE] if first.line is last.line else []
        words = (token.word for token in tokens if first.column < token.column < last.column)
        return [word for word in words if content_words([word])]

    due = between(one.due, other.due)
    return bool(due) and between(one.got, other.got) == due and not one.value.slot.varies


def _has_own_label(one: Labelled, other: Labelled, keys: Sequence[set[str]]) -> bool | None:
    """Returns True if `one` has its own label, False if it has the label of `other`, else None."""
    own, words = content_words(one.label), words_beyond(one.label, other.label)
    if own and own != content_words(other.label) and any(keys):
        for candidate, verdict in ((one, True), (other, False)):
            if own == content_words(candidate.due_label):
                return verdict
    right, wrong = count_keys(words, keys[0], keys[1]), count_keys(words, keys[1], keys[0])
    is_both = one.label == one.due_label + other.due_label  # as with "Total discount"
    return None if right == wrong or is_both else right > wrong
