"""Makes the seeded choices from which a case is built, and records them so that they can change."""

from _random import Random  # The module `random` is the solution's, and is steered.
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

T = TypeVar("T")


class Chance:
    """Gives the same choices on every machine and version of Python."""

    def __init__(self) -> None:
        self._fraction = Random(1).random

    def happens(self, probability: float) -> bool:
        return self._fraction() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self._fraction() * (high - low + 1))

    def one_of(self, things: Sequence[T]) -> T:
        return things[self.between(0, len(things) - 1)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._fraction())


class Oddity(StrEnum):
    """Names something about a case that a handout may leave open."""

    NEGATIVE = "negative"
    ZERO = "zero"
    EMPTY = "empty"
    OTHER = "other"  # a choice that is not on the menu
    CAPITALS = "capitals"  # a choice in another case than the menu's
    LARGE = "large"
    BELOW_ZERO = "below zero"  # a negative result from positive inputs
    IDLE_LOOP = "idle loop"  # an input so small that a loop never runs


@dataclass(eq=False, kw_only=True)
class Slot:
    """Stands for one place in an input, such as a parameter or the answers to one prompt.

    A liberty is a kind of value that may lie outside the homework's terms, such as a negative
    number. A slot gives such values only once the search has granted it that liberty.
    """

    granted: list[str] = field(default_factory=list)
    vouched: list[str] = field(default_factory=list)  # oddities that an example or a name allows
    options: list[Any] = field(default_factory=list)  # constants that a value is tested for
    limits: list[float] = field(default_factory=list)  # constants that a value is ordered against
    is_menu: bool = False  # It takes nothing but its options.
    screen: str = ""  # what the program showed before it asked, which may offer options

    def make(self, picks: "Picks") -> Any:
        return picks.take(self)

    def usual(self, chance: Chance) -> Any:
        raise NotImplementedError

    def liberties(self) -> list[str]:
        return []

    def unusual(self, liberty: str, chance: Chance) -> Any:
        return self.usual(chance)

    def allows(self, value: Any) -> bool:
        """Returns whether a value from elsewhere, such as another slot, is within the terms."""
        return False

    def oddity(self, value: Any) -> Oddity | None:
        return None

    def related_to(self, earlier: Any, chance: Chance) -> Any:
        """Returns a value made from another slot's, such as a piece of that text, or else None."""

    def traits(self, value: Any) -> list[Any]:
        """Names what is special about a value, so that some case is chosen to have it."""
        return [value] if value in self.options else []

    def fresh(self, chance: Chance, is_typical: bool) -> Any:
        if self.granted and chance.happens(0.5 if self.is_menu else 0.1 if is_typical else 0.3):
            return self.unusual(chance.one_of(self.granted), chance)
        if self.is_menu or (self.options and chance.happens(0.25)):
            return chance.one_of(self.options)
        return self.usual(chance)


Plan = dict[Slot, list[Any]]


class Picks:
    """Gives each slot its planned values in turn, and then fresh ones.

    In a typical case the values differ from one another, so that none is right by coincidence.
    """

    def __init__(self, chance: Chance, plan: Plan | None = None, is_typical: bool = False) -> None:
        self.chance = chance
        self.is_typical = is_typical
        self.taken: Plan = {}
        self.shown: Plan = {}  # whole answers, which a slot's parts have made
        self.values: list[Any] = []  # in the order of taking
        self.patterns: set[tuple[Any, ...]] = set()  # how the arguments relate to one another
        self._plan = plan or {}
        self._echoes = not is_typical and chance.happens(0.5)

    def take(self, slot: Slot) -> Any:
        own, planned = self.taken.setdefault(slot, []), self._plan.get(slot, ())
        value = planned[len(own)] if len(own) < len(planned) else self._fresh(slot)
        own.append(value)
        self.values.append(value)
        return value

    def _fresh(self, slot: Slot) -> Any:
        if self._echoes and self.values and self.chance.happens(0.5):
            earlier = self.chance.one_of(self.taken[slot] or self.values)
            related = None if self.taken[slot] else slot.related_to(earlier, self.chance)
            if related or slot.allows(earlier):
                return related or earlier
        for _ in range(4):
            value = slot.fresh(self.chance, self.is_typical)
            if not self.is_typical or value in slot.options or value not in self.values:
                break
        return value
