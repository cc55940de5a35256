"""Finds the solution's values that are facts: those that are neither fixed nor mere echoes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...text import shorten
from ..answers.tokens import Token
from .english import FILLERS, REFUSAL
from .precision import Precision
from .steps import Line, Screens
from .values import (
    Family,
    Value,
    grouped_by,
    in_every_run,
    is_constant,
    is_echo,
    members,
    slots_of,
    tokens_of,
)

_SHORT = 3  # a list of just so many values may mix echoes with facts


@dataclass(frozen=True)
class ValueFact:
    """What is due at each moment: one value, or a list of them in order."""

    due: Family
    precision: Precision

    @property
    def is_series(self) -> bool:
        return any(len(own) > 1 for own in self.due.values())

    def describe(self) -> str:
        first = members(self.due)[0]
        kind = "list" if self.is_series else "word" if first.token.is_word else "number"
        return f'the {kind} in "{shorten(first.line.text, 50)}"'


def value_facts(
    values: Sequence[Value], runs: int, rounds: bool, within: float | None
) -> list[ValueFact]:
    facts = []
    for family in grouped_by(_without_repeated_questions(values), lambda value: value.family):
        for part in _parts(family, runs):
            if not is_wording(part, runs):
                facts.append(
                    ValueFact(part, Precision.of(tokens_of(members(part)), rounds, within))
                )
    return facts


def _without_repeated_questions(values: Sequence[Value]) -> list[Value]:
    """After the prompt "9 + 8 =", only the 17 is news in the line "9 + 8 = 17"."""

    def key(value: Value, later: int) -> tuple[object, ...]:
        return value.moment.run, value.moment.index + later, value.family, value.token.value

    asked = {key(value, 1) for value in values if value.line.is_prompt}
    repeats = {value for value in values if not value.line.is_prompt and key(value, 0) in asked}
    whole = {value.line for value in values if value not in repeats}
    return [value for value in values if value not in repeats or value.line not in whole]


def _parts(family: Family, runs: int) -> list[Family]:
    """The columns of a table, or the places of a short list that is partly wording."""
    widths = set(Counter(value.line for value in members(family)).values())
    lengths = set(map(len, family.values()))
    if len(widths) == 1 and 1 < min(widths) < max(lengths):
        return grouped_by(members(family), lambda value: value.column)
    worked_out = [v for v in members(family) if v.token.is_word and not v.token.phrase]
    if max(lengths) > max(widths) and worked_out and min(widths) > 1:  # as in "2 sweet potato"
        return grouped_by(members(family), lambda value: value.token.is_word)
    gaps = {value.token.gap for own in family.values() for value in own[1:]}
    is_date = lengths == {3} and gaps <= set("-/:")
    if len(lengths) == 1 and max(lengths) <= _SHORT and not (is_date or is_wording(family, runs)):
        slots = slots_of(family)
        if any(is_wording(slot, runs) for slot in slots):
            return slots
    return [family]


def is_wording(family: Family, runs: int) -> bool:
    values, always = members(family), in_every_run(family, runs)
    if is_echo(family):
        # Printed bare and only at times, as FizzBuzz does, it has been picked out.
        return always or any(value.before or value.after for value in values)
    if is_constant(family):
        return always or all(v.line.is_prompt or REFUSAL.search(v.line.text) for v in values)
    return _only_counts(values)


def _only_counts(values: list[Value]) -> bool:
    """As in "Round 2", or in the numbers down the side of a table."""
    by_run: dict[int, list[object]] = {}
    for value in values:
        by_run.setdefault(value.moment.run, []).append(value.token.value)
    counts = any(
        all(own == list(range(s, s + len(own))) for own in by_run.values()) for s in (0, 1)
    )
    beside_another = all(sum(not t.is_word for t in v.line.tokens) > 1 for v in values)
    is_column = beside_another and len({value.line for value in values}) == len(values)
    return counts and (is_column or all(value.moment.then for value in values))


def listed_words(screens: Screens) -> set[str]:
    """The solution's own words that are items of a list, as Fizz is, and no labels in one."""
    listed: set[str] = set()
    for lines in screens.values():
        lines = [line for line in lines if not line.is_prompt]
        counts = Counter(str(t.value) for line in lines for t in line.tokens if t.phrase)
        repeated = {word for word, count in counts.items() if count > 1 and word not in FILLERS}
        items = {word for word in repeated if _is_item(word, lines)}
        if items:  # then so is one that comes only once, as FizzBuzz may
            widths = {
                len(line.tokens) for line in lines if any(t.value in items for t in line.tokens)
            }
            like = [line for line in lines if len(line.tokens) in widths]
            items |= {word for word in counts.keys() - FILLERS if _is_item(word, lines, like)}
        listed |= items
    every = [Counter(t.value for line in lines for t in line.tokens) for lines in screens.values()]
    varies = {word for word in listed if len({count[word] for count in every} - {0}) > 1}
    return listed if varies else set()


def _is_item(word: str, lines: list[Line], among: list[Line] | None = None) -> bool:
    own = [line for line in lines if any(token.value == word for token in line.tokens)]
    if among is not None and not all(line in among for line in own):
        return False
    if any(len(line.tokens) > _SHORT * 2 and _has_data(line) for line in own) and len(own) == 1:
        return all(
            len(t.phrase) == 1 and ":" not in t.gap for t in own[0].tokens if t.value == word
        )
    if all(_has_data(line) for line in own):
        is_label = all(line.tokens[0].phrase and word in line.tokens[0].phrase for line in own)
        starts = {tuple(map(_is_data, line.tokens[:1])) for line in own}
        rows = [line for line in lines if _has_data(line) and (_is_data(line.tokens[0]),) in starts]
        last = all(word in line.tokens[-1].phrase for line in own)
        return not is_label and last and len(own) < len(rows)
    return all(len(line.tokens) <= 2 for line in own)


def _is_data(token: Token) -> bool:
    return not token.phrase


def _has_data(line: Line) -> bool:
    return any(map(_is_data, line.tokens))
