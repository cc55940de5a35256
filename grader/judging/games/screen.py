"""A stretch of a dice game's screen, with all that the readers find on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..dialogue.excerpt import lines_at
from .cards import Card, cards_in, labelled
from .dice import Roll
from .drawn_dice import with_drawn_dice_as_digits
from .lines import lines_of
from .players import Line, read_line
from .roll_tables import Table, tables_in
from .rolls import likeliest, may_be_roll, rolls_in, without_asides
from .totals import Totals, totals_in


@dataclass(frozen=True)
class Screen:
    """A roll has `count` dice, and `labels` are those of the game's tables or cards."""

    text: str
    count: int
    labels: tuple[str, ...] = ()
    pauses: Collection[int] = ()  # rows
    first_row: int = 0  # dice above it are only examples

    @cached_property
    def printed(self) -> list[str]:
        return lines_of(self.text)

    @cached_property
    def lines(self) -> list[Line]:
        return list(map(read_line, self._with_digits))

    @cached_property
    def cards(self) -> list[Card]:
        return cards_in(self.printed, self.labels)

    @cached_property
    def tables(self) -> list[Table]:
        return tables_in(self._with_digits, self.count, self.labels, self.pauses)

    @cached_property
    def rolls(self) -> list[Roll]:
        rolls = rolls_in(self._outside_tables, self.count)
        return [roll for roll in rolls if roll.row >= self.first_row]

    @property
    def last_roll(self) -> Roll | None:
        """The dice that are on the table, if it shows any."""
        return next(reversed(likeliest(self.rolls)), None)

    @property
    def announces_result(self) -> bool:
        return any(line.results for line in self.lines)

    def totals(self, players: int, lines: Sequence[Line] | None = None) -> list[Totals]:
        """On the whole of it, or among some lines."""
        return totals_in(self.lines if lines is None else lines, players)

    def place(self, row: int) -> str:
        """The lines around a row, for a message."""
        return lines_at(self.printed, row)

    def first_difference(self, other: "Screen") -> int | None:
        """The first row that differs in what may be dice."""
        own, others = (
            [line if may_be_roll(line, self.count) else without_asides(line) for line in lines]
            for lines in (self._outside_tables, other._outside_tables)
        )
        rows = (row for row, pair in enumerate(zip(own, others, strict=False)) if len({*pair}) > 1)
        return next(rows, None)

    @cached_property
    def _with_digits(self) -> list[str]:
        return with_drawn_dice_as_digits(self.printed)

    @cached_property
    def _outside_tables(self) -> list[str]:
        """The numbered rows of a card can look like dice that stand one below another."""
        if not self.labels:
            return self._with_digits
        return [_unless_labelled(line, self.labels, self.count) for line in self._with_digits]


@lru_cache(maxsize=8192)
def _unless_labelled(line: str, labels: tuple[str, ...], count: int) -> str:
    return "" if labelled(line, labels)[0] and not rolls_in([line], count) else line
