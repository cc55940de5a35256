"""Finds the solution's values: what it works out, or picks from what was typed."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from ....text import shorten
from ...running.questions import cell
from ..screens.lines import Kind, Line, Token
from ..screens.moments import Moment, Screens
from ..screens.numbers import decimals
from ..screens.precision import Precision
from ..screens.slots import Slot


@dataclass(eq=False)
class Value:
    """Holds one slot of the solution's, which the student's program must show too.

    A program that lacks an `is_optional` value may still be right. `columns` are all the values of
    the same print, including this value.
    """

    slot: Slot
    precision: Precision
    is_optional: bool = False
    columns: Sequence["Value"] = ()
    # For a list, the bare numbers that stand just before it and just after it.
    neighbours: dict[Moment, tuple[list[Token], list[Token]]] = field(default_factory=dict)

    @property
    def due(self) -> dict[Moment, list[Token]]:
        return self.slot.tokens

    @cached_property
    def kinds(self) -> set[Kind]:
        return {token.kind for tokens in self.due.values() for token in tokens}

    @cached_property
    def is_list(self) -> bool:
        return any(len(tokens) > 1 for tokens in self.due.values())

    @cached_property
    def is_picked(self) -> bool:
        """Returns whether the value is always something typed, as the largest of three is."""
        return all(
            {token.value for token in own} <= set(itertools.chain(*moment.typed))
            for moment, own in self.due.items()
        )

    @cached_property
    def has_items(self) -> bool:
        return any(token.is_item for tokens in self.due.values() for token in tokens)

    @cached_property
    def sort(self) -> tuple[Kind, bool, bool]:
        """Returns the value's sort. Only values of one sort can be mistaken for each other."""
        return sort_of(self.slot)

    @cached_property
    def example(self) -> Moment:
        """Returns the best moment to quote: with the most decimals, and if possible not 0."""

        def merit(moment: Moment) -> tuple[int, bool]:
            first = self.due[moment][0].value
            return decimals(first.normalize()) if isinstance(first, Decimal) else 0, first != 0

        return max(self.due, key=merit)

    @cached_property
    def line(self) -> str:
        """Returns the solution's line by which the instructor knows the value."""
        return shorten(cell(self.due[self.example][0].line.text), 70)

    @cached_property
    def name(self) -> str:
        return self.name_at(self.example)

    def name_at(self, moment: Moment) -> str:
        return in_a_table(self.due[moment])

    @cached_property
    def goes_step_by_step(self) -> bool:
        """Returns whether a loop prints the items in an order that is part of the answer.

        That holds for a Collatz sequence or a countdown, but not for typed or merely sorted items.
        """
        if not any(len(fields) > 1 for fields in self.slot.fields.values()):
            return False
        if any(Kind.WORD in column.kinds for column in self.columns):
            return self.has_items
        if Kind.BAR in self.kinds or any(column.slot.is_counter for column in self.columns):
            return True
        lists = [[Decimal(token.value) for token in own] for own in self.due.values()]
        steps = [{b - a for a, b in itertools.pairwise(own)} for own in lists]
        is_sorted = all(own in (sorted(own), sorted(own, reverse=True)) for own in lists)
        return not self.is_picked and (not is_sorted or max(map(len, steps)) == 1)

    @cached_property
    def unchanged(self) -> set[Moment]:
        """Holds the moments at which the solution shows what it showed at the step before."""
        return {
            now
            for (before, was), (now, tokens) in itertools.pairwise(self.due.items())
            if (before.run, before.index + 1) == (now.run, now.index)
            and spelling(was) == spelling(tokens)
        }

    def is_constant_at(self, moment: Moment) -> bool:
        """Returns whether several runs show the value at this step, and all show the same."""
        return moment.index in self._constant_steps

    @cached_property
    def _constant_steps(self) -> set[int]:
        shown = Counter((m.index, spelling(own)) for m, own in self.due.items())
        ways = Counter(index for index, _ in shown)
        return {index for (index, _), runs in shown.items() if runs > 1 and ways[index] == 1}


def sort_of(slot: Slot) -> tuple[Kind, bool, bool]:
    """Returns the slot's kind, whether it is a list, and whether it ever has a fraction."""
    numbers = (token.value for token in slot.all_tokens if isinstance(token.value, Decimal))
    is_amount = any(number != number.to_integral_value() for number in numbers)
    is_amount |= slot.first.gap.rstrip().endswith(tuple("$€£¥₹"))
    return slot.first.kind, any(len(own) > 1 for own in slot.tokens.values()), is_amount


def find_values(slots: Sequence[Slot], screens: Screens, precision: Precision) -> list[Value]:
    values = list(_values(slots, screens, precision))
    rows: dict[object, list[Value]] = {}
    for value in values:
        value.columns = rows.setdefault(value.slot.row, [])
        rows[value.slot.row].append(value)
    for value in values:
        is_row_number = value.is_list and value.slot.is_counter and len(value.columns) > 1
        value.is_optional |= is_row_number
        if value.is_list:
            value.neighbours = {m: _neighbours(own, screens[m]) for m, own in value.due.items()}
    if all(value.is_optional for value in values):
        for value in values:
            value.is_optional = not value.is_list and value.slot.is_counter
    return values


