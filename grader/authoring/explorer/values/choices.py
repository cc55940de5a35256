"""Makes up choices among a few things, the lengths of collections and the counts of repeats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .seeded_random import SeededRandom
from .sources import EdgeCase, ValueSource


@dataclass(eq=False)
class Choice(ValueSource):
    """Gives one of a fixed set of things, as a random draw does."""

    things: Sequence[Any]
    has_traits: bool = True  # Some case is to have each of a few things, or both ends of many.

    def usual_value(self, rng: SeededRandom) -> Any:
        return rng.one_of(self.things)

    def could_give(self, value: Any) -> bool:
        return type(value) is type(self.things[0]) and value in self.things

    def traits_of(self, value: Any) -> list[Any]:
        is_end = value in (self.things[0], self.things[-1])
        return [repr(value)] if self.has_traits and (len(self.things) <= 6 or is_end) else []


@dataclass(eq=False)
class Length(ValueSource):
    """Gives the length of a collection, which is usually three or more."""

    least: int = 1
    most: int = 6

    def __post_init__(self) -> None:
        if self.least == 0:
            self.valid_edge_cases += [EdgeCase.EMPTY]

    def new_value(self, rng: SeededRandom, is_typical: bool) -> Any:
        if not is_typical and rng.happens(0.3):
            return rng.between(self.least, self.most)
        return super().new_value(rng, is_typical)

    def usual_value(self, rng: SeededRandom) -> int:
        return rng.between(max(self.least, min(3, self.most)), self.most)

    def unusual_kinds(self) -> list[str]:
        return [*["empty", "shorter"][: self.least], "longer"]

    def unusual_value(self, kind: str, rng: SeededRandom) -> int:
        longer = self.most + rng.between(1, 6)
        return {"empty": 0, "shorter": self.least - 1, "longer": longer}[kind]

    def edge_case_of(self, value: Any) -> EdgeCase | None:
        return None if value else EdgeCase.EMPTY

    def traits_of(self, value: Any) -> list[Any]:
        return [value if value < 3 else "odd" if value % 2 else "even"]


@dataclass(eq=False)
class Repeats(ValueSource):
    """Gives how often a method is called in a row: once, or about one of the `counts` times."""

    counts: Sequence[int]

    def usual_value(self, rng: SeededRandom) -> int:
        return 1

    def unusual_kinds(self) -> list[str]:
        return ["often"] if self.counts else []

    def unusual_value(self, kind: str, rng: SeededRandom) -> int:
        return rng.one_of(self.counts) + rng.between(-1, 1)
