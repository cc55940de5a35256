"""Finds signs that a value which fits no slot is on the screen all the same, in another form.

Each of them turns a failure into a question.
"""

import itertools
import re
from collections import defaultdict
from decimal import Decimal

from ..screens.lines import Kind, Token, tokens_in, values_of
from ..screens.moments import Moment
from .due import Value
from .finding import Findings

_AMOUNTS_AND_SPACES = re.compile(r"-?[$€£¥₹]?[0-9][0-9.,]*|[\s$€£¥₹:.]")


def _has_its_sign_in_words(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether the number is there with its sign in the wording: "5 below zero".

    Its line must differ from the solution's, and from those in which the sign is right.
    """

    def wording(number: Token) -> str:
        return _AMOUNTS_AND_SPACES.sub("", number.line.text.casefold())

    due = value.due[moment][0]
    right = [match.tokens[0] for match in found.matches[value].values() if match.tokens[0].value]
    is_conditional = {m.run for m in value.due} != {m.run for m in found.screens}
    return any(
        token.is_joined  # Its minus stands in quotes, as on a receipt.
        or ((is_conditional or right) and wording(token) not in map(wording, [due, *right]))
        for token in spare_numbers(found, value, moment)
        if value.precision.agree(-Decimal(token.value), due.value)
    )


def _is_split_at_the_point(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether an amount is there as two whole numbers: "3 dollars and 75 cents"."""
    pairs = itertools.pairwise(token.text for token in spare_numbers(found, value, moment))
    amounts = (f"{whole}.{cents:0>2}" for whole, cents in pairs if (whole + cents).isdecimal())
    return any(Decimal(amount) == value.due[moment][0].value for amount in amounts)


def _has_named_rows(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether each row of a grid is there in order, after one number that names it."""
    by_line = itertools.groupby(value.due[moment], key=lambda token: token.line)
    rows = [values_of(row) for _, row in by_line]
    shown = (values_of(t for t in line.tokens if t.is_value)[1:] for line in found.screens[moment])
    return min(len(rows), len(rows[0])) > 1 and all(row in shown for row in rows)


def _names_the_same_answer(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether one program always shows an answer, and the other its place among them.

    "Buy product 2" and "Buy the one for $9" both name the second of three prices.
    """

    def is_place_of(place: Token, answer: Token, at: Moment) -> bool:
        places = [n for n, typed in enumerate(at.typed, 1) if typed == (answer.value,)]
        return place.value in places and answer.value != place.value

    def names_it(at: Moment, due: Token) -> bool:
        shown = (t for line in found.screens[at] if not line.is_prompt for t in line.tokens)
        own = [t for t in shown if t.line.shape != due.line.shape and t not in found.used]
        return any(
            is_place_of(t, due, at) or is_place_of(due, t, at) for t in own if t not in echoes
        )

    echoes = {t for slot in found.slots.precise if slot.is_echo for t in slot.all_tokens}
    is_single = not value.is_list and len(value.due) > 1
    return is_single and all(names_it(at, tokens[0]) for at, tokens in value.due.items())


def _has_the_due_lines(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether one print of the student's makes just the solution's lines of a list.

    If the list is the same in every run, that may be at any step.
    """
    due = [values_of(line.tokens) for line in dict.fromkeys(t.line for t in value.due[moment])]
    is_constant = moment in value.foreseeable
    prints = defaultdict(list)
    for own, lines in found.screens.items():
        for line in lines if own is moment or (is_constant and own.run == moment.run) else ():
            prints[own, line.tokens[0].site].append(values_of(line.tokens))
    return len(due) > 1 and due in prints.values()


OTHER_FORMS = (
    _has_its_sign_in_words,
    _is_split_at_the_point,
    _has_named_rows,
    _names_the_same_answer,
    _has_the_due_lines,
)


def spare_numbers(found: Findings, value: Value, moment: Moment) -> list[Token]:
    """Returns the student's results that stand for no due value, if `value` is a single number."""
    if value.is_list or value.kinds != {Kind.NUMBER}:
        return []
    shown = (token for slot in found.at[moment] if slot.is_result for token in slot.tokens[moment])
    return [token for token in shown if token.kind is Kind.NUMBER and token not in found.used]


def has_other_items(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether a list like FizzBuzz may be there in other words, or with all numbers."""
    used = {t.value for own in found.screens.values() for t in tokens_in(own) if t.is_item}
    items = [token.value for token in tokens_in(found.screens[moment]) if token.is_item]
    wanted = [t.value for t in value.due[moment] if t.is_item and t.value in used]
    return len(used) < 2 or items == wanted


def is_joined_or_split(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether a text is there, but joined to other words or spread over the steps."""
    due, words = values_of(value.due[moment]), {t.text for t in value.slot.all_tokens}
    steps = [lines for m, lines in found.screens.items() if m.run == moment.run]
    said = [[t.value for t in tokens_in(lines) if t.text in words] for lines in steps]
    if due not in said and due == [word for step in said for word in step]:
        return True
    row = [token for token in value.due[moment][0].line.tokens if token.is_value]
    whole = max(due, values_of(row), key=len)
    lines = [line.tokens for line in found.screens[moment]]
    lines = [tokens for tokens in lines if whole != due or any(t.is_joined for t in tokens)]
    return any("".join(map(str, whole)) in "".join(map(str, values_of(ln))) for ln in lines)
