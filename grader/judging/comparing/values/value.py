"""Defines a value: one thing that the solution works out, at each moment that it is shown."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ....text import shorten
from ...running.questions import cell
from ..screens.lines import Kind, Line, Token, spelling, tokens_in, values_of
from ..screens.moments import Moment, Screens, is_number
from ..screens.numbers import decimals
from ..screens.precision import Precision
from ..screens.slots import Slot
from ..screens.words import has_denial, speaks_of_an_error

_WORKING = re.compile(r"[-+*/x\u00d7\d.() ]*=")  # what follows a term on the left of an equation


@dataclass(eq=False)
class Value:
    """Holds one slot of the solution's `screens`, which the student's program must show too.

    A program that lacks an `is_optional` value may still be right. `columns` are all the values of
    the same print, including this value.
    """

    slot: Slot
    screens: Screens
    precision: Precision
    is_optional: bool
    columns: Sequence["Value"]

    @property
    def due(self) -> dict[Moment, list[Token]]:
        return self.slot.tokens

    @cached_property
    def kinds(self) -> set[Kind]:
        return {token.kind for token in self.slot.all_tokens}

    @property
    def is_list(self) -> bool:
        return self.slot.is_list

    def could_be_on(self, line: Line) -> bool:
        return not line.is_prompt and any(token.kind in self.kinds for token in line.tokens)

    @cached_property
    def items(self) -> set[Decimal | str]:
        """Holds the words that stand in quotes but are items of this list, such as Fizz."""
        return {token.value for token in self.slot.all_tokens if token.is_item}

    @cached_property
    def example(self) -> Moment:
        """Returns the best moment to quote: with the most decimals, and if possible not 0."""

        def quotability(moment: Moment) -> tuple[int, bool]:
            first = self.due[moment][0].value
            return decimals(first.normalize()) if isinstance(first, Decimal) else 0, first != 0

        return max(self.due, key=quotability)

    @cached_property
    def line(self) -> str:
        """Returns the solution's line by which the instructor knows the value."""
        return shorten(cell(self.due[self.example][0].line.text), 70)

    @cached_property
    def name(self) -> str:
        return in_a_table(self.due[self.example])

    @cached_property
    def goes_step_by_step(self) -> bool:
        """Returns whether a loop prints the items in an order that is part of the answer.

        That holds for a Collatz sequence or a countdown, but not for typed or merely sorted items.
        """
        if all(len(fields) == 1 for fields in self.slot.fields.values()):
            return False
        if any(Kind.WORD in column.kinds for column in self.columns):
            return bool(self.items) and any(Kind.NUMBER in one.kinds for one in self.columns)
        lists = [list(map(Decimal, values_of(own))) for own in self.due.values()]
        are_even = all(len({b - a for a, b in itertools.pairwise(own)}) < 2 for own in lists)
        is_sorted = all(own in (sorted(own), sorted(own, reverse=True)) for own in lists)
        is_numbered = any(column.slot.is_counter for column in self.columns)
        return is_numbered or (not self.slot.is_picked and (are_even or not is_sorted))

    def may_be_picked_as(self, token: Token, moment: Moment) -> bool:
        """Returns whether the token is among the answers that the value is picked from.

        Where those are always names, say, an age is not among them.
        """
        sources, own = self._source_questions, self._questions_by_answer[moment.run, token.value]
        return self.slot.is_picked and not (sources and sources.isdisjoint(own))

    @cached_property
    def _source_questions(self) -> set[Hashable]:
        firsts = ((moment.run, tokens[0].value) for moment, tokens in self.due.items())
        return set.intersection(*(self._questions_by_answer[first] for first in firsts))

    @cached_property
    def _questions_by_answer(self) -> dict[tuple[int, Decimal | str], set[Hashable]]:
        questions = defaultdict(set)
        for moment in self.screens:
            for typed in moment.last_answer:
                questions[moment.run, typed].add(moment.asked)
        return questions

    @cached_property
    def may_go_unsaid(self) -> bool:
        """Returns whether a handout may well not ask for it, though it must be right if shown."""
        tokens = self.slot.all_tokens
        is_in_prompts = all(token.line.is_prompt for token in tokens)
        is_working = all(_WORKING.match(token.line.text, token.column) for token in tokens[:50])
        return is_in_prompts or is_working or self._is_a_reason() or self._is_a_frame()

    def _is_a_reason(self) -> bool:
        """Returns whether it only explains a no, as in "9 is not prime (3 x 3)"."""
        words = self.slot.first.line.shape
        is_a_no = has_denial(words) or speaks_of_an_error(words) or "sorry" in words
        asked = {moment.asked for moment in self.due}
        return is_a_no and any(m.asked in asked and m not in self.due for m in self.screens)

    def _is_a_frame(self) -> bool:
        """Returns whether it is bare lines of marks, all as long, in a step that has a result."""
        if self.kinds != {Kind.BAR} or any(t.line.tokens[1:] for t in self.slot.all_tokens):
            return False
        step = tokens_in(self.screens[self.example])
        has_result = any(token.is_value and token.kind is Kind.NUMBER for token in step)
        return has_result and all(len(set(values_of(own))) == 1 for own in self.due.values())

    @cached_property
    def rewrites_an_answer(self) -> bool:
        """Returns whether the text always replaces an answer letter by letter, as a cipher does."""
        return not self.slot.is_picked and all(
            len(spelling(own)) in (len(text.strip(" .!?")) for text in moment.texts[: moment.given])
            for moment, own in self.due.items()
        )

    @cached_property
    def is_in_capitals(self) -> bool:
        words = {token.text for token in self.slot.all_tokens if token.kind is Kind.WORD}
        is_text = self.is_list or self.kinds == {Kind.WORD}  # A hexadecimal number has digits too.
        return is_text and "".join(words).isupper() and any(len(word) > 2 for word in words)

    @cached_property
    def is_constant(self) -> bool:
        return not self.slot.varies and len({moment.run for moment in self.due}) > 1

    @cached_property
    def foreseeable(self) -> set[Moment]:
        """Holds the moments at which the value is 0, unchanged, or the same in all runs.

        A tally's starting point, such as 10 lives before any number is typed, is foreseeable too.
        """
        shown = {moment: spelling(own) for moment, own in self.due.items()}
        before = {(moment.run, moment.index + 1): text for moment, text in shown.items()}
        steps = {(moment.run, moment.index) for moment in shown if is_number(moment.last_answer)}
        runs = Counter(moment.index for moment in shown)
        alike = Counter((moment.index, text) for moment, text in shown.items())
        return {
            moment
            for moment, text in shown.items()
            if set(values_of(self.due[moment])) == {0}
            or before.get((moment.run, moment.index)) == text
            or (not any(map(is_number, moment.typed)) and (moment.run, moment.index + 1) in steps)
            or 1 < alike[moment.index, text] == runs[moment.index]
            or self.is_constant
        }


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