def _values(slots: Sequence[Slot], screens: Screens, precision: Precision) -> Iterator[Value]:
    prompts = {
        (m.run, m.index + 1): own[-1] for m, own in screens.items() if own and own[-1].is_prompt
    }
    for slot in (slot for slot in slots if slot.first.is_value):
        tokens = slot.all_tokens
        counts_rounds = slot.is_counter and all(m.then is not None for m in slot.tokens)
        counts_rounds &= all(len(own) == 1 for own in slot.tokens.values())
        if counts_rounds and all(own[0].line is screens[m][-1] for m, own in slot.tokens.items()):
            continue
        is_plain_echo = slot.is_echo and not (is_reworked(slot) or _ends_a_list(slot))
        if is_plain_echo or _repeats_the_question(slot, prompts):
            continue
        is_board = any(
            len(one) > 1 and all(t.is_item and len(t.text) == 1 for t in one)
            for own in slot.fields.values()
            for one in own
        )
        is_optional = counts_rounds or is_board or slot.is_echo or _repeats_the_inputs(slot)
        is_optional |= all(t.value in m.drawn for m, own in slot.tokens.items() for t in own)
        yield Value(slot, precision.of(token.value for token in tokens), is_optional)


def _neighbours(items: Sequence[Token], lines: Sequence[Line]) -> tuple[list[Token], list[Token]]:
    tokens = [token for line in lines for token in line.tokens]
    start, end = tokens.index(items[0]), tokens.index(items[-1]) + 1

    def is_bare(token: Token) -> bool:
        return token.kind is Kind.NUMBER and (
            token.line in (items[0].line, items[-1].line) or len(token.line.tokens) == 1
        )

    before = list(itertools.takewhile(is_bare, reversed(tokens[max(start - 2, 0) : start])))
    return before[::-1], list(itertools.takewhile(is_bare, tokens[end : end + 1]))


def _ends_a_list(slot: Slot) -> bool:
    """Returns whether it is the last item of typed ones, as in "red, green and blue"."""
    for moment, (token, *_) in slot.tokens.items():
        before = [t for t in token.line.tokens[: token.line.tokens.index(token)] if t.is_value]
        if (
            len(before) > 1
            and moment.has_in_a_row([*before, token])
            and before[0].hole == before[-1].hole
        ):
            return True
    return False


def _repeats_the_question(slot: Slot, prompts: Mapping[tuple[int, int], Line]) -> bool:
    """Returns whether the slot repeats a value of the last prompt, as the 3 in "3 + 8 = 11"."""
    if slot.first.line.is_prompt or not all((m.run, m.index) in prompts for m in slot.tokens):
        return False
    return all(
        {token.value for token in own}
        <= {t.value for t in prompts[m.run, m.index].tokens if t.is_value}
        for m, own in slot.tokens.items()
    )


def is_reworked(slot: Slot) -> bool:
    """Returns whether the slot shows typed words with changed capitals, accents or signs."""
    return any(
        any(token.kind is Kind.WORD for token in one) and not as_typed(one, moment)
        for moment, fields in slot.fields.items()
        for one in fields
    )


def as_typed(tokens: Sequence[Token], moment: Moment) -> bool:
    text = spelling(tokens)
    return any(text in " ".join(typed.split()) for typed in moment.texts[: moment.given])


def spelling(tokens: Sequence[Token]) -> str:
    """Returns the text of the tokens, with what stands between them."""
    return " ".join((tokens[0].text + "".join(t.gap + t.text for t in tokens[1:])).split())


def _repeats_the_inputs(slot: Slot) -> bool:
    """Returns whether the slot lists the inputs as typed, or always the same typed number."""
    positions: set[object] | None = None
    for moment, own in slot.tokens.items():
        shown, typed = [token.value for token in own], [*itertools.chain(*moment.typed)]
        starts = (at for at in range(min(len(typed), 12)) if typed[at : at + len(shown)] == shown)
        is_number = len(shown) == 1 and own[0].kind is Kind.NUMBER
        found: set[object] = {
            at for at in starts if is_number or at + len(shown) + 1 >= len(typed) > at + 1
        }
        positions = found if positions is None else positions & found
    is_word = all(len(own) == 1 for own in slot.tokens.values()) and slot.first.kind is Kind.WORD
    return bool(positions) and not is_word and slot.first.kind is not Kind.BAR


def in_a_table(tokens: Sequence[Token]) -> str:
    """Returns a value as a question's table shows it: a list's items, or else its line."""
    line = tokens[0].line
    if tokens[-1].line is not line:
        return in_a_sentence(tokens).strip('"')
    is_alone = all(token in tokens for token in line.tokens[:40] if token.is_value)
    return cell(line.text if is_alone or len(tokens) > 1 else f"{tokens[0].text} in {line.text}")


def in_a_sentence(tokens: Sequence[Token], start: int = 0) -> str:
    """Returns a value as feedback quotes it, from the item `start` on."""
    if len(tokens) == 1 and tokens[0].kind is Kind.NUMBER:
        return shorten(tokens[0].text, 60)
    separator = " / " if tokens[0].kind is Kind.BAR else " "
    text = separator.join(token.text or "(none)" for token in tokens[start : start + 40])
    return f'"{"... " if start else ""}{shorten(text, 60)}"'


def shown_places(tokens: Sequence[Token]) -> int:
    return max((decimals(t.value) for t in tokens if isinstance(t.value, Decimal)), default=0)
