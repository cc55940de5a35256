"""Reads numbers as people write them: $1,419.74, -$5.00, 1.419,74, .5 and 1e+16."""

import re
from decimal import Decimal
from enum import Enum

_DIGITS = "[0-9]{1,4000}"
_PLAIN = rf"{_DIGITS}(?:\.{_DIGITS})?|(?<![\w.])\.{_DIGITS}"
# A dash is no minus sign after a letter or a digit, as in 1-100.
_SIGN = r"(?:(?:(?<![\w)%\-\u2212])-|\u2212)(?:R?[$€£¥₹])?)?"


class Commas(Enum):
    """Says what a comma between two digits means: 1,234 or 1,5 or the list 1,2."""

    GROUP = rf"(?<![0-9],)[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?!,?[0-9])(?:\.{_DIGITS})?|"
    DECIMAL = rf"(?<![0-9],)(?:[0-9]{{1,3}}(?:\.[0-9]{{3}})+|{_DIGITS}),{_DIGITS}(?!,?[0-9])|"
    SEPARATE = ""

    @property
    def pattern(self) -> str:
        return rf"{_SIGN}(?:{self.value}{_PLAIN})(?:[eE][+-][0-9]{{1,3}})?"

    def read(self, number: str) -> Decimal:
        """Returns the value of a text that `pattern` has matched, with the decimals shown."""
        if self is Commas.DECIMAL and "," in number:
            number = number.replace(".", "").replace(",", ".")
        return Decimal(re.sub(r"[^0-9.eE+-]", "", number.replace("\u2212", "-")))


def ways_to_read(text: str) -> list[Commas]:
    """Returns what the commas in this text's numbers can mean, the likeliest first."""
    runs = [run for run in re.findall(r"[0-9][0-9.,]*[0-9]", text) if "," in run]
    if not runs:
        return [Commas.GROUP]
    fitting = [way for way in Commas if all(re.fullmatch(way.pattern, run) for run in runs)]
    if len({len(run.rpartition(",")[2]) for run in runs}) > 1:
        fitting = [way for way in fitting if way is not Commas.DECIMAL]
    return list(dict.fromkeys([*fitting, Commas.SEPARATE, *Commas]))


def is_whole(number: str) -> bool:
    return not re.search("[.eE]", number)


def decimals(number: Decimal) -> int:
    return max(-int(number.as_tuple().exponent), 0)
