"""Judges the values that a student shows besides the right one, which could be the answer too."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Kind, Line, Token, shape_of
from ..screens.moments import Moment, Screens
from ..screens.numbers import decimals
from ..screens.slots import Slot
from ..screens.words import apart, content
from .due import in_a_sentence, in_a_table, sort_of
from .finding import Findings
from .labels import Label, Labelled, clauses, hits, joins, label_of, labelled, shares_a_word

_MOST_TOKENS = 50  # A rival is compared with at most this many tokens of the solution's step.


class Rivals:
    """Finds rivals: slots with results that are neither typed nor shown by the solution."""

    def __init__(self, found: Findings, due: Screens) -> None:
        self._found, self._due = found, due
        self._slots = set(filter(self._is_rival, found.slots.precise))
        self._values = found.used | {token for slot in self._slots for token in slot.all_tokens}
        self.labelled = labelled(found, self._values.__contains__)

    def _is_rival(self, slot: Slot) -> bool:
        if not slot.first.is_value or slot.first.line.is_prompt or slot.is_echo or slot.is_counter:
            return False
        return slot.varies and any(self._own_result(slot, moment) for moment in slot.tokens)

    def _own_result(self, slot: Slot, moment: Moment) -> Token | None:
        due = [*itertools.islice((t for ln in self._due[moment] for t in ln.tokens), _MOST_TOKENS)]
        unused = (token for token in slot.tokens[moment] if token not in self._found.used)
        return next((one for one in unused if not any(_is_near(one, t) for t in due)), None)

    def faults(self, free: Collection[Moment]) -> Iterator[Fault]:
        """Yields the rivals' faults, except at the `free` moments, where ignore= frees a line."""
        seen: set[object] = set()
        for moment, shown in self.labelled.items():
            for one in (one for one in shown if not one.value.is_optional and moment not in free):
                yield from self._under_the_label(one, moment)
                if (one.value, one.got.line.shape) not in seen:
                    seen.add((one.value, one.got.line.shape))
                    yield from self._typed_under_the_label(one, moment)
                    yield from self._in_the_same_wording(one, moment)
                for slot in (
                    slot for slot in self._found.at[moment] if (one.value, slot) not in seen
                ):
                    if rival := self._rival_of(one, slot, moment):
                        seen.add((one.value, slot))
                        yield from self._second_value(one, rival, slot, moment)

    def _rival_of(self, one: Labelled, slot: Slot, moment: Moment) -> Token | None:
        # Where the result is a typed value, as in "9 beats 4", the line's other echo is a rival.
        is_beside = (
            one.match.view.is_echo and slot.is_echo and slot.tokens[moment][0].line is one.got.line
        )
        rival = self._own_result(slot, moment) if is_beside or slot in self._slots else None
        if not rival or (moment.was_typed(rival) and not one.value.is_picked):
            return None
        # What a game shows in every round, or just as it was drawn, is not its result.
        is_drawn = all(t.value in m.drawn for m, own in slot.tokens.items() for t in own)
        if is_drawn or len(slot.tokens.keys() - one.value.due.keys()) > len(slot.tokens) / 4:
            return None
        if one.value.is_list and rival.kind is Kind.WORD and rival.line is one.got.line:
            return None  # A row of a list of names may say more about each.
        if one.got in slot.tokens[moment]:
            return rival if rival.kind is one.got.kind else None
        return rival if sort_of(slot) == one.value.sort else None

    def _second_value(
        self, one: Labelled, rival: Token, slot: Slot, moment: Moment
    ) -> Iterator[Fault]:
        label = label_of(rival, self._values.__contains__)
        if one.got in slot.tokens[moment] or not _picks(one.due_label, one.label, label):
            yield self._question(one, rival, label, moment)

    def _in_the_same_wording(self, one: Labelled, moment: Moment) -> Iterator[Fault]:
        """Asks about a lone number that another print sets right after the value, just like it.

        It reads as one more item of a list, or as a second answer, even if it is always the same.
        """
        last = one.match.tokens[-1]
        tokens = [token for line in self._found.screens[moment] for token in line.tokens]
        later = tokens[tokens.index(last) + 1 :][:_MOST_TOKENS] if last in tokens else []
        other = next((token for token in later if token.kind is Kind.NUMBER), None)
        if (
            not other
            or last.kind is not Kind.NUMBER
            or other.site == last.site
            or other.line.is_prompt
        ):
            return
        wordings = [
            [t.value for t in own.line.tokens if t.kind is Kind.WORD] for own in (last, other)
        ]
        is_next = other.line.above is last.line and len(other.line.tokens) == len(last.line.tokens)
        is_echo = moment.was_typed(other) and not one.value.is_list
        due = [line.tokens[-1] for line in self._due[moment][-2:]]
        is_due = other in self._found.used or any(_is_near(other, token) for token in due)
        if is_next and wordings[0] == wordings[1] and not (is_echo or is_due):
            yield self._question(one, other, (), moment)

    def _question(self, one: Labelled, rival: Token, label: Label, moment: Moment) -> Fault:
        text = f"Your program shows {in_a_sentence(one.match.tokens)}, but also {rival.text}. "
        text += "We cannot tell which is its answer."
        lines = sorted({one.got.line, rival.line}, key=lambda line: line.row)
        is_first = lines[0] is one.got.line
        key = [one.value.name, one.label, label, [line.shape for line in lines], is_first]
        own = in_a_table(one.match.tokens) if one.value.is_list else one.got.line.text
        cell = " / ".join(own if line is one.got.line else line.text for line in lines)
        asked = question(Topic.SECOND_VALUE, key, [(one.value.name_at(moment), cell)])
        return fault_at(moment, text, None, rival, one.due.line, question=asked)

    def _typed_under_the_label(self, one: Labelled, moment: Moment) -> Iterator[Fault]:
        """Asks where the solution's label stands by a typed value, and not by the right one.

        On the right value's own line that is usual before it, as in "The sum of 3 and 4 is 7".
        """
        keys, line = content(one.due_label), one.got.line
        for slot in (slot for slot in self._found.at[moment] if keys and slot.first.is_value):
            [other, *_] = shown = slot.tokens[moment]
            if other in self._found.used or other.kind is not one.got.kind or other.line.is_prompt:
                continue
            if (
                not moment.has_in_a_row(shown)
                or (len(shown) > 1) != one.value.is_list
                or _is_near(other, one.got)
            ):
                continue
            own, theirs = set(one.label), set(label_of(other, lambda token: token.is_value))
            if other.line is line and one.value.is_picked:  # as in "9 is larger than 4"
                continue
            if other.line is line:
                start, end = line.tokens.index(one.got), line.tokens.index(other)
                own = {token.word for token in line.tokens[: start + 2]}
                theirs = {token.word for token in line.tokens[max(start + 2, end - 3) : end]}
            if hits(content(theirs), keys) > hits(content(own), keys) == 0 or (
                content(theirs) == keys and content(own) & keys < keys
            ):
                yield self._question(one, other, (), moment)

    def _under_the_label(self, one: Labelled, moment: Moment) -> Iterator[Fault]:
        """Fails a wrong value in the solution's wording, even if the right one is elsewhere."""
        shape = one.due.line.shape
        if one.value.is_list or shape.count("_") > 1 or one.got.line.shape == shape:
            return
        for other in _in_wording(self._found.screens[moment], shape):
            label = label_of(one.got, lambda token: token.is_value)
            is_elsewhere = content(label) and apart(shape, ["_", *label])
            is_operand = shape[-1] == "_" and moment.was_typed(other)
            if is_elsewhere and not (
                other in self._found.used or is_operand or _is_near(other, one.got)
            ):
                text = (
                    f"Your program shows {quoted(other.line)}, but {quoted(one.due.line)} was due."
                )
                seen = ["under the label", one.value.precision.seen(other.value)]
                yield fault_at(moment, text, seen, other, one.due.line, lost_on=one.value.line)


