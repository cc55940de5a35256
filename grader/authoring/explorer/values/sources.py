"""Defines where the values of one input come from, and how a case records those that it took."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from .seeded_random import SeededRandom


class EdgeCase(StrEnum):
    """Names a kind of case that many handouts say nothing about."""

    NEGATIVE = "negative"
    ZERO = "zero"
    EMPTY = "empty"
    OTHER = "other"  # a choice that is not on the menu
    CAPITALS = "capitals"  # a choice in another case than the menu's
    NO_SUCH_DAY = "no such day"  # such as the 31st of April
    TIE = "tie"  # two equal numbers, of which a program is to show the larger or the smaller
    LARGE = "large"
    BELOW_ZERO = "below zero"  # a negative result from positive inputs
    IDLE_LOOP = "idle loop"  # an input so small that a loop never runs


@dataclass(eq=False, kw_only=True)
class ValueSource:
    """Makes up the values of one input, such as a parameter or the answers to one prompt.

    An unusual kind of value, such as a negative number, may lie outside the homework's terms. So a
    source gives that kind only after the search has seen that the solution has a branch for it.
    """

    allowed_kinds: list[str] = field(default_factory=list)  # the unusual kinds that it now gives
    valid_edge_cases: list[str] = field(default_factory=list)  # as an example or a name shows
    shown: list[Any] = field(default_factory=list)  # the values of the examples of a parameter
    options: list[Any] = field(default_factory=list)  # constants that the solution tests it for
    limits: list[float] = field(default_factory=list)  # constants that it tests with < or >
    is_menu: bool = False  # The input takes nothing but its options.
    screen: str = ""  # what the program showed before it asked, which may list the options

    def make(self, chooser: "ValueChooser") -> Any:
        return chooser.take(self)

    def new_value(self, rng: SeededRandom, is_typical: bool) -> Any:
        """Returns a usual value, or now and then an option or a value of an allowed kind."""
        if self.allowed_kinds and rng.happens(0.5 if self.is_menu else 0.1 if is_typical else 0.3):
            return self.unusual_value(rng.one_of(self.allowed_kinds), rng)
        if self.is_menu or (self.options and rng.happens(0.25)):
            return rng.one_of(self.options)
        return self.usual_value(rng)

    def usual_value(self, rng: SeededRandom) -> Any:
        raise NotImplementedError

    def unusual_kinds(self) -> list[str]:
        """Lists the kinds of value that the search should try, to see if they have a branch."""
        return []

    def unusual_value(self, kind: str, rng: SeededRandom) -> Any:
        return self.usual_value(rng)

    def could_give(self, value: Any) -> bool:
        """Returns whether a value from elsewhere, such as another input, suits this input."""
        return False

    def edge_case_of(self, value: Any) -> EdgeCase | None:
        return None

    def value_related_to(self, earlier: Any, rng: SeededRandom) -> Any:
        """Returns a value made from another input's, such as a piece of that text, or else None."""

    def crowded_value(self, rng: SeededRandom) -> Any:
        """Returns one of a very few values, or a text of very few letters, or else None."""

    def traits_of(self, value: Any) -> list[Any]:
        """Names what is special about a value, so that some case with that trait gets chosen."""
        return [value] if value in self.options else []


ValuesBySource = dict[ValueSource, list[Any]]


class ValueChooser:
    """Chooses and records the values of one case: first the `planned` ones, and then new ones.

    In a typical case the values differ from one another, so that no answer is right by coincidence.
    In a crowded one they are small and alike, so that they meet, match and overlap.
    """

    def __init__(
        self, rng: SeededRandom, planned: ValuesBySource | None, is_typical: bool, is_crowded: bool
    ) -> None:
        self.rng = rng
        self.is_typical = is_typical
        self.taken: ValuesBySource = {}
        self.typed: ValuesBySource = {}  # the whole answers that were put together from parts
        self.patterns: set[tuple[Any, ...]] = set()  # how the arguments relate to one another
        self._planned = planned or {}
        self._earlier: list[Any] = []  # the values of all sources, in the order of taking
        self._reuses_values = not is_typical and rng.happens(0.5)
        self._is_crowded = is_crowded

    def take(self, source: ValueSource) -> Any:
        taken, planned = self.taken.setdefault(source, []), self._planned.get(source, ())
        value = planned[len(taken)] if len(taken) < len(planned) else self._new_value(source)
        taken.append(value)
        self._earlier.append(value)
        return value

    def _new_value(self, source: ValueSource) -> Any:
        """Makes up a value. Some cases reuse earlier ones, so that ties and matches occur."""
        if self._is_crowded and (crowded := source.crowded_value(self.rng)) is not None:
            return crowded
        if self._reuses_values and self._earlier and self.rng.happens(0.5):
            earlier = self.rng.one_of(self.taken[source] or self._earlier)
            related = None if self.taken[source] else source.value_related_to(earlier, self.rng)
            if related or source.could_give(earlier):
                return related or earlier
        for _ in range(4):
            value = source.new_value(self.rng, self.is_typical)
            if not self.is_typical or value in source.options or value not in self._earlier:
                break
        return value
