"""Judges the values that a student shows besides the right one, which could be the answer too."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, other_line_was_due
from ..screens.lines import Kind, Token, reads_backwards, shape_of, tokens_in
from ..screens.moments import Moment, Screens
from ..screens.slots import Slot
from ..screens.units import is_percentage
from ..screens.words import content_words, words_beyond
from .finding import Findings
from .fitting import is_near
from .labels import (
    Label,
    Labelled,
    clause_of,
    count_keys,
    is_joining_word,
    label_matches,
    label_of,
    shares_a_word,
)
from .value import in_a_sentence, in_a_table

_MOST_TOKENS = 50  # A rival is compared with at most this many tokens of the solution's step.


class Rivals:
    """Finds rivals: what the student shows beside a right value, and could mean in its place."""

    def __init__(self, found: Findings, due: Screens) -> None:
        self._found = found
        self._due = {moment: tokens_in(lines)[:_MOST_TOKENS] for moment, lines in due.items()}
        results = (s for s in found.slots.precise if s.is_result and s.varies and not s.is_counter)
        results = (slot for slot in results if not (slot.is_list and slot.lists_inputs))
        self._results = {s for s in results if any(self._first_unexplained(s, m) for m in s.tokens)}
        self._values = found.used | {token for slot in self._results for token in slot.all_tokens}
        self.labelled = label_matches(found, self._values.__contains__)

    def _first_unexplained(self, slot: Slot, moment: Moment) -> Token | None:
        """Returns the slot's first token that stands for nothing on the solution's screen."""
        unused = (token for token in slot.tokens[moment] if token not in self._found.used)
        unused = (token for token in unused if not self._found.was_due_before(token, moment))
        return next((t for t in unused if not any(is_near(t, d) for d in self._due[moment])), None)

    def faults(self, free: Collection[Moment]) -> Iterator[Fault]:
        """Yields the rivals' faults, except at the `free` moments, where ignore= frees a line."""
        asked: dict[object, list[tuple[Labelled, Token]]] = defaultdict(list)
        for one in itertools.chain(*self.labelled.values()):
            slots = self._found.at[one.moment] if one.moment not in free else []
            if one.value.is_optional:  # It may be left out, but not hidden among others.
                slots = [slot for slot in slots if one.got in slot.tokens[one.moment]]
            for slot in slots:
                first = slot.tokens[one.moment][0]
                if self._takes_its_place(one, first) and _has_another_label(one):
                    yield _wrong_number_fault(one, first)
                elif rival := self._rival_in(slot, one):
                    asked[slot, rival.line.shape].append((one, rival))
        for pairs in asked.values():
            yield from _rival_questions(pairs)

    def _is_extra(self, token: Token) -> bool:
        return token.is_value and not (token in self._found.used or token.line.is_prompt)

    def _takes_its_place(self, one: Labelled, other: Token) -> bool:
        """Returns whether another number has the solution's wording, and the right one has not."""
        is_worded = self._is_extra(other) and _is_worded_as_due(one, other)
        return is_worded and not _is_worded_as_due(one, one.got)

    def _rival_in(self, slot: Slot, one: Labelled) -> Token | None:
        """Returns the slot's token that could be meant as the answer just as well, if any."""
        first = slot.tokens[one.moment][0]
        if self._is_extra(first) and first.line is one.got.line and one.moment.was_typed(first):
            # For "8 is larger", the line "8 is larger than 3" is clear, and its reverse is not.
            if _is_worded_as_due(one, one.got):
                return None
            if _is_worded_as_due(one, first):
                return first
        if one.due.line.is_prompt and one.got.line.is_prompt:
            return None  # Both programs put the value in their question, which is clear enough.
        if _is_another_measure(one.got, first):
            return None
        if slot.lists_inputs and reads_backwards(one.got, first):
            return first
        if self._is_extra(first) and (_has_the_label(one, slot) or _is_twin(one, first)):
            return first
        rival = self._first_unexplained(slot, one.moment)
        if not rival or _comes_next(one, rival):
            return rival
        if not self._could_be_meant(one, rival, slot):
            return None
        label = label_of(rival, self._values.__contains__)
        is_apart = one.got not in slot.tokens[one.moment] and not _is_unnamed(rival)
        return None if is_apart and _label_picks(one, label) else rival

    def _could_be_meant(self, one: Labelled, rival: Token, slot: Slot) -> bool:
        """Returns whether the rival is a result of the same sort as the right value."""
        value, moment, is_beside = one.value, one.moment, rival.line is one.got.line
        # Where the result is a typed value, as in "9 beats 4", the line's other echo is a rival.
        are_echoes = is_beside and slot.is_echo and one.match.view.is_echo
        if slot not in self._results and not are_echoes:
            return False
        # What a game shows in every round, or just as it was drawn, is not its result.
        if slot.is_drawn or len(slot.tokens.keys() - value.due.keys()) > len(slot.tokens) / 4:
            return False
        is_input = moment.was_typed(rival) and not value.may_be_picked_as(rival, moment)
        is_alike = slot.sort == value.slot.sort or one.got in slot.tokens[moment]
        return is_alike and rival.kind is one.got.kind and not is_input


def _is_worded_as_due(one: Labelled, number: Token) -> bool:
    """Returns whether the number's clause starts as the solution's line, with it for the value."""
    shape, got = one.due.line.shape, one.got
    has_more_gaps = shape.count("_") > 1 or len(one.value.columns) > 1
    if one.value.is_list or has_more_gaps or number.kind is not Kind.NUMBER:
        return False
    # Another number may be the start of the working, as in "Total: 3 + 4 = 7".
    is_working = number.line is got.line and "=" in got.line.text[number.column : got.column]
    is_working |= shape[-1] == "_" and one.moment.was_typed(number)
    if number is not got and (is_working or is_near(number, got)):
        return False
    clause = clause_of(number, number.line.tokens)
    tokens = clause[is_joining_word(clause[0]) :][: len(shape)]
    return bool(content_words(shape) - {"_"}) and number in tokens and shape_of(tokens) == shape


