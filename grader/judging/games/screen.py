"""Brings together all that the readers find on a stretch of a dice game's screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..dialogue.excerpt import lines_at
from .cards import Card, cards_in, labelled
from .dice import Roll
from .drawn_dice import with_drawn_dice_as_digits
from .lines import lines_of
from .players import GameLine, read_line
from .roll_tables import Table, tables_in
from .rolls import likeliest, may_be_roll, rolls_in, without_asides
from .totals import Totals, totals_in


@dataclass(frozen=True)
class Screen:
    """Reads a stretch of screen. A roll has `count` dice, and tables have these `labels`."""

    text: str
    count: int
    labels: tuple[str, ...] = ()
    pauses: Collection[int] = ()  # rows
    first_row: int = 0  # dice above it are only examples

    @cached_property
    def printed(self) -> list[str]:
        return lines_of(self.text)

    @cached_property
    def lines(self) -> list[GameLine]:
        return list(map(read_line, self._dice_as_digits))

    @cached_property
    def cards(self) -> list[Card]:
        return cards_in(self.printed, self.labels)

    @cached_property
    def tables(self) -> list[Table]:
        return tables_in(self._dice_as_digits, self.count, self.labels, self.pauses)

    @cached_property
    def rolls(self) -> list[Roll]:
        rolls = rolls_in(self._outside_tables, self.count)
        return [roll for roll in rolls if roll.row >= self.first_row]

    @property
    def last_roll(self) -> Roll | None:
        """Returns the latest of the likeliest rolls, or None if no dice are shown."""
        return next(reversed(likeliest(self.rolls)), None)

    @property
    def announces_result(self) -> bool:
        return any(line.results for line in self.lines)

    def totals(self, players: int, lines: Sequence[GameLine] | None = None) -> list[Totals]:
        """Returns each reading of the players' totals, in `lines` or else on the whole screen."""
        return totals_in(self.lines if lines is None else lines, players)

    def place(self, row: int) -> str:
        """Returns the lines around a row, quoted for a message."""
        return lines_at(self.printed, row)

    def first_difference(self, other: "Screen") -> int | None:
        """Returns the first row on which the two screens differ in what may be dice."""
        own, others = (
            [line if may_be_roll(line, self.count) else without_asides(line) for line in lines]
            for lines in (self._outside_tables, other._outside_tables)
        )
        rows = (row for row, pair in enumerate(zip(own, others, strict=False)) if len({*pair}) > 1)
        return next(rows, None)

    @cached_property
    def _dice_as_digits(self) -> list[str]:
        return with_drawn_dice_as_digits(self.printed)

    @cached_property
    def _outside_tables(self) -> list[str]:
        """Returns the lines with a card's rows blanked, as their numbers can look like dice."""
        if not self.labels:
            return self._dice_as_digits
        return [_unless_labelled(line, self.labels, self.count) for line in self._dice_as_digits]


@lru_cache(maxsize=8192)
def _unless_labelled(line: str, labels: tuple[str, ...], count: int) -> str:
    return "" if labelled(line, labels)[0] and not rolls_in([line], count) else line
