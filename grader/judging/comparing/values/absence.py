"""Judges a value that was not found, and says truly what stands in its place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Kind, Line, Token
from ..screens.moments import Moment
from .due import Value, in_a_sentence, in_a_table, spelling
from .finding import Findings, View, lists_the_inputs, views_of
from .fitting import Fit, fit_at, items_fit
from .labels import label_of, shares_a_word

_MOST_SPELLED = 12  # A larger number is not written as a word.
_ITEMS_SHOWN = 8


class _Suspect(NamedTuple):
    """Holds a view where the student may have meant to show the value. Greater is likelier."""

    has_the_wording: bool
    times_right: int
    has_the_label: bool
    is_alike: bool  # both are lists, or both are single values
    is_result: bool
    view: View


class Absence:
    """Judges one value where it was not found. `has_more` says that other facts vary by run."""

    def __init__(self, found: Findings, value: Value, has_more: bool) -> None:
        self._found, self._value, self._has_more = found, value, has_more
        self._missing = [moment for moment in value.due if moment not in found.matches[value]]
        self._suspects = self._find_suspects() if self._missing else []

    def faults(self) -> Iterator[Fault]:
        value = self._value
        wrong = [moment for moment in self._missing if not self._fits_at(moment)] or self._missing
        wrong = [m for m in wrong if value.due[m][-1].text or value.is_list or self._shown_at(m)]
        is_row_number = value.slot.is_counter and not value.slot.varies
        is_input = value.is_list and len(value.columns) > 1 and lists_the_inputs(value.slot)
        if value.is_optional and (is_row_number or is_input):
            # A table need not repeat the inputs, and may name its rows in words if they are fixed.
            wrong = [moment for moment in wrong if self._shown_at(moment)]
        excuses = {moment: self._excuse(moment) for moment in wrong}
        for moment in (moment for moment in wrong if not excuses[moment]):
            seen = [value.name, [value.precision.seen(t.value) for t in self._shown_at(moment)]]
            text, got, due = self._in_words(moment)
            yield fault_at(moment, text, seen, got, due, lost_on=value.line)
        for topic in dict.fromkeys(filter(None, excuses.values())):
            own = [moment for moment in wrong if excuses[moment] is topic]
            text, got, due = self._in_words(own[0])
            key: list[object] = [value.name, [[moment.run, moment.index] for moment in own]]
            cell = ""
            if topic is not Topic.LEFT_OUT:
                key += sorted({line.shape for m in own for line in self._found.screens[m]})
                key += [spelling(shown) for shown in map(self._shown_at, own) if shown]
                lines = " / ".join(line.text for line in self._found.screens[own[0]][:3])
                cell = in_a_table(shown) if (shown := self._shown_at(own[0])) else lines
            asked = question(topic, key, [(value.name_at(own[0]), cell)])
            yield fault_at(own[0], text, None, got, due, question=asked)

    def _find_suspects(self) -> list[_Suspect]:
        value, found, suspects = self._value, self._found, []
        label = label_of(value.slot.first, lambda token: token.is_value)
        for slot in (*found.slots_for(value), *found.slots.broad):
            view = next(views_of(slot, value), None)
            if not view or all(own[0] in found.used for own in view.tokens.values()):
                continue
            first = next(iter(view.tokens.values()))[0]
            fits = {m: fit_at(value, m, own, view.places) for m, own in view.tokens.items()}
            if any(
                fits.get(m) is Fit.WRONG and match.tokens[0].is_value
                for m, match in found.matches[value].items()
            ):
                continue  # It stands beside the right value there, so it is about something else.
            is_result = slot.varies and not (slot.is_echo or first.line.is_prompt)
            is_result |= first.is_value and not (slot.is_echo or first.line.is_prompt)
            times_right = sum(fit < Fit.WRONG for fit in fits.values()) if is_result else 0
            is_named = first.is_value and not first.line.is_prompt
            is_named &= shares_a_word(label, label_of(first, lambda token: token.is_value))
            is_alike = any(len(own) > 1 for own in view.tokens.values()) == value.is_list
            if slot.row or times_right:
                is_same = (
                    is_named
                    and first.line.shape == value.slot.first.line.shape
                    and len(value.columns) == 1
                )
                suspects.append(_Suspect(is_same, times_right, is_named, is_alike, is_result, view))
        is_plain = sum(one.is_result for one in suspects) == 1
        likely = (
            s for s in suspects if s.times_right or s.has_the_label or (is_plain and s.is_result)
        )
        return sorted(likely, key=lambda one: one[:5], reverse=True)

    def _suspect_at(self, moment: Moment) -> _Suspect | None:
        return next((one for one in self._suspects if moment in one.view.tokens), None)

    def _shown_at(self, moment: Moment) -> Sequence[Token]:
        return one.view.tokens[moment] if (one := self._suspect_at(moment)) else ()

    def _fits_at(self, moment: Moment) -> bool:
        if not (one := self._suspect_at(moment)):
            return False
        return (
            fit_at(self._value, moment, self._shown_at(moment), one.view.places) < Fit.OTHER_ORDER
        )

    def _excuse(self, moment: Moment) -> Topic | None:
        """Returns the topic to ask about if the program may be right without the value, or None."""
        value, suspect = self._value, self._suspect_at(moment)
        got, due = self._shown_at(moment), value.due[moment]
        if value.slot.is_counter and len(got) == len(due) > len({token.value for token in got}):
            return None  # Rows may be numbered from another start, but not all alike.
        if value.is_optional:
            return Topic.OTHER_FORM if got else Topic.LEFT_OUT
        if suspect and self._differs_in_sign_only(suspect.view):
            return Topic.OTHER_FORM
        # A value that is 0, or that is known already, need not have a line of its own.
        is_its_place = suspect and (suspect.times_right or due[0].line.shape == got[0].line.shape)
        if not is_its_place and (
            all(token.value == 0 for token in due) or moment in value.unchanged
        ):
            return Topic.LEFT_OUT
        is_named = suspect and suspect.has_the_label
        if value.is_constant_at(moment) and self._has_more and not is_named:
            return Topic.LEFT_OUT
        may_be = self._has_other_items if value.has_items else self._may_be_in_words
        may_be_misread = not (is_named and suspect and suspect.is_alike) and self._is_always_there
        return Topic.OTHER_FORM if may_be_misread or may_be(moment) else None

    @cached_property
    def _is_always_there(self) -> bool:
        """Returns whether each step has the value among the results, though in no steady place.

        The screen may then be laid out in a way that we misread, so the value is not surely absent.
        """
        value, found = self._value, self._found
        for moment in self._missing:
            slots = (
                s
                for s in found.at[moment]
                if s.first.is_value and not (s.is_echo or lists_the_inputs(s))
            )
            shown = [t for slot in slots for t in slot.tokens[moment] if t.kind in value.kinds]
            results = Counter(value.precision.seen(t.value) for t in shown if t not in found.used)
            due = Counter(value.precision.seen(token.value) for token in value.due[moment])
            is_in_one_place = len({token.hole for token in shown if token not in found.used}) == 1
            if not due <= results or (value.is_list and (results != due or is_in_one_place)):
                return False
        return True

    def _differs_in_sign_only(self, view: View) -> bool:
        """Returns whether words may stand for the sign, as in a "5 below zero" for -5 alone."""
        value = self._value
        if value.is_list or value.kinds != {Kind.NUMBER}:
            return False
        pairs = ((Decimal(own[0].value), value.due[m][0].value) for m, own in view.tokens.items())
        is_conditional = {m.run for m in value.due} != {m.run for m in self._found.screens}
        is_conditional |= len(view.tokens) < len(value.due)
        return is_conditional and all(value.precision.agree(-got, due) for got, due in pairs)

    def _has_other_items(self, moment: Moment) -> bool:
        """Returns whether a list like FizzBuzz may be there in other words, or with all numbers."""
        screens, due = self._found.screens, self._value.due[moment]
        tokens = [token for line in screens[moment] for token in line.tokens]
        items, wanted = ([t.value for t in own if t.is_item] for own in (tokens, due))
        numbers, right = (
            [t.value for t in own if t.is_value and not t.is_item] for own in (tokens, due)
        )
        used = {t.value for own in screens.values() for ln in own for t in ln.tokens if t.is_item}
        if used >= {token.value for token in self._value.slot.all_tokens if token.is_item}:
            return items == wanted and len(numbers) == len(due)
        is_consistent = len(used) < 2 or items == [item for item in wanted if item in used]
        return is_consistent and len(tokens) >= len(due) and (not right or numbers == right)

    def _may_be_in_words(self, moment: Moment) -> bool:
        """Returns whether the value may be spelled out ("three"), or joined to another word."""
        value, screens = self._value, self._found.screens
        letters = "".join(str(token.value) for token in value.due[moment])
        if Kind.WORD in value.kinds:
            lines = (ln.tokens for ln in screens[moment] if any(t.is_joined for t in ln.tokens))
            return any(letters in "".join(str(token.value) for token in own) for own in lines)
        number = Decimal(value.due[moment][0].value)
        if value.is_list or self._shown_at(moment) or number not in range(_MOST_SPELLED + 1):
            return False
        others = [m for m, own in value.due.items() if own[0].value != number]
        elsewhere = {line.shape for m in others for line in screens[m]}

        def is_in_words(line: Line) -> bool:
            numbers = [t for t in line.tokens if t.kind is Kind.NUMBER and not moment.was_typed(t)]
            return line.shape not in elsewhere and all(
                t.value not in range(_MOST_SPELLED + 1) for t in numbers
            )

        return bool(others) and any(map(is_in_words, screens[moment]))

    @cached_property
    def _on_screen(self) -> set[tuple[int, str]]:
        """Holds all that each run shows, as it compares with this value."""
        lines = ((m.run, line) for m, own in self._found.screens.items() for line in own)
        return {(run, self._value.precision.seen(t.value)) for run, ln in lines for t in ln.tokens}

    def _in_words(self, moment: Moment) -> tuple[str, Token | None, Token]:
        """Returns the feedback, and the student's and the solution's tokens where they differ."""
        value, suspect = self._value, self._suspect_at(moment)
        got, due = self._shown_at(moment), value.due[moment]
        if suspect and not self._fits_at(moment):
            fits = (
                items_fit(value, [a], [b], suspect.view.places)
                for a, b in zip(got, due, strict=False)
            )
            at = next(
                (n for n, fit in enumerate(fits) if fit is Fit.WRONG), min(len(got), len(due))
            )
            start = max(0, at - 3) if max(len(got), len(due)) > _ITEMS_SHOWN else 0
            mine, right = (in_a_sentence(own, start) for own in (got, due))
            text = f"Your program shows {mine}, but {right} was due."
            return text, got[min(at, len(got) - 1)], due[min(at, len(due) - 1)]
        is_there = (moment.run, value.precision.seen(due[0].value)) in self._on_screen
        wanted = in_a_sentence(due)
        text = f"Your program does not show {wanted}."
        if (is_there or moment.was_typed(due[0])) and len(due) > 1:
            text = f"Your program does not show just {wanted} here, in that order."
        elif is_there or moment.was_typed(due[0]):
            text = f"Your screen has {wanted}, but not as the result in {quoted(due[0].line)}."
        return text, None, due[0]
