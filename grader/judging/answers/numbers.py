"""Numbers as people write them: $1,419.74, -$5.00, .5 and 1e+16."""

import re
from dataclasses import dataclass
from decimal import Decimal

# What may stand before a dash that is a minus sign. It never follows a digit, as in 1-100.
_SIGNS = {
    "anywhere": r"(?<![0-9)%\-\u2212])",
    "after a gap": r"(?<=[\s:=|(\[,$€£])",
    "after a dash": r"(?:(?<=-)|(?<=- ))",
}
_DIGITS = "[0-9]{1,4000}"


@dataclass(frozen=True)
class NumberStyle:
    """The two things that a screen leaves open: what a comma means, and what a dash does."""

    grouped: bool = True
    minus: str = "after a gap"

    @property
    def pattern(self) -> str:
        sign = rf"(?:{_SIGNS[self.minus]}[-\u2212][$€£¥₹]?)?"
        groups = r"(?<![0-9],)[0-9]{1,3}(?:,[0-9]{3})+(?!,?[0-9])|" * self.grouped
        body = rf"(?:{groups}{_DIGITS})(?:\.{_DIGITS})?|(?<![\w.])\.{_DIGITS}"
        return rf"{sign}(?:{body})(?:[eE][+-][0-9]{{1,3}})?"


def value_of(number: str) -> Decimal:
    """Of a text that a style's pattern has matched. It keeps the decimals that were shown."""
    return Decimal(re.sub(r"[^0-9.eE+-]", "", number.replace("\u2212", "-")))


def is_whole(number: str) -> bool:
    return not re.search("[.eE]", number)
