"""Finds signs that a value which fits no slot is on the screen all the same, in another form."""

import itertools
import re
from collections import Counter, defaultdict
from decimal import Decimal
from functools import cached_property

from ..screens.lines import Kind, Token, tokens_in, values_of
from ..screens.moments import Moment, is_number
from ..screens.units import may_be_converted
from ..screens.words import has_denial
from .figures import has_the_same_gaps
from .finding import Findings
from .value import Value

_AMOUNTS_AND_SPACES = re.compile(r"-?[$€£¥₹]?[0-9][0-9.,]*|[\s$€£¥₹:.]")


class OtherForms:
    """Looks for one value in other forms. Each that it finds turns a failure into a question."""

    def __init__(self, found: Findings, value: Value) -> None:
        self._found, self._value = found, value

    def are_found_at(self, moment: Moment) -> bool:
        """Returns whether the value is there in one of the forms that leave little to chance."""
        if self._value.kinds == {Kind.BAR}:
            return bool(has_the_same_gaps(self._found.screens[moment], self._value.screens[moment]))
        if self._value.is_list:
            rules = self._has_named_rows, self._has_the_due_lines, self._ends_with_a_worded_zero
            return any(rule(moment) for rule in rules)
        is_reworded = self._has_its_sign_in_words(moment) or self._is_split_at_the_point(moment)
        return is_reworded or self._names_the_same_answer or self._is_the_other_of_two

    def spare_numbers(self, moment: Moment) -> list[Token]:
        """Returns the student's results that stand for no due value, if a single number is due."""
        found, value = self._found, self._value
        if value.is_list or value.kinds != {Kind.NUMBER}:
            return []
        shown = (token for s in found.at[moment] if s.is_result for token in s.tokens[moment])
        return [token for token in shown if token.kind is Kind.NUMBER and token not in found.used]

    def _has_its_sign_in_words(self, moment: Moment) -> bool:
        """Returns whether the number is there with its sign in the wording: "5 below zero".

        Its line must differ from the solution's, and from those in which the sign is right. Or its
        minus stands in quotes, as on a receipt.
        """
        due, right = self._value.due[moment][0], self._wordings_with_right_sign
        may_differ = bool(right) or self._is_conditional
        return any(
            token.is_joined or (may_differ and _wording_of(token) not in {_wording_of(due), *right})
            for token in self.spare_numbers(moment)
            if self._value.precision.agree(-Decimal(token.value), due.value)
        )

    @cached_property
    def _wordings_with_right_sign(self) -> set[str]:
        shown = (match.tokens[0] for match in self._found.matches[self._value].values())
        return {_wording_of(token) for token in shown if token.value != 0}

    @cached_property
    def _is_conditional(self) -> bool:
        return {m.run for m in self._value.due} != {m.run for m in self._found.screens}

    def _is_split_at_the_point(self, moment: Moment) -> bool:
        """Returns whether an amount is there as its whole part and the rest in a smaller unit.

        That is so in "3 dollars and 75 cents", and in "506 days and 22 hours".
        """
        due = Decimal(self._value.due[moment][0].value) if self.spare_numbers(moment) else 0
        for whole, rest in itertools.pairwise(self.spare_numbers(moment)):
            if (whole.text + rest.text).isdecimal() and whole.value == int(due) != due:
                is_in_cents = Decimal(f"{whole.text}.{rest.text:0>2}") == due
                if is_in_cents or may_be_converted(rest, whole):
                    return True
        return False

    @cached_property
    def _names_the_same_answer(self) -> bool:
        """Returns whether one program always shows an answer, and the other its place among them.

        "Buy product 2" and "Buy the one for $9" both name the second of three prices.
        """
        found, due = self._found, self._value.due

        def names_it(moment: Moment, right: Token) -> bool:
            slots = (s for s in found.at[moment] if not (s.is_echo or s.first.line.is_prompt))
            shown = (t for slot in slots for t in slot.tokens[moment] if t not in found.used)
            own = [token for token in shown if token.line.shape != right.line.shape]
            return any(
                _is_place_of(t, right, moment) or _is_place_of(right, t, moment) for t in own
            )

        return len(due) > 1 and all(names_it(moment, tokens[0]) for moment, tokens in due.items())

    @cached_property
    def _is_the_other_of_two(self) -> bool:
        """Returns whether its line only puts both answers in order, as "9 is more than 3" does.

        It is then enough to show one of them, or to tell their order without either. A program
        that has all the line's words, as in "Max 9, min 0", has meant to show both.
        """
        found, value = self._found, self._value
        pair = [one for one in value.columns if one.slot.is_picked and not one.is_list]
        labels = {token.value for token in value.slot.first.line.tokens if token.is_fixed_word}
        if len(pair) != 2 or value not in pair:
            return False
        for moment in value.due:
            both = Counter((one.due[moment][0].value,) for one in pair)
            alike = (a for a in moment.typed if is_number(a) == (Kind.NUMBER in value.kinds))
            shown = {(token.value,) for token in tokens_in(found.screens[moment])}
            has_one = any(moment in found.matches[one] for one in pair)
            has_labels = labels and all((word,) in shown for word in labels)
            if Counter(alike) != both or has_labels or not (has_one or shown.isdisjoint(both)):
                return False
        return True

    def _has_named_rows(self, moment: Moment) -> bool:
        """Returns whether each row of a grid is there in order, after one number that names it."""
        by_line = itertools.groupby(self._value.due[moment], key=lambda token: token.line)
        rows = [values_of(row) for _, row in by_line]
        lines = self._found.screens[moment]
        shown = (values_of(token for token in line.tokens if token.is_value)[1:] for line in lines)
        return min(len(rows), len(rows[0])) > 1 and all(row in shown for row in rows)

    def _has_the_due_lines(self, moment: Moment) -> bool:
        """Returns whether one print of the student's makes just the solution's lines of a list.

        If the list is the same in every run, that may be at any step.
        """
        screens, tokens = self._found.screens, self._value.due[moment]
        due = [values_of(line.tokens) for line in dict.fromkeys(token.line for token in tokens)]
        is_constant = not moment.index and moment in self._value.foreseeable
        prints = defaultdict(list)
        for step in [m for m in screens if m.run == moment.run] if is_constant else [moment]:
            for line in screens[step]:
                prints[step, line.tokens[0].site].append(values_of(line.tokens))
        return len(due) > 1 and due in prints.values()

    def _ends_with_a_worded_zero(self, moment: Moment) -> bool:
        """Returns whether the lists differ in a last 0, for which the shorter has "no more"."""
        found, due = self._found, values_of(self._value.due[moment])
        says_none, due_says_none = (
            has_denial([token.word for token in tokens_in(screens[moment][-2:])])
            for screens in (found.screens, self._value.screens)
        )
        if says_none == due_says_none:
            return False
        slots = (slot for slot in (*found.at[moment], *found.slots.broad) if moment in slot.tokens)
        lists = [values_of(t for t in s.tokens[moment] if t.kind is Kind.NUMBER) for s in slots]
        return any([*own, 0] == due for own in lists) if says_none else [*due, 0] in lists

    def has_other_items(self, moment: Moment) -> bool:
        """Returns whether a list like FizzBuzz may be there in other words, or with all numbers."""
        screens = self._found.screens
        used = {t.value for own in screens.values() for t in tokens_in(own) if t.is_item}
        items = [token.value for token in tokens_in(screens[moment]) if token.is_item]
        wanted = [t.value for t in self._value.due[moment] if t.is_item and t.value in used]
        own, due = (
            [token.value for token in tokens_in(lines) if token.value in self._value.items]
            for lines in (screens[moment], self._value.screens[moment])
        )
        return len(used) < 2 or items == wanted or own == due

    def is_joined_or_split(self, moment: Moment) -> bool:
        """Returns whether a text is there, but joined to other words or spread over the steps."""
        value, screens = self._value, self._found.screens
        due, words = values_of(value.due[moment]), {t.text for t in value.slot.all_tokens}
        steps = [lines for m, lines in screens.items() if m.run == moment.run]
        said = [[t.value for t in tokens_in(lines) if t.text in words] for lines in steps]
        if due not in said and due == [word for step in said for word in step]:
            return True
        joined = (str(token.value) for token in tokens_in(screens[moment]) if token.is_joined)
        if value.slot.is_echo and any(word.startswith(str(due[-1])) for word in joined):
            return True  # as "jams" for a typed "jam"
        row = [token for token in value.due[moment][0].line.tokens if token.is_value]
        whole = max(due, values_of(row), key=len)
        lines = [line.tokens for line in screens[moment]]
        lines = [tokens for tokens in lines if whole != due or any(t.is_joined for t in tokens)]
        return any("".join(map(str, whole)) in "".join(map(str, values_of(ln))) for ln in lines)


def _wording_of(number: Token) -> str:
    """Returns the words and signs of the number's line, without its amounts."""
    return _AMOUNTS_AND_SPACES.sub("", number.line.text.casefold())


def _is_place_of(place: Token, answer: Token, moment: Moment) -> bool:
    places = [n for n, typed in enumerate(moment.typed, 1) if typed == (answer.value,)]
    return place.value in places and answer.value != place.value
