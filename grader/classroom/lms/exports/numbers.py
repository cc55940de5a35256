"""Reads and writes numbers as any locale spells them."""

import re
from decimal import ROUND_HALF_UP, Decimal

_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?0?\d)?")
_GROUPED = re.compile(r"([+-]?\d{1,3}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*)(?!(?P=mark))([.,]\d+)")
_TWO_MEANINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def number(text: str) -> Decimal | None:
    """Reads a number, or returns None. `1,000` gives None, as its meaning depends on the locale."""
    text = re.sub(r"[\s'\u2019]", "", text)
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1].replace(grouped["mark"], "") + grouped[3]
    elif _TWO_MEANINGS.fullmatch(text) or not _PLAIN.fullmatch(text):
        return None
    return Decimal(text.replace(",", "."))


def written(value: Decimal, decimal_mark: str = ".") -> str:
    return f"{value.normalize():f}".replace(".", decimal_mark)


def scaled(score: Decimal, out_of: Decimal, maximum: Decimal | None) -> Decimal:
    """Scales a score to the LMS's maximum, to two decimals. Only a bonus can exceed that."""
    if maximum is None or maximum == out_of:
        return score
    mark = (score * maximum / out_of).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return min(mark, maximum) if score <= out_of else mark
