"""Finds score cards on a screen. Unlike in a score table, a label may have no number yet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from .tables import label_pattern, read_table

Value = int | float | None

_MIN_LABELS = 3


@dataclass(frozen=True)
class Card:
    """Holds one score card. It is `plain` if no label has a second number beside it."""

    values: dict[str, Value]
    rows: range
    plain: bool
    second_values: dict[str, Value] = field(default_factory=dict)  # from adjoining rows


def cards_in(lines: Sequence[str], labels: tuple[str, ...]) -> list[Card]:
    """Returns the cards from the top down. A card is a run of lines with no label twice."""
    read = [(row, *labelled(line, labels)) for row, line in enumerate(lines)]
    read = [entry for entry in read if entry[1]]
    possible = []
    for start, (first, _, _) in enumerate(read):
        values: dict[str, Value] = {}
        last, plain = first, True
        for row, more, is_plain in read[start:]:
            if not values.keys().isdisjoint(more):
                break
            values |= more
            last, plain = row, plain and is_plain
        if len(values) >= _MIN_LABELS:
            possible.append(Card(values, range(first, last + 1), plain))
    cards: list[Card] = []
    for card in sorted(possible, key=lambda card: (-len(card.values), len(card.rows))):
        if all(card.rows[0] > kept.rows[-1] or card.rows[-1] < kept.rows[0] for kept in cards):
            cards.append(card)
    for card in cards:
        for row in (card.rows[0] - 1, card.rows[-1] + 1):
            if 0 <= row < len(lines) and not any(row in other.rows for other in cards):
                card.second_values.update(_bare_values(lines[row], labels))
    return sorted(cards, key=lambda card: card.rows[0])


def _bare_values(line: str, labels: tuple[str, ...]) -> dict[str, Value]:
    """Returns a line's labelled values, unless other text shows that it is no row of a card."""
    values = labelled(line, labels)[0]
    if not values or re.search(r"[^\d\s:|]", label_pattern(labels).sub("", line)):
        return {}
    return {label: value for label, value in values.items() if value is not None}


@lru_cache(maxsize=8192)
def labelled(line: str, labels: tuple[str, ...]) -> tuple[dict[str, Value], bool]:
    """Returns a line's labels with their values, and whether the line has no other number."""
    matches = list(label_pattern(labels).finditer(line))
    if not matches:
        return {}, True
    places = [int(str(match.lastgroup).removeprefix("label")) for match in matches]
    is_numbered = bool(re.search(r"\d", line[: matches[0].start()]))
    values: dict[str, Value] = {}
    plain = True
    for at, match in enumerate(matches):
        label, goes_on = labels[places[at]], at + 1 < len(matches)
        beside = line[match.end() : matches[at + 1].start() if goes_on else None]
        if goes_on and is_numbered:  # as in "1 Ones -   7 Pair 12", where the 7 is no value
            beside = re.sub(rf"\b0?{places[at + 1] + 1}\W*$", "", beside)
        cells = read_table(f"{label} {beside}", [label])
        values[label] = cells[0].value if cells else None
        plain &= len(re.findall(r"\d+|\s-+(?!\S)", beside)) <= 1
        plain &= bool(cells) or not re.search(r"\d", beside)
    return values, plain
