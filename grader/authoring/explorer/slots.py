"""Defines the slots that give single values: numbers, texts, counts and choices."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import words
from .picks import Chance, Oddity, Picks, Slot

LARGEST = 10**7


def is_number(value: object) -> bool:
    return type(value) in (int, float)


@dataclass(eq=False)
class Number(Slot):
    """Gives numbers that are usually from `low` to `high`, and never beyond `least` and `most`."""

    low: float = 3
    high: float = 24
    decimals: int = 0
    least: float = 1
    most: float = LARGEST
    edges: tuple[float, ...] = ()  # values that are known to be within the terms
    divisors: Sequence[int] = ()  # by which the solution divides
    scale: float = 0  # the largest number in the solution's code
    could_have_decimals: bool = False  # The solution would take them, but may not ask for them.
    is_float: bool = False  # A whole value is written as 5.0.

    def __post_init__(self) -> None:
        if self.least <= 0:
            self.vouched += [Oddity.ZERO]
        if self.least < 0:
            self.vouched += [Oddity.NEGATIVE]

    def make(self, picks: Picks) -> Any:
        return float(picks.take(self)) if self.is_float else picks.take(self)

    def note_limit(self, limit: float, needs_lower: bool) -> None:
        """Takes in values on both sides of a constant that the solution compares with.

        Without `needs_lower`, the limit itself already lies on the lower side.
        """
        if limit in self.limits:
            return
        self.limits.append(limit)
        if limit % 1 and (self.decimals or self.could_have_decimals):
            self.decimals, self.could_have_decimals = 2, False
        self.is_menu = False
        if self.most < 100 and not needs_lower:  # Its range is known, as that of a die is.
            self.least = min(self.least, limit)
        elif limit < self.least or (limit == self.least and needs_lower):
            self.least = limit - 1 if limit > 0 else limit - 9
        self.most = max(self.most, limit + max(2, abs(limit) // 5))
        if 2 < 2 * max(self.limits) < self.low:  # The name has misled, and the values are smaller.
            self.low, self.high = max(self.limits) / 2, 2 * max(self.limits)

    def rounded(self, value: float) -> float:
        value = round(value, self.decimals)
        return int(value) if value == int(value) else value

    def usual(self, chance: Chance) -> float:
        low, high = self.low, self.high
        if self.limits and chance.happens(0.7 if max(self.limits) > 2 else 0.2):
            limit = chance.one_of(self.limits)
            reach = max(3, abs(limit) / 3)
            low, high = max(self.least, limit - reach), min(self.most, limit + reach)
        step: float = 10 ** max(0, int(math.log10(max(1, high - low))) - 3)
        if self.decimals and (high - low < 3 or (step == 1 and chance.happens(0.4))):
            step = 0.1**self.decimals if high - low < 1 else 0.5 if high - low > 9 else 0.1
        return self.rounded(step * chance.between(math.ceil(low / step), int(high / step + 1e-9)))

    def fresh(self, chance: Chance, is_typical: bool) -> Any:
        if not is_typical and not self.is_menu:
            near = [limit + step for limit in self.limits for step in (-1, 0, 1)]
            if (special := [*self.edges, *near]) and chance.happens(0.25):
                value = self.rounded(chance.one_of(special))
                return value if self.allows(value) else self.usual(chance)
            if self.divisors and chance.happens(0.3):
                divisor = chance.one_of(self.divisors)
                value = divisor * (int(self.usual(chance)) // divisor + chance.between(0, 1))
                value += chance.one_of([0, 0, 1, -1, 5])
                return value if self.allows(value) else self.usual(chance)
            if chance.happens(0.1) and self.allows(value := chance.between(2, 5)) and self.low <= 5:
                return value
            # A longer number tries what a short one cannot, such as a digit for thousands.
            if self.scale > self.high and chance.happens(0.2):
                value = chance.between(int(self.high), int(min(3 * self.scale, self.most)))
                return value if self.allows(value) else self.usual(chance)
        return super().fresh(chance, is_typical)

    def liberties(self) -> list[str]:
        if self.is_menu:
            return ["other"]
        return [name for name, value in (("negative", -2), ("zero", 0)) if value < self.least]

    def unusual(self, liberty: str, chance: Chance) -> float:
        if liberty == "other":
            return self.usual(chance) + (0 if self.high > max(self.options) else max(self.options))
        return 0 if liberty == "zero" else -abs(self.usual(chance))

    def allows(self, value: Any) -> bool:
        if not is_number(value) or value != round(value, self.decimals):
            return False
        if value in self.options or (self.is_menu and not self.granted):
            return value in self.options
        granted = "zero" if value == 0 else "negative" if value < 0 else ""
        return bool(self.least <= value <= self.most or granted in self.granted)

    def oddity(self, value: Any) -> Oddity | None:
        if value <= 0:
            return Oddity.NEGATIVE if value else Oddity.ZERO
        usual = max(4 * self.high, 3 * self.scale, *(2 * limit for limit in self.limits))
        return Oddity.LARGE if value > usual else None

    def traits(self, value: Any) -> list[Any]:
        if value in self.options or value in self.edges or value == 0:
            return [value]
        if value < 0 or value > 10 * self.high:
            return ["negative" if value < 0 else "large"]
        return ["whole" if value == int(value) else "fraction"]


@dataclass(eq=False)
class Text(Slot):
    """Gives texts like its examples or, without any, in its styles."""

    styles: list[str] = field(default_factory=lambda: ["word"])
    examples: list[str] = field(default_factory=list)
    alphabet: str = ""  # the characters that the solution looks for
    lengths: Sequence[int] = ()  # those that the solution compares a length with
    has_capitals: bool = False
    keywords: Sequence[str] = ()  # the words that the solution looks for among its words
    signs: Sequence[str] = ()  # the styles with other characters that it tells from letters
    is_free: bool = True  # nothing is known that rules out other styles
    ignores_case: bool = False
    parts: Any = None  # the shape that makes the text, if it is converted or split
    relations: Sequence[str] = ()  # how it may relate to another text, as in `words.RELATIONS`

    def fresh(self, chance: Chance, is_typical: bool) -> Any:
        text = super().fresh(chance, is_typical)
        if self.ignores_case and text in self.options and not is_typical and chance.happens(0.25):
            return text.lower() if text != text.lower() else text.title()
        return text

    def oddity(self, value: Any) -> Oddity | None:
        same = [option for option in self.options if str(option).lower() == value.lower()]
        is_offered = same and re.search(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", self.screen)
        return Oddity.CAPITALS if is_offered else None if value else Oddity.EMPTY

    def related_to(self, earlier: Any, chance: Chance) -> str | None:
        if not self.relations or self.is_menu or type(earlier) is not str or not earlier[2:]:
            return None
        relation = "letter" if self.styles == ["letter"] else chance.one_of(self.relations)
        return words.RELATIONS[relation](earlier, chance) if self.is_free else None

    def usual(self, chance: Chance) -> Any:
        if self.examples and (not self.styles or chance.happens(0.5)):
            text = self._near_examples(chance)
        else:
            text = self._styled(chance.one_of(self.styles), chance)
        if self.keywords and " " in text and chance.happens(0.6):
            text = text.replace(" ", f" {chance.one_of(self.keywords)} ", 1)
        if self.signs and chance.happens(0.3):
            text = self._styled(chance.one_of(self.signs), chance)
        if self.has_capitals and text.islower() and chance.happens(0.5):
            return chance.one_of([text.capitalize(), text.capitalize(), text.title(), text.upper()])
        return text

    def _near_examples(self, chance: Chance) -> str:
        example, used = chance.one_of(self.examples), "".join(sorted(set("".join(self.examples))))
        repeats = len("".join(self.examples)) - len(used)
        if chance.happens(0.2):
            return example
        if len(used) <= 6 and repeats >= (3 if used.isupper() else len(used) + 2):  # such as DNA
            lengths = [len(one) for one in self.examples if one]
            more = 0 if len(lengths) > 1 == len(set(lengths)) else 2
            return words.spelled(used, chance, max(1, min(lengths) - more), max(lengths) + more)
        return words.like(example, chance)

    def _styled(self, style: str, chance: Chance) -> str:
        if style == "alphabet":
            size = chance.one_of([*self.lengths, *self.lengths, chance.between(1, 8)])
            return words.spelled(self.alphabet, chance, size, size)
        if style == "alphabet in words":
            one, other = (words.STYLES["word"](chance) for _ in range(2))
            sign = chance.one_of(self.alphabet)
            text = f"{one} {other}{sign}" if sign in ".?!" else one + sign + other
            return text.upper() if self.has_capitals and chance.happens(0.3) else text
        return words.STYLES[style](chance)

    def liberties(self) -> list[str]:
        if self.is_menu:
            return ["other"]
        usual = ["alphabet in words"] if self.alphabet and self.is_free else []
        usual += ["alphabet"] if self.alphabet and (self.is_free or self.examples) else []
        if self.is_free:
            usual += words.OTHER_STYLES
        elif "full name" in self.styles:
            usual.append("name")
        return [style for style in (*usual, "empty") if style not in self.styles]

    def unusual(self, liberty: str, chance: Chance) -> Any:
        if liberty != "other":
            return self._styled(liberty, chance)
        # Many programs look only at the first letter of a choice.
        initials = {option[:1].lower() for option in self.options}
        is_short = all(len(option) <= 1 for option in self.options)
        others = list("xzk") if is_short else [self.usual(chance) for _ in range(8)]
        return next((one for one in others if one[:1].lower() not in initials), others[0])

    def allows(self, value: Any) -> bool:
        if self.is_menu or value in self.options:
            return value in self.options
        is_word = type(value) is str and value.isalpha() and len(value) > 1
        return is_word and self.styles[:1] in (["word"], ["name"])

    def traits(self, value: Any) -> list[Any]:
        if value in self.options or not value:
            return [value]
        kinds = {"[A-Z]": self.has_capitals, r"[^\w ]": self.signs, r"\d": self.signs}
        found: list[Any] = [k for k, counts in kinds.items() if counts and re.search(k, value)]
        found += [word for word in self.keywords if f" {word} " in value]
        if value.lower() in (str(one).lower() for one in self.options):
            found.append("recased")
        letters = value.lower().replace(" ", "")
        if "palindrome" in self.styles and letters[2:] and letters == letters[::-1]:
            found.append(("palindrome", len(value) % 2, " " in value, value.islower()))
        return found


@dataclass(eq=False)
class Count(Slot):
    """Gives the length of a collection."""

    least: int = 1
    most: int = 6

    def __post_init__(self) -> None:
        if self.least == 0:
            self.vouched += [Oddity.EMPTY]

    def oddity(self, value: Any) -> Oddity | None:
        return None if value else Oddity.EMPTY

    def usual(self, chance: Chance) -> int:
        return chance.between(max(self.least, min(3, self.most)), self.most)

    def fresh(self, chance: Chance, is_typical: bool) -> Any:
        if not is_typical and chance.happens(0.3):
            return chance.between(self.least, self.most)
        return super().fresh(chance, is_typical)

    def liberties(self) -> list[str]:
        return [*["empty", "shorter"][: self.least], "longer"]

    def unusual(self, liberty: str, chance: Chance) -> int:
        longer = self.most + chance.between(1, 6)
        return {"empty": 0, "shorter": self.least - 1, "longer": longer}[liberty]

    def traits(self, value: Any) -> list[Any]:
        return [value if value < 3 else "odd" if value % 2 else "even"]


@dataclass(eq=False)
class Repeats(Slot):
    """Gives how often a step is taken: once, or about as often as one of the `counts`."""

    counts: Sequence[int]

    def usual(self, chance: Chance) -> int:
        return 1

    def liberties(self) -> list[str]:
        return ["often"] if self.counts else []

    def unusual(self, liberty: str, chance: Chance) -> int:
        return chance.one_of(self.counts) + chance.between(-1, 1)


@dataclass(eq=False)
class Choice(Slot):
    """Gives one of a few things, as a random draw does."""

    things: Sequence[Any]
    has_traits: bool = True  # Some case is to have each of a few things, or both ends of many.

    def usual(self, chance: Chance) -> Any:
        return chance.one_of(self.things)

    def allows(self, value: Any) -> bool:
        return type(value) is type(self.things[0]) and value in self.things

    def traits(self, value: Any) -> list[Any]:
        is_end = value in (self.things[0], self.things[-1])
        return [repr(value)] if self.has_traits and (len(self.things) <= 6 or is_end) else []
