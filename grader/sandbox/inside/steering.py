"""Decides which population a draw belongs to, and what it gives."""

import bisect
import itertools
from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ..inputs import DIE, HUNDREDTHS, Experiment, Population
from ..wire import Message

_MAX_LISTED = 10_000  # of a larger population, only the size is compared
_MAX_FILLERS = 200  # then draws are real, or a loop that waits for another value would hang
_MIN_DECK = 10  # a draw from fewer things is not taken for one from what is left of them


class NotSteerable(Exception):
    """This draw belongs to no population, or no value is left for it."""


class Values:
    """Holds the values that are still to come from one population."""

    def __init__(self, number: int, population: Population, values: Sequence[Any]) -> None:
        self.number = number
        self.population = population
        self.waiting = deque(values)
        self.taken: list[Any] = []
        self.passed_over = 0
        self.sites: set[str] = set()  # of the calls that have drawn from it

    def things_for(self, offered: Sequence[Any], site: str) -> Sequence[Any] | None:
        """Returns the population, or what is left of it as a deck, if as many are offered."""
        whole, size = self.population, len(offered)
        if size == len(whole):
            return whole
        # Only a range of positions picks from a deck. Any other is the population with an end cut,
        # unless one and the same call has offered the whole of it before.
        first_positions = (0,) if whole[0] == 1 and site not in self.sites else (0, 1)
        if type(offered) is range and offered.start not in first_positions:
            return None
        if size != len(whole) - len(self.taken) or not _MIN_DECK <= len(whole) <= _MAX_LISTED:
            return None
        left = list((Counter(whole) - Counter(self.taken)).elements())
        return left if len(left) == size and all(v in left for v in [*self.waiting][:1]) else None


class Pick:
    """Steers one call of the student's that draws. `report` says what became of it."""

    def __init__(
        self, populations: list[Values], experiment: Experiment | None, site: str, hints: Any = ()
    ) -> None:
        """Takes as `hints` the calling code's constants, such as the 100 in `random() * 100`."""
        self.experiment = experiment
        self.report: Message = {"site": site, "population": -1, "size": 0, "taken": 0, "spare": 0}
        self.left_to_chance = False
        self._populations = sorted(populations, key=lambda values: not values.waiting)
        self._wasted = bool(experiment and site in experiment.wasted_sites)
        self._hints = hints

    def among(self, things: Sequence[Any], weights: Any = None) -> Callable[[], int]:
        """Returns a function that gives the position of each next value among `things`."""
        size = len(things)
        if weights is not None and max(weights) - min(weights) > 1e-9:
            fraction, ends = self._hundredths(), list(itertools.accumulate(weights))
            self.report["size"] = size
            return lambda: bisect.bisect(ends, fraction() * ends[-1])
        self.report["size"] = min(size, 2**53)
        site = self.report["site"]
        others = (values for values in self._populations if values.population != HUNDREDTHS)
        fitting = [(v, own) for v in others if (own := v.things_for(things, site)) is not None]
        for values, _ in fitting:
            if type(things) is range and things == values.population:
                self._choose_population(values, "value")
                return lambda: self._next(values, size, things.index)
        keys = _keys_if_all_have_one(things) if fitting else None
        for values, own in fitting:
            if keys and Counter(keys) == Counter(_keys_if_all_have_one(own) or ()):
                self._choose_population(values, "value")
                return lambda: self._next(values, size, lambda value: keys.index(_key(value)))
        for values, own in fitting:
            if not keys or len(set(keys)) == len(set(_keys_if_all_have_one(own) or own)):
                self._choose_population(values, "position")
                return lambda: self._next(values, size, own.index)
        fraction = self._hundredths()
        return lambda: int(fraction() * size)

    def _hundredths(self) -> Callable[[], float]:
        """Returns a function that gives each next value of the script's "random()", if any."""
        values = next((v for v in self._populations if v.population == HUNDREDTHS), None)
        if values is None:
            raise NotSteerable
        self._choose_population(values, "fraction")
        return lambda: (self._next(values, 100, HUNDREDTHS.index) + 0.5) / 100

    def fraction(self, width: float = 1, size: int | None = None) -> Callable[[], float]:
        """Returns a function that gives each next value as a number from 0 to 1.

        The caller spreads that number over `width`, as `uniform` does.
        """
        self.report["size"] = size = size or (0 if width == 1 else round(width))
        if any(values.population == HUNDREDTHS for values in self._populations):
            return self._hundredths()
        fitting = [v for v in self._populations if size in (0, len(v.population))]
        if not fitting or not (width == 1 or size - 0.1 < width <= size):
            raise NotSteerable
        values = min(fitting, key=lambda v: (not v.waiting, len(v.population) not in self._hints))
        self._choose_population(values, "fraction")
        whole, part = len(values.population), (self.experiment or Experiment).fraction
        return lambda: (self._next(values, whole, values.population.index) + part) / whole

    def deal(self, things: Sequence[Any], count: int | None = None) -> list[int]:
        """Returns `count` different positions among `things`, or as many as a shuffle takes."""
        position, dealt = self.among(things), list[int]()
        values, keys = self._values, _keys_if_all_have_one(things)
        one = values.population == DIE or (self.experiment or Experiment).shuffles_for_each
        self.report["shuffled"] = count is None
        self.left_to_chance = True
        if count and count > 1 and values.population == DIE and not self.experiment:
            raise NotSteerable  # dice can repeat, so a sample is not a roll
        while len(dealt) < (count or (1 if one else len(things))):
            if dealt and not values.waiting:
                break
            at = position()
            twins = (i for i in range(len(things)) if keys and keys[i] == keys[at])
            if (free := next((i for i in (at, *twins) if i not in dealt), None)) is None:
                if count and values.population != DIE and not self._wasted:
                    continue  # A sample passes over a repeat, as a loop that draws again does.
                if not self._wasted:  # the repeated value is kept for the next shuffle
                    values.waiting.appendleft(values.taken.pop())
                    self.report["taken"] -= 1
                break
            dealt.append(free)
        self.left_to_chance = len(dealt) != count
        return dealt

    def _choose_population(self, values: Values, how: str) -> None:
        self._values = values
        values.sites.add(self.report["site"])
        self.report |= {"population": values.number, "how": how}
        if not (values.waiting or self.experiment):
            raise NotSteerable

    def _next(self, values: Values, size: int, position_of: Callable[[Any], int]) -> int:
        """Takes the next waiting value and returns its position, or a filler for a spare draw."""
        experiment = self.experiment or Experiment()
        if self._wasted or not values.waiting or values.passed_over < experiment.wasted_each:
            values.passed_over += not self._wasted
            self.report["spare"] += 1
            if not self.experiment or values.passed_over > _MAX_FILLERS:
                raise NotSteerable
            return experiment.filler % size
        position = position_of(values.waiting[0])
        values.taken.append(values.waiting.popleft())
        values.passed_over = 0
        self.report["taken"] += 1
        return position


def _keys_if_all_have_one(things: Sequence[Any]) -> list[Hashable] | None:
    keys = list(map(_key, things)) if len(things) <= _MAX_LISTED else None
    return None if keys is None or None in keys else keys


def _key(thing: Any) -> Hashable:
    """Gives 6 and "6", or "A" and "a", one key. It is None where that would run student code."""
    if type(thing) in (tuple, list):
        return None if (keys := _keys_if_all_have_one(thing)) is None else tuple(keys)
    plain = type(thing) in (int, float, str) or type(thing).__module__ == "numpy"
    return str(thing).casefold() if plain else None
