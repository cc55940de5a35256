"""Judges a value that was not found on the screen, and says what stands in its place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ....results import Question, Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Kind, Token, spelling, tokens_in, values_of
from ..screens.moments import Moment
from ..screens.units import may_be_converted
from .boards import is_board
from .finding import Findings, View, views_of
from .fitting import Fit, fit_at, items_fit
from .labels import label_of, shares_a_word
from .other_forms import OtherForms
from .value import Value, in_a_sentence, in_a_table

_SPELLED = range(13)  # A larger number is not written as a word.
_ITEMS_SHOWN = 8


class _Attempt(NamedTuple):
    """Holds a place at which the student may have meant to show the value.

    The first five fields are the evidence for that, the strongest first.
    """

    has_the_wording: bool
    times_right: int
    has_the_label: bool
    is_alike: bool  # both are lists, or both are single values
    is_result: bool
    view: View
    fits: dict[Moment, Fit]


class Absence:
    """Judges one value of the solution's at the moments at which the student does not show it.

    `others_vary` says that some value or outcome of the solution's differs from run to run.
    """

    def __init__(self, found: Findings, value: Value, others_vary: bool) -> None:
        self._found, self._value, self._others_vary = found, value, others_vary
        self._forms = OtherForms(found, value)
        self._missing = [moment for moment in value.due if moment not in found.matches[value]]
        attempts = list(self._find_attempts()) if self._missing else []
        attempts.sort(key=lambda one: one[:5], reverse=True)
        is_only_result = sum(one.is_result for one in attempts) == 1
        self._attempts = {
            moment: one
            for one in reversed(attempts)  # The likeliest comes last, and so is kept.
            if one.times_right or one.has_the_label or (is_only_result and one.is_result)
            for moment in one.fits
        }
        self._attempted = {
            moment
            for moment, one in self._attempts.items()
            if one.has_the_wording or (one.times_right and not value.is_constant)
        }

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each moment without the value, or a question if that may be right."""
        value, slot = self._value, self._value.slot
        wrong = [moment for moment in self._missing if not self._fits_at(moment)] or self._missing
        is_row_name = (slot.is_counter and not slot.varies) or slot.lists_inputs
        if value.is_optional and is_row_name and value.is_list and len(value.columns) > 1:
            # A table need not repeat the inputs, and may name its rows in words if they are fixed.
            wrong = [moment for moment in wrong if self._shown_at(moment)]
        by_topic: dict[Topic | None, list[Moment]] = {None: []}
        for moment in wrong:
            by_topic.setdefault(self._topic_to_ask(moment), []).append(moment)
        for topic, moments in by_topic.items():
            asked = self._question_about(topic, moments) if topic else None
            for moment in moments:
                text, got, due = self._describe_difference(moment)
                seen = [value.name, [value.precision.seen(t.value) for t in self._shown_at(moment)]]
                yield fault_at(moment, text, seen, got, due, lost_on=value.line, question=asked)

    def _question_about(self, topic: Topic, moments: Sequence[Moment]) -> Question:
        """Returns one question for all these moments. Leaving out is the same in any wording."""
        value, screens, first = self._value, self._found.screens, moments[0]
        key: list[object] = [value.name, [[moment.run, moment.index] for moment in moments]]
        cell = ""
        if topic is not Topic.LEFT_OUT:
            key += sorted({line.shape for moment in moments for line in screens[moment]})
            key += [spelling(shown) for shown in map(self._shown_at, moments) if shown]
            lines = " / ".join(line.text for line in screens[first][:3])
            cell = in_a_table(shown) if (shown := self._shown_at(first)) else lines
        return question(topic, key, [(in_a_table(value.due[first]), cell)])

    def _find_attempts(self) -> Iterator[_Attempt]:
        """Yields the student's slots that could be a wrong attempt at the value."""
        value, found = self._value, self._found
        label = label_of(value.slot.first)
        for slot in (*found.slots_for(value), *found.slots.broad):
            view = next(views_of(slot, value), None)
            if not view or all(own[0] in found.used for own in view.tokens.values()):
                continue
            fits = {m: fit_at(value, m, own, view.places) for m, own in view.tokens.items()}
            if any(fits.get(moment) is Fit.WRONG for moment in found.matches[value]):
                continue  # It stands beside the right value there, so it is about something else.
            first = next(iter(view.tokens.values()))[0]
            is_wording = first.line.is_prompt and (slot.is_counter or not value.may_go_unsaid)
            is_repeated = slot.is_echo or is_wording
            is_result = (slot.varies or first.is_value) and not is_repeated
            times_right = sum(fit < Fit.WRONG for fit in fits.values()) if is_result else 0
            is_named = first.is_value and shares_a_word(label, label_of(first))
            is_same = is_named and first.line.shape == value.slot.first.line.shape
            is_same &= len(value.columns) == 1
            is_alike = any(len(own) > 1 for own in view.tokens.values()) == value.is_list
            if slot.row or times_right:
                yield _Attempt(is_same, times_right, is_named, is_alike, is_result, view, fits)

    def _shown_at(self, moment: Moment) -> Sequence[Token]:
        return self._attempts[moment].view.tokens[moment] if moment in self._attempts else ()

    def _fits_at(self, moment: Moment) -> bool:
        return moment in self._attempts and self._attempts[moment].fits[moment] < Fit.OTHER_ORDER

    def _topic_to_ask(self, moment: Moment) -> Topic | None:
        """Returns the topic to ask about if the program may be right without the value, or None."""
        value, attempt = self._value, self._attempts.get(moment)
        if value.is_optional and not (value.slot.is_drawn and attempt and attempt.has_the_wording):
            return Topic.OTHER_FORM if attempt else Topic.LEFT_OUT
        if value.may_go_unsaid and not (attempt and attempt.is_result):
            return Topic.LEFT_OUT
        if attempt and self._may_be_another_form(attempt, moment):
            return Topic.OTHER_FORM
        if self._forms.are_found_at(moment):
            return Topic.OTHER_FORM
        if moment in value.foreseeable and self._others_vary and moment not in self._attempted:
            return Topic.OTHER_FORM if attempt and attempt.has_the_label else Topic.LEFT_OUT
        is_named = attempt and attempt.has_the_label and attempt.is_alike
        if not is_named and (self._is_always_there or self._is_told_by_order):
            return Topic.OTHER_FORM
        if value.items:
            may_be_there = self._forms.has_other_items(moment)
        elif Kind.WORD in value.kinds:
            may_be_there = self._forms.is_joined_or_split(moment)
        else:
            may_be_there = self._may_be_spelled_out(moment)
        return Topic.OTHER_FORM if may_be_there else None

    def _may_be_another_form(self, attempt: _Attempt, moment: Moment) -> bool:
        """Returns whether the attempt has another unit or other marks."""
        got, due = attempt.view.tokens[moment][-1:], self._value.due[moment][-1]
        results = got if attempt.is_result else self._forms.spare_numbers(moment)
        is_converted = any(may_be_converted(token, due) for token in results)
        has_other_marks = not attempt.times_right and is_board(self._value.slot)
        return is_converted or has_other_marks

    @cached_property
    def _is_always_there(self) -> bool:
        """Returns whether each step has the value among the results, though in no steady place.

        The screen may then be laid out in a way that we misread, so the value is not surely absent.
        """
        value, found = self._value, self._found
        for moment in self._missing:
            slots = [s for s in found.at[moment] if s.is_result and not s.lists_inputs]
            slots = [slot for slot in slots if value.is_list or not slot.is_picked]
            shown = [t for slot in slots for t in slot.tokens[moment] if t.kind in value.kinds]
            shown = [token for token in shown if token not in found.used]
            results = Counter(map(value.precision.seen, values_of(shown)))
            due = Counter(map(value.precision.seen, values_of(value.due[moment])))
            is_one_list = len({token.hole for token in shown}) == 1
            if not due <= results or (value.is_list and (results != due or is_one_list)):
                return False
        return True

    @cached_property
    def _is_told_by_order(self) -> bool:
        """Returns whether the student shows the largest, say, by the order of repeated answers."""
        orders = set()
        for moment in self._value.due:
            echoes = [slot for slot in self._found.at[moment] if slot.is_echo]
            orders.add(tuple(sorted(echoes, key=lambda slot: slot.tokens[moment][0].place)))
        are_reordered = len(orders) > 1 and len(set(map(frozenset, orders))) == 1
        return are_reordered and self._value.slot.is_picked

    def _may_be_spelled_out(self, moment: Moment) -> bool:
        """Returns whether a small number, or a table's column, may be there in words: "three"."""
        value, screens = self._value, self._found.screens
        due = values_of(value.due[moment])
        if value.is_list:
            is_once = set(due) == {1} and len(value.columns) > 1
            return not self._shown_at(moment) and (self._names_the_rows or is_once)
        others = [m for m, own in value.due.items() if values_of(own) != due]
        if moment in self._attempted or due[0] not in _SPELLED or not others:
            return False
        elsewhere = {line.shape for m in others for line in screens[m]}
        matches = (self._found.matches.get(column, {}).get(moment) for column in value.columns)
        beside = {token for match in matches if match for token in match.tokens}
        return any(
            all(moment.was_typed(t) or t in beside for t in line.tokens if t.value in _SPELLED)
            for line in screens[moment]
            if line.shape not in elsewhere
        )

    @cached_property
    def _names_the_rows(self) -> bool:
        """Returns whether the student has a table's other column, and names each row in words."""
        value = self._value
        pairs = {
            (got.line.shape, due.value)
            for column in value.columns
            for moment, match in self._found.matches.get(column, {}).items()
            for got, due in zip(match.tokens, value.due.get(moment, ()), strict=False)
        }
        return 1 < len(pairs) == len(dict(pairs)) < len(value.slot.all_tokens)

    @cached_property
    def _shown_in_runs(self) -> set[tuple[int, str]]:
        """Holds each run's number with each thing that it shows, at this value's precision."""
        seen, screens = self._value.precision.seen, self._found.screens
        return {(m.run, seen(t.value)) for m, own in screens.items() for t in tokens_in(own)}

    def _describe_difference(self, moment: Moment) -> tuple[str, Token | None, Token]:
        """Returns the feedback, and the student's and the solution's tokens where they differ."""
        value, got, due = self._value, self._shown_at(moment), self._value.due[moment]
        if got and not self._fits_at(moment):
            places, pairs = self._attempts[moment].view.places, zip(got, due, strict=False)
            fits = [items_fit(value, [mine], [right], places) for mine, right in pairs]
            at = [*fits, Fit.WRONG].index(Fit.WRONG)
            start = max(0, at - 3) if max(len(got), len(due)) > _ITEMS_SHOWN else 0
            mine, right = (in_a_sentence(own, start) for own in (got, due))
            text = f"Your program shows {mine}, but {right} was due."
            return text, got[min(at, len(got) - 1)], due[min(at, len(due) - 1)]
        is_there = (moment.run, value.precision.seen(due[0].value)) in self._shown_in_runs
        wanted = in_a_sentence(due)
        if not (is_there or moment.was_typed(due[0])):
            text = f"Your program does not show {wanted}."
        elif len(due) == 1 and not is_there:  # It was only given, perhaps as an argument.
            text = f"Your program does not show {wanted} as the result in {quoted(due[0].line)}."
        elif len(due) > 1:
            text = f"Your program does not show just {wanted} here, in that order."
        else:
            text = f"Your screen has {wanted}, but not as the result in {quoted(due[0].line)}."
        return text, None, due[0]
