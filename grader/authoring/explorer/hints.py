"""Guesses from a prompt or a name which values a person would give."""

import re
from collections.abc import Sequence
from typing import Any

from .slots import LARGEST, Number, Text
from .words import FAMILIES, words_of

_COUNT = r"how many|quant[oa]s|cu[aá]nt[oa]s|number of|\b(count|size|times|k|rows)\b"
_FRACTIONAL = r"price|cost|bill|wage|preço|precio|\$|\brate|decimal|fraction|probab|height|altura"
_MEASURE = r"amount|balance|charge|temperatur|width|\blength|radius"
# Each row has the usual low and high, and then the least and the most. The first that fits counts.
_QUANTITIES: dict[str, tuple[float, float, float, float]] = {
    r"as a (decimal|fraction)|probability": (0.03, 0.25, 0.01, 0.99),
    r"(two|2).digit": (10, 99, 10, 99),
    r"(three|3).digit": (100, 999, 100, 999),
    r"(four|4).digit": (1000, 9999, 1000, 9999),
    r"percent|%|\brate\b(?!.*hour)": (2, 20, 1, 100),
    r"\b(age|old|idade|edad)\b": (5, 70, 1, 110),
    r"salary|income|sal[aá]rio": (2000, 90000, 100, LARGEST),
    r"\b(home|house|casa|loan)\b": (80000, 400000, 1000, LARGEST),
    r"^(?!.*(many|per|each|this|number of|for the)).*\b(year|ano|año)\b": (1950, 2020, 1600, 2400),
    r"^(?!.*(many|per|each|this|number of|for the)).*\b(month|mês|mes)\b": (1, 12, 1, 12),
    r"^(?!.*(many|per|each|this|number of|for the)).*\b(day|dia|día)\b": (1, 28, 1, 31),
    r"\b(score|mark|grade|exam)s?\b": (35, 95, 1, 100),
    r"\bnotas?\b": (3, 9, 1, 10),
    r"^(height|altura)\W*(in )?(m|met\w+)\W*$": (1.5, 1.95, 1.2, 2.2),
    r"temperatur|celsius|fahrenheit": (-10, 100, -40, 220),
    r"\b(rating|stars)\b": (1, 5, 1, 5),
    r"\bindex\b": (0, 6, 0, 10_000),
    r"\b(weight|peso)\b": (45, 110, 1, 1000),
    r"\b(seconds|cents|segundos)\b": (100, 9000, 1, LARGEST),
    r"\b(price|cost|amount|bill|balance|charge|preço|precio)\b|\$": (12, 250, 1, LARGEST),
    r"\b(side|radius|pixels)\b": (20, 120, 1, LARGEST),
    _COUNT: (2, 7, 1, 10_000),
}
_ENDS: dict[float, tuple[int, ...]] = {12: (1, 2, 12), 31: (1, 28, 30, 31)}  # by the most
_STYLES = {
    r"full name|nome completo|nombre completo": "full name",
    r"\b(sentence|phrase|text|message|line|words|frase|texto)\b": "sentence",
    r"\b(name|owner|player|author|nome|nombre)\b": "name",
    r"password": "password",
    r"\b(letter|char|character|ch|letra)\b": "letter",
    r"\b(digits?|number|phone)\b": "digits",
}
_RANGE = re.compile(r"(?<![\w.])(\d+) ?(?:-|\.\.|to|and|through|a|e|até|y) ?(\d+)(?!\w|\.\d)")
_MARKED = re.compile(
    r"(?m)^\d(?= )|(?<=[\[(/])\w(?=\W)|(?<![\w'])\w(?= ?[-)\]/:.=])|(?<=, )\d\b|(?<=\bor )\d\b"
)
_LIST = re.compile(r"\w+(?:(?: ?/ ?|, or |, | or )\w+)+")


def range_in(text: str) -> tuple[int, ...]:
    """Returns the two ends of a range that the text gives, as in "from 1 to 10", if any."""
    ends = _RANGE.search(text)
    return (int(ends[1]), int(ends[2])) if ends and int(ends[1]) + 1 < int(ends[2]) else ()


def number_for(label: str, has_decimals: bool) -> Number:
    words = words_of(label)
    bounds = next((row for key, row in _QUANTITIES.items() if re.search(key, words)), None)
    edges: tuple[float, ...]
    if edges := range_in(words):
        bounds = max(1, edges[0]), edges[1], edges[0], edges[1]
    elif bounds == _QUANTITIES[_COUNT]:
        edges = (1,)
    elif bounds and bounds[3] in _ENDS:
        edges = _ENDS[bounds[3]]
    if bounds is None or (bounds[1] < 2 and not has_decimals):
        return Number(decimals=2 if has_decimals else 0)
    low, high, least, most = bounds
    return Number(low, high, 2 if has_decimals else 0, least, most, edges)


def most_for(name: str, code: str) -> float:
    """Returns the most that a name allows. A day goes past 28 only if the code knows of 31."""
    most = number_for(name, False).most
    return 28 if most == 31 and "31" not in code else most


def is_quantity(name: str) -> bool:
    return any(re.search(key, words_of(name)) for key in _QUANTITIES)


def needs_decimals(label: str) -> bool:
    """Returns whether this names a quantity that anyone would expect to have decimals."""
    return bool(re.search(_FRACTIONAL, words_of(label)))


def may_have_decimals(label: str) -> bool:
    return needs_decimals(label) or bool(re.search(_MEASURE, words_of(label)))


def text_for(label: str, is_split: bool) -> Text:
    words = words_of(label)
    style = next((style for key, style in _STYLES.items() if re.search(key, words)), "")
    if is_split:
        style = "full name" if "name" in style else "sentence"
    is_name = "name" in style
    plain = ["word", "sentence"] if re.search(r"\b(string|s)\b", words) else ["word"]
    return Text([style] if style else plain, is_free=not is_name and style != "digits")


def offered(options: Sequence[Any], screen: str) -> list[str]:
    """Returns a menu's choices as the screen spells them, given those that the solution names."""
    known = {str(option).lower() for option in options}
    groups = [
        [mark for mark in _MARKED.findall(screen) if mark.isdigit() == is_digit]
        for is_digit in (True, False)
    ]
    groups += [re.findall(r"['\"](\w+)['\"]", screen), *re.findall(r"\((\w+) or (\w+)\)", screen)]
    for found in _LIST.findall(screen):
        items = [item for item in re.findall(r"\w+", found) if item != "or"]
        if "/" in found or len(known & {item.lower() for item in items}) > 1:
            groups.insert(0, items)
    for group in groups:
        if known & {item.lower() for item in group} and len(set(group)) > 1:
            return list(dict.fromkeys(group))
    for family in map(str.split, FAMILIES):
        if known <= set(family) and (len(known) > 1 or len(family) != 3):
            first = str(options[0])
            case = str.upper if first.isupper() else str.title if first.istitle() else str.lower
            return list(map(case, family))
    return []
