"""Makes up the numbers of one input."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .seeded_random import SeededRandom
from .sources import EdgeCase, ValueChooser, ValueSource

LARGEST = 10**7
LAST_CODE = 12  # Larger numbers are amounts, and do not stand for days or choices.


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def numbers_not_among(options: Sequence[float], last: float = 0) -> list[int]:
    """Returns the other numbers from 1 to the last option or `last`, or else the next one.

    An `else` most likely stands for those, as for the weekdays or a menu's last choice.
    """
    end = int(max(last, *options))
    gaps = [number for number in range(1, min(end, 1000) + 1) if number not in options]
    return gaps or [end + 1]


@dataclass(eq=False)
class Number(ValueSource):
    """Gives numbers that are usually from `low` to `high`, and within `least` and `most`.

    Only an edge case goes beyond those.
    """

    low: float = 3
    high: float = 24
    decimals: int = 0
    least: float = 1
    most: float = LARGEST
    edges: tuple[float, ...] = ()  # values at the ends of its range that are known to be valid
    divisors: Sequence[int] = ()  # the constants by which the solution divides
    scale: float = 0  # the largest number in the solution's code
    could_have_decimals: bool = False  # The solution would take them, but may not ask for them.
    label: str = ""  # its prompt or its name, unless an example says more
    is_closed: bool = False  # No limit in the code widens its range.
    is_code: bool = False  # The solution does the same for all numbers that are not its options.
    has_no_sign: bool = False  # The solution takes a minus for a letter, as others need not.
    is_float: bool = False  # A whole value is written as 5.0.

    def __post_init__(self) -> None:
        if self.least <= 0:
            self.valid_edge_cases += [EdgeCase.ZERO]
        if self.least < 0:
            self.valid_edge_cases += [EdgeCase.NEGATIVE]

    def make(self, chooser: ValueChooser) -> Any:
        return float(chooser.take(self)) if self.is_float else chooser.take(self)

    def add_limit(self, limit: float, needs_lower: bool) -> None:
        """Widens the range to both sides of a constant that the solution compares this input with.

        `needs_lower` is set for a test such as `x < limit`, which only a lower value meets.
        """
        if limit in self.limits:
            return
        self.limits.append(limit)
        if limit % 1 and (self.decimals or self.could_have_decimals):
            self.decimals, self.could_have_decimals = 2, False
        self.is_menu = False
        if self.is_closed:
            return
        if self.most < 100 and not needs_lower:  # Its range is known, as that of a die is.
            self.least = min(self.least, limit)
        elif limit < self.least or (limit == self.least and needs_lower):
            self.least = limit - 1 if limit > 0 else limit - 9
        if (
            limit >= self.most
        ):  # A limit within a known range, such as an hour's, does not widen it.
            self.most = limit + max(2, abs(limit) // 5)
        if 2 < 2 * max(self.limits) < self.low:  # The name has misled, and the values are smaller.
            self.low, self.high = max(self.limits) / 2, 2 * max(self.limits)

    def keep_below(self, end: int, is_closed: bool) -> None:
        """Makes it a unit that stays below the next, as minutes stay below 60."""
        self.low, self.high, self.edges, self.is_closed = 1, end - 1, (1, end - 1), is_closed
        self.most = end + 2 if self.limits and not is_closed else end - 1

    def rounded(self, value: float) -> float:
        value = round(value, self.decimals)
        return int(value) if value == int(value) else value

    def new_value(self, rng: SeededRandom, is_typical: bool) -> Any:
        special = None if is_typical or self.is_menu else self._error_prone_value(rng)
        if special is None:
            return super().new_value(rng, is_typical)
        return special if self.could_give(special) else self.usual_value(rng)

    def _error_prone_value(self, rng: SeededRandom) -> float | None:
        """Now and then returns a number at which programs go wrong, such as one beside a limit."""
        near_limits = [limit + step for limit in self.limits for step in (-1, 0, 1)]
        if (ends := [*self.edges, *near_limits]) and rng.happens(0.25):
            return self.rounded(rng.one_of(ends))
        if self.divisors and rng.happens(0.3):
            divisor = rng.one_of(self.divisors)
            multiple = divisor * (int(self.usual_value(rng)) // divisor + rng.between(0, 1))
            return multiple + rng.one_of([0, 0, 1, -1, 5])
        if rng.happens(0.1) and self.could_give(small := rng.between(2, 5)) and self.low <= 5:
            return small
        # A longer number tries what a short one cannot, such as a digit for thousands.
        if self.scale > self.high and rng.happens(0.2):
            return rng.between(int(self.high), int(min(3 * self.scale, self.most)))
        return None

    def usual_value(self, rng: SeededRandom) -> float:
        """Returns a number from the usual range or near a limit, as round as a person's is."""
        low, high = self.low, self.high
        if self.limits and rng.happens(0.7 if max(self.limits) > 2 else 0.2):
            limit = rng.one_of(self.limits)
            distance = max(3, abs(limit) / 3)
            low, high = max(self.least, limit - distance), min(self.most, limit + distance)
        step: float = 10 ** max(0, int(math.log10(max(1, high - low))) - 3)
        if self.decimals and (high - low < 3 or (step == 1 and rng.happens(0.4))):
            step = (
                0.1**self.decimals
                if high - low < 1 or rng.happens(0.3)
                else 0.5
                if high - low > 9
                else 0.1
            )
        return self.rounded(step * rng.between(math.ceil(low / step), int(high / step + 1e-9)))

    def crowded_value(self, rng: SeededRandom) -> float | None:
        small = [one for one in (*self.options, 0, 1, 2, 3, 4, 5) if self.could_give(one)]
        return rng.one_of(small) if small and self.low <= 5 else None

    @property
    def _other_codes(self) -> list[int]:
        return numbers_not_among(self.options, self.most if self.most <= LAST_CODE else 0)

    def unusual_kinds(self) -> list[str]:
        """Lists the edge cases outside its bounds: a negative, 0, or a choice not on a menu."""
        if self.is_menu:
            return [EdgeCase.OTHER]
        if self.most < 1:  # It is a share of a whole.
            return []
        samples = ({} if self.has_no_sign else {EdgeCase.NEGATIVE: -2}) | {EdgeCase.ZERO: 0}
        return [kind for kind, value in samples.items() if value < self.least]

    def unusual_value(self, kind: str, rng: SeededRandom) -> float:
        if kind == EdgeCase.OTHER:
            if self.is_code:
                return rng.one_of(self._other_codes)
            last_option = max(self.options)
            return self.usual_value(rng) + (0 if self.high > last_option else last_option)
        return 0 if kind == EdgeCase.ZERO else -abs(self.usual_value(rng))

    def could_give(self, value: Any) -> bool:
        if not is_number(value) or value != round(value, self.decimals):
            return False
        if value in self.options or (self.is_menu and not self.allowed_kinds):
            return value in self.options
        if self.is_menu and self.is_code:
            return value in self._other_codes
        is_allowed = value <= 0 and self.edge_case_of(value) in self.allowed_kinds
        return bool(self.least <= value <= self.most or is_allowed)

    def edge_case_of(self, value: Any) -> EdgeCase | None:
        if value <= 0:
            return EdgeCase.NEGATIVE if value else EdgeCase.ZERO
        usual = max(4 * self.high, 3 * self.scale, *(2 * limit for limit in self.limits))
        return EdgeCase.LARGE if value > usual else None

    def traits_of(self, value: Any) -> list[Any]:
        is_one_of_few = self.most <= 12 and not self.decimals
        if is_one_of_few or value in self.options or value in self.edges or value == 0:
            return [value]
        if value < 0 or value > 10 * self.high:
            return ["negative" if value < 0 else "large"]
        if int(value * 100) != round(value * 100):
            return ["inexact"]  # To cut off its cents, as for 2.3, loses one.
        return ["whole" if value == int(value) else "fraction"]
