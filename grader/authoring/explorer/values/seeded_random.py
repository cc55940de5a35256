"""Makes the random choices of the search, which are the same in every run."""

from _random import Random  # The module `random` is replaced, so that the solution's draws obey us.
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Makes the same random choices on every machine and every version of Python."""

    def __init__(self) -> None:
        self._next_fraction = Random(1).random

    def happens(self, probability: float) -> bool:
        return self._next_fraction() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self._next_fraction() * (high - low + 1))

    def one_of(self, things: Sequence[T]) -> T:
        return things[self.between(0, len(things) - 1)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._next_fraction())