def _in_wording(lines: Sequence[Line], shape: Sequence[str]) -> Iterator[Token]:
    """Yields the numbers of each clause that begins with exactly the wording `shape`."""
    for clause in (
        c for ln in lines if not ln.is_prompt for c in clauses(ln.tokens[:_MOST_TOKENS])
    ):
        tokens = (clause[1:] if clause and joins(clause[0]) else clause)[: len(shape)]
        if shape_of(tokens) == shape:
            yield from (token for token in tokens if token.is_value and token.kind is Kind.NUMBER)


def _picks(due: Label, own: Label, rival: Label) -> bool:
    """Returns whether the solution's label fits the right value's better than the rival's."""
    right, wrong = hits(apart(own, rival), content(due)), hits(apart(rival, own), content(due))
    is_plainer = content(own) < content(rival) and shares_a_word(due, own)
    return right > wrong or (is_plainer and not wrong)


def _is_near(token: Token, due: Token) -> bool:
    """Returns whether the token is `due` again, perhaps with more decimals or fewer."""
    if isinstance(token.value, str) or isinstance(due.value, str) or token.value == due.value:
        return token.value == due.value
    places = min(decimals(token.value), decimals(due.value))
    return places > 0 and abs(token.value - due.value) <= Decimal(6).scaleb(-places - 1)