def _has_another_label(one: Labelled) -> bool:
    """Returns whether the right value has a label, and that lacks a word of the solution's line."""
    label = label_of(one.got)
    return bool(content_words(label) and words_beyond(one.due.line.shape, ["_", *label]))


def _has_the_label(one: Labelled, slot: Slot) -> bool:
    """Returns whether the solution's label stands by another value, and not by the right one.

    On the right value's own line that is usual before it, as in "The sum of 3 and 4 is 7".
    """
    (other, *more), tokens = slot.tokens[one.moment], one.got.line.tokens
    is_alike = other.kind is one.got.kind and bool(more) == one.value.is_list
    is_in_heading = (
        slot.is_echo and other.line is one.got.line.above and other.line.text.rstrip().endswith(":")
    )
    if not is_alike or is_in_heading or is_near(other, one.got):
        return False
    own, theirs = one.label, label_of(other)
    if other in tokens:
        start, end = tokens.index(one.got) + 2, tokens.index(other)
        after = shape_of(tokens[end + 1 : end + 3]) if end >= start else ()
        own, theirs = shape_of(tokens[:start]), shape_of(tokens[max(start, end - 3) : end]) + after
    return _count_due_words(one, theirs, own) > _count_due_words(one, own, theirs) == 0


def _count_due_words(one: Labelled, label: Label, other: Label) -> int:
    """Counts the words of the solution's label that `label` has and the `other` label lacks."""
    return count_keys(words_beyond(label, other), content_words(one.due_label))


def _is_twin(one: Labelled, other: Token) -> bool:
    """Returns whether another number stands under the very label of the right one."""
    is_labelled = bool(content_words(one.label)) and not one.value.is_list
    is_alike = other.line.shape == one.got.line.shape
    return is_labelled and is_alike and _has_the_same_words(one.got, other)


def _is_another_measure(got: Token, rival: Token) -> bool:
    """Returns whether the rival is the value's whole, as in "2 of 3", or its percentage."""
    between = rival.line.text[got.column + len(got.text) : rival.column]
    is_whole = rival.line is got.line and between.strip() in ("/", "of", "out of", "de")
    return is_whole or is_percentage(rival) > is_percentage(got)


def _is_unnamed(rival: Token) -> bool:
    """Returns whether the rival has a clause of its own with no label in it, as in "it is 9"."""
    clause = clause_of(rival, rival.line.tokens)
    return len(clause) > 2 and content_words(shape_of(clause)) == {"_"}


def _has_the_same_words(right: Token, other: Token) -> bool:
    """Returns whether another print has another number, in the very words of the right one."""
    own, theirs = (
        [token.value if token.kind is Kind.WORD else token.kind for token in line.tokens]
        for line in (right.line, other.line)
    )
    are_others = other.site != right.site and not is_near(other, right)
    return own == theirs and are_others and right.kind is other.kind is Kind.NUMBER


def _comes_next(one: Labelled, rival: Token) -> bool:
    """Returns whether the rival stands right below the value, in the same words or in none.

    It reads as one more item of a list, or as a second answer, even if it is always the same.
    """
    last = one.match.tokens[-1]
    is_echo = one.moment.was_typed(rival) and not one.value.is_list
    is_below = rival.line.above is last.line and not rival.line.is_prompt
    is_aligned = is_below and last.line.tokens.index(last) == rival.line.tokens.index(rival)
    return is_aligned and not is_echo and _has_the_same_words(last, rival)


def _label_picks(one: Labelled, rival: Label) -> bool:
    """Returns whether the solution's label fits the right value's better than the rival's."""
    right, wrong = _count_due_words(one, one.label, rival), _count_due_words(one, rival, one.label)
    is_plainer = content_words(one.label) < content_words(rival)
    return right > wrong or (is_plainer and shares_a_word(one.due_label, one.label) and not wrong)


def _wrong_number_fault(one: Labelled, other: Token) -> Fault:
    due = one.due.line
    text = other_line_was_due(other.line, due)
    seen = ["under the label", one.value.precision.seen(other.value)]
    return fault_at(one.moment, text, seen, other, due, lost_on=one.value.line)


def _rival_questions(pairs: Sequence[tuple[Labelled, Token]]) -> Iterator[Fault]:
    """Asks one question about a rival, with a column for each value that it could be taken for.

    The question is keyed by the wording and the order of the lines.
    """
    columns: dict[object, tuple[str, str]] = {}
    for one, rival in pairs:
        lines = sorted({one.got.line, rival.line}, key=lambda line: line.row)
        key = one.value.name, one.label, *(line.shape for line in lines), lines[0] is one.got.line
        own = in_a_table(one.match.tokens) if one.value.is_list else one.got.line.text
        cell = " / ".join(own if line is one.got.line else line.text for line in lines)
        columns.setdefault(key, (in_a_table(one.value.due[one.moment]), cell))
    asked = question(Topic.SECOND_VALUE, list(columns), columns.values())
    for one, rival in pairs:
        text = f"Your program shows {in_a_sentence(one.match.tokens)}, but also {rival.text}. "
        text += "We cannot tell which is its answer."
        yield fault_at(one.moment, text, None, rival, one.due.line, question=asked)
