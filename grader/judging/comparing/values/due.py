"""Finds the solution's values: what it works out, or picks from what was typed."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ..screens.lines import Kind, Token, tokens_in, values_of
from ..screens.moments import Answer, Moment, Screens, is_number
from ..screens.numbers import decimals
from ..screens.precision import Precision
from ..screens.slots import Slot, is_echo
from .boards import is_board
from .counters import counters_in_prompts
from .value import Value


def find_values(slots: Sequence[Slot], screens: Screens, precision: Precision) -> list[Value]:
    """Returns the values among the solution's slots, with those of one print side by side."""
    settled = [
        replace(slot, is_one_of_several=True)
        if _echoes_once_asked(slot) and _is_one_of_several(slot, screens)
        else slot
        for slot in slots
    ]
    values = _values_by_row(_result_slots(settled, screens), screens, precision)
    for value in values:
        value.is_optional = _may_be_left_out(value.slot)
        value.is_optional |= value.is_list and value.slot.is_counter and len(value.columns) > 1
    return values


def echoes_as_values(slots: Sequence[Slot], screens: Screens, precision: Precision) -> list[Value]:
    """Returns the answers that the solution repeats, for a task that is no more than that."""
    return _values_by_row(filter(_varies_in_a_sentence, slots), screens, precision)


def require_if_all_optional(values: Sequence[Value]) -> None:
    """Requires all but a counter, if the inputs or the draws are all that the solution shows."""
    if all(value.is_optional for value in values):
        for value in values:
            value.is_optional = not value.is_list and value.slot.is_counter


def _values_by_row(slots: Iterable[Slot], screens: Screens, precision: Precision) -> list[Value]:
    """Returns a required value for each slot. Those of one print know each other as columns."""
    rows: dict[object, list[Value]] = {}
    for slot in slots:
        columns = rows.setdefault(slot.row, [])
        own = precision.of(values_of(slot.all_tokens))
        columns.append(Value(slot, screens, own, False, columns))
    return [*itertools.chain(*rows.values())]


def _varies_in_a_sentence(slot: Slot) -> bool:
    line = slot.first.line  # Without a word of its own, its layout is the task, as in a frame.
    is_in_a_sentence = any(token.is_fixed_word for token in line.tokens) and not line.is_prompt
    return slot.first.is_value and slot.varies and is_in_a_sentence


def _may_be_left_out(slot: Slot) -> bool:
    """Returns whether the slot shows only the state of play: a round, inputs, a draw or a board."""
    # One word of an answer, such as the first name, is a result.
    shows_inputs = slot.lists_inputs and (slot.is_list or slot.first.kind is Kind.NUMBER)
    shows_inputs |= _echoes_once_asked(slot) or _rounds_an_answer(slot) or _repeats_a_file(slot)
    return shows_inputs or _counts_rounds(slot) or slot.is_drawn or is_board(slot)


def _result_slots(slots: Sequence[Slot], screens: Screens) -> Iterator[Slot]:
    """Yields the slots that do more than count the rounds, or repeat an answer or the question."""
    asked = {
        (moment.run, moment.index + 1): {t.value for t in lines[-1].tokens if t.is_value}
        for moment, lines in screens.items()
        if lines and lines[-1].is_prompt
    }
    counters = counters_in_prompts(slots, screens)
    for slot in slots:
        shown = slot.tokens.items()
        is_asked = (set(values_of(t)) <= asked.get((m.run, m.index), set()) for m, t in shown)
        repeats_question = not slot.first.line.is_prompt and all(is_asked)
        is_menu = len(shown) > 1 and not slot.varies and all(t.is_item for t in slot.all_tokens)
        is_wording = not slot.first.is_value or is_menu
        is_repeat = repeats_question or _only_echoes(slot) or _repeats_a_result(slot, screens)
        if not (is_wording or slot in counters or is_repeat):
            yield slot


def _repeats_a_result(slot: Slot, screens: Screens) -> bool:
    """Returns whether the slot is in a prompt, and only shows again what stands above that."""
    return slot.first.line.is_prompt and all(
        set(values_of(own)) <= {t.value for t in tokens_in(screens[moment][:-1]) if t.is_value}
        for moment, own in slot.tokens.items()
    )


