"""Tells which of the student's values is which, by the words of the solution's labels."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Line, Token
from ..screens.moments import Moment
from ..screens.words import apart, content
from .due import Value, in_a_table, spelling
from .labels import Labelled, hits, lines_above, shares_a_word

_HINT = "Is each value beside its own label?"


def swap_faults(
    at: Mapping[Moment, Sequence[Labelled]], outcomes: set[tuple[str, ...]]
) -> Iterator[Fault]:
    """Yields faults for swapped or unclear labels. Lines in `outcomes` are judged elsewhere."""
    unknown: dict[Value, tuple[Moment, Labelled]] = {}
    judged: dict[object, bool | None] = {}
    for moment, shown in at.items():
        for one, other in itertools.combinations(shown, 2):
            first, second = one.value, other.value
            are_equal = spelling(first.due[moment]) == spelling(second.due[moment])
            if are_equal or one.got is other.got or first.sort[:2] != second.sort[:2]:
                continue
            key = first, second, one.label, other.label, _comes_first(one.got, other.got)
            if key not in judged:
                judged[key] = _are_in_place(one, other)
            if judged[key] is False:
                got, due = quoted(one.got.line), quoted(one.due.line)
                text = f"Your program shows {got}, but {one.got.text} belongs as in {due}."
                seen = ["swapped", first.name, second.name]
                yield fault_at(
                    moment, text, seen, one.got, one.due.line, lost_on=first.line, hint=_HINT
                )
            elif (
                not judged[key]
                and first.sort == second.sort
                and not (first.is_optional or second.is_optional)
            ):
                unknown.setdefault(first, (moment, one))
                unknown.setdefault(second, (moment, other))
    wordings = {one.due.line.shape for own in at.values() for one in own} - outcomes
    for moment, one in ((moment, one) for moment, own in at.items() for one in own):
        # Such as "Amount due: 5" at the step where the solution says "Change: 5".
        shape, keys = one.got.line.shape, content(one.due_label)
        if (
            shape in wordings - {one.due.line.shape}
            and content(shape) - {"_"}
            and keys
            and not shares_a_word(one.due_label, one.label)
        ):
            unknown.setdefault(one.value, (moment, one))
    if unknown:
        yield _question(list(unknown.values()))


def _question(unknown: Sequence[tuple[Moment, Labelled]]) -> Fault:
    """Returns the question about unclear labels, keyed by each value's wording and position."""
    rows, key = sorted({one.got.line.row for _, one in unknown}), []
    for _, one in unknown:
        line = one.got.line
        before = sum(token.is_value for token in line.tokens[: line.tokens.index(one.got)])
        key.append([one.value.name, one.label, line.shape, rows.index(line.row), before])
    columns = [(one.value.name_at(m), in_a_table(one.match.tokens)) for m, one in unknown]
    moment, first = unknown[0]
    text = "We cannot tell from your labels which value is which."
    asked = question(Topic.LABELS, key, columns)
    return fault_at(moment, text, None, first.got, first.due.line, question=asked)


def _are_in_place(one: Labelled, other: Labelled) -> bool | None:
    """Returns True if the labels show both values in place, False if swapped, else None."""
    is_first = _comes_first(one.got, other.got)
    in_order = is_first == _comes_first(one.due, other.due)
    keys = apart(one.due_label, other.due_label), apart(other.due_label, one.due_label)
    sides = [_side(one, other, keys), _side(other, one, keys[::-1])]
    if naming := _naming_line(one, other, keys):
        line, is_named_first = naming
        # A sentence may name them in any order, as in "The paint for a wall of 8 m² is 4 litres".
        if is_named_first == is_first or line is not one.got.line:
            return is_named_first == is_first
        sides = [None if side else side for side in sides]
        in_order = False
    if True in sides:
        return None if False in sides else True
    are_words = all(any(len(word) > 1 for word in own) for own in keys)
    if (sides == [False, False] and are_words) or (not in_order and _have_the_pattern(one, other)):
        return False
    has_heading = not content(one.label) and any(
        content(ln.shape) for ln in lines_above(one.got.line)
    )
    are_bare = content(one.label) == content(other.label) and not has_heading
    return True if in_order and False not in sides and (are_bare or not any(keys)) else None


def _side(one: Labelled, other: Labelled, keys: Sequence[set[str]]) -> bool | None:
    """Returns True if `one` has its own label, False if it has the label of `other`, else None."""
    own, words = content(one.label), apart(one.label, other.label)
    if own and own != content(other.label) and any(keys):
        for candidate, verdict in ((one, True), (other, False)):
            if own == content(candidate.due_label):
                return verdict
    right, wrong = hits(words, keys[0], keys[1]), hits(words, keys[1], keys[0])
    return None if right == wrong else right > wrong


def _naming_line(
    one: Labelled, other: Labelled, keys: Sequence[set[str]]
) -> tuple[Line, bool] | None:
    """Returns the line or heading that names two values of one line, and whether `one` is first."""
    if one.got.line is not other.got.line or one.got.line.shape == one.due.line.shape:
        return None
    for line in (one.got.line, *lines_above(one.got.line)):
        first, second = ([n for n, word in enumerate(line.shape) if word in own] for own in keys)
        if first and second:
            is_clear = max(first) < min(second) or max(second) < min(first)
            return (line, first < second) if is_clear else None
    return None


def _have_the_pattern(one: Labelled, other: Labelled) -> bool:
    """Returns whether both stand in the solution's pattern of signs, as in 1636-09-08 or 2:05."""
    if one.due.line is not other.due.line or one.got.line is not other.got.line:
        return False
    due, got = ([t.gap for t in own.line.tokens if t.is_value][1:] for own in (one.due, one.got))
    return got == due and all(gap in ("-", ":", "/") for gap in due)


def _comes_first(one: Token, other: Token) -> bool:
    if one.line is other.line:
        return one.line.tokens.index(one) < one.line.tokens.index(other)
    return one.line.row < other.line.row