def _is_one_of_several(slot: Slot, screens: Screens) -> bool:
    """Returns whether the slot picks one of several answers to a question, as a minimum does."""
    for moment, tokens in list(slot.tokens.items())[-3:]:
        shown = tuple(values_of(tokens))
        if shown in moment.latest.values():
            continue
        run = [m for m in screens if m.run == moment.run and 0 < m.index <= moment.index]
        questions = {m.asked for m in run if m.last_answer == shown}
        others = [m.last_answer for m in run[:-1] if m.asked in questions]
        on_screen = set(values_of(tokens_in(screens[moment])))
        if any(type(one[0]) is type(shown[0]) and one[0] not in on_screen for one in others if one):
            return True
    return False


def _counts_rounds(slot: Slot) -> bool:
    """Returns whether the slot is a counter that is shown once before each question."""
    return slot.is_counter and all(
        m.then is not None and len(own) == 1 for m, own in slot.tokens.items()
    )


def _echoes_once_asked(slot: Slot) -> bool:
    """Returns whether the slot repeats an answer at every moment after the first answer."""
    fields = [(moment, one) for moment, own in slot.fields.items() if moment.given for one in own]
    return bool(fields) and slot.may_repeat and is_echo(fields)


def _rounds_an_answer(slot: Slot) -> bool:
    """Returns whether the slot always shows the answer to one question, perhaps rounded."""

    def questions(moment: Moment, shown: Decimal) -> set[Hashable]:
        numbers = ((q, Decimal(own[0])) for q, own in moment.latest.items() if is_number(own))
        return {q for q, number in numbers if f"{number:.{decimals(shown)}f}" == f"{shown:f}"}

    if slot.is_list or any(token.kind is not Kind.NUMBER for token in slot.all_tokens):
        return False
    found = (questions(moment, Decimal(own[0].value)) for moment, own in slot.tokens.items())
    return slot.may_repeat and bool(set.intersection(*found))


def _repeats_a_file(slot: Slot) -> bool:
    """Returns whether the slot has a number from each line of a given file, below any heading."""

    def is_column_of(lines: Sequence[Answer], shown: Sequence[Token]) -> bool:
        pairs = zip(reversed(shown), reversed(lines), strict=False)
        return len(lines) - len(shown) in (0, 1) and all(t.value in line for t, line in pairs)

    is_numbers = slot.is_list and all(token.kind is Kind.NUMBER for token in slot.all_tokens)
    return is_numbers and all(
        any(is_column_of(lines, shown) for lines in moment.files)
        for moment, shown in slot.tokens.items()
    )


def _only_echoes(slot: Slot) -> bool:
    """Returns whether the slot only shows an answer as it was typed.

    An answer in other capitals or padded with a 0 is a result. So is the last of a list of answers.
    """
    if all(_is_in_a_label(t, moment) for moment, own in slot.tokens.items() for t in own):
        return True
    if not slot.is_echo:
        return False
    for moment, fields in slot.fields.items():
        respelled = (one for one in fields if one[0].kind is Kind.WORD or one[0].is_padded)
        if not all(map(moment.has_as_typed, respelled)):
            return False
        first = fields[0][0]
        before = [t for t in first.line.tokens[: first.line.tokens.index(first)] if t.is_value]
        if before[1:] and before[0].hole == before[-1].hole and moment.starts_of([*before, first]):
            return False
    return True


def _is_in_a_label(token: Token, moment: Moment) -> bool:
    """Returns whether the token is an answer with an ending, as in "The encoded text is"."""
    if not token.is_joined:
        return False
    typed = (answer[0] for answer in moment.typed[-20:] if len(answer) == 1)
    later = token.line.tokens[token.line.tokens.index(token) + 1 :]
    is_answer = any(isinstance(word, str) and token.word.startswith(word) for word in typed)
    return (
        is_answer and any(one.is_fixed_word for one in later[:1]) and any(t.is_value for t in later)
    )
