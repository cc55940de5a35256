"""Guesses which values a person would give, from a label: a prompt or a parameter's name."""

import re

from .numbers import LARGEST, Number
from .texts import Text

_COUNT = r"how many|quant[oa]s|cu[aá]nt[oa]s|number of|\b(count|size|times|k|rows|years|exponent)\b"
_NO_COUNT = r"^(?!.*(many|per|each|this|number of|for the)).*"  # "Per day" asks for no date.
_MONEY = r"price|cost|bill|wage|owed|dollars|preço|precio|\$"
_FRACTIONAL = rf"{_MONEY}|\brate|decimal|fraction|probab|height|altura|\breal\b"
_MEASURE = r"amount|balance|charge|temperatur|width|\blength|radius"
# Each row has the usual low and high, and then the least and the most. The first that fits counts.
_QUANTITIES: dict[str, tuple[float, float, float, float]] = {
    r"as a (decimal|fraction)|probability": (0.03, 0.25, 0.01, 0.99),
    r"(two|2).digit": (10, 99, 10, 99),
    r"(three|3).digit": (100, 999, 100, 999),
    r"(four|4).digit": (1000, 9999, 1000, 9999),
    r"^(digit|d[ií]gito)$": (1, 9, 0, 9),
    r"^(hour|hora)\W*$": (1, 23, 0, 23),
    r"^(minute|minuto)\W*$": (1, 59, 0, 59),
    r"percent|%|\brate\b(?!.*hour)": (2, 20, 1, 100),
    r"\b(age|old|idade|edad)\b": (5, 70, 1, 110),
    r"salary|income|sal[aá]rio": (2000, 90000, 100, LARGEST),
    r"\b(home|house|casa|loan)\b": (80000, 400000, 1000, LARGEST),
    rf"{_NO_COUNT}\b(year|ano|año)\b": (1950, 2020, 1600, 2400),
    rf"{_NO_COUNT}\b(month|mês|mes)\b": (1, 12, 1, 12),
    rf"{_NO_COUNT}\b(day|dia|día)\b": (1, 28, 1, 31),
    r"^(?!.*(how many|number of)).*\b(score|mark|grade|exam)s?\b": (35, 95, 1, 100),
    r"^(?!.*quantas).*\bnotas?\b": (3, 9, 1, 10),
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
# A quantity with one of these as its most is also tried at these values.
_EDGES: dict[float, tuple[int, ...]] = {12: (1, 2, 12), 31: (1, 28, 30, 31), 100: (100,)}
_TEXT_STYLES = {
    r"\be-?mail\b": "email",
    r"\bfile ?name": "word",
    r"full name|nome completo|nombre completo": "full name",
    r"\b(sentence|phrase|text|message|line|words|frase|texto)\b": "sentence",
    r"\b(name|owner|player|author|nome|nombre)\b": "name",
    r"password": "password",
    r"\b(letter|char|character|ch|letra|lettre|buchstabe)\b": "letter",
    r"\b(digits?|number|n[uú]mero|phone|tel[eé]fon[eo])\b": "digits",
}
_TEXT_NAME = (
    r"\b(s|str|string|text|txt|word|name|sentence|phrase|message|msg|line|title|char|ch|letter"
    r"|owner|author|make|model|brand|colou?r|city|country|team|course|description|password|email"
    r"|dna|strand|nom|nome|nombre|palabra|palavra|frase|texto|cadena)\d?\b"
)
_COLLECTION_NAME = (
    r"(\w\w[^s\W]s|\b(xs|l|lst|list|lista|arr|array|hand|dice|board|grid|matrix|row))$"
)
_BOUND = re.compile(
    r"(number|integer|value) ((?P<least>over|above|(more|greater) than)|under|below|less than) "
    r"(?P<end>[1-9]\d+)\b(?!,)"
)
_RANGE = re.compile(r"(?<![\w.])(\d+) ?(?:-|\.\.|to|and|through|a|e|até|y) ?(\d+)(?!\w|\.\d)")


def label_words(label: str) -> str:
    """Returns a prompt or a name in small letters, with spaces between the words of a name."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label).lower()


def range_in(text: str) -> tuple[int, ...]:
    """Returns the two ends of a range that the text gives, as in "from 1 to 10", if any."""
    ends = _RANGE.search(text)
    return (int(ends[1]), int(ends[2])) if ends and int(ends[1]) + 1 < int(ends[2]) else ()


def number_for(label: str, has_decimals: bool) -> Number:
    """Returns a source of numbers in the range that the label gives, or that suits its words."""
    words = label_words(label)
    bounds = next((row for key, row in _QUANTITIES.items() if re.search(key, words)), None)
    edges: tuple[float, ...]
    if edges := range_in(words):
        bounds = max(1, edges[0]), edges[1], edges[0], edges[1]
    elif bound := _BOUND.search(words):
        end = int(bound["end"])
        bounds = (
            (end + 1, 2 * end + 20, end + 1, LARGEST)
            if bound["least"]
            else (end // 5, end - 1, 1, end - 1)
        )
    elif bounds == _QUANTITIES[_COUNT]:
        edges = (1,)
    elif bounds and bounds[3] in _EDGES:
        edges = _EDGES[bounds[3]]
    if bounds is None or (bounds[1] < 2 and not has_decimals):
        return Number(decimals=2 if has_decimals else 0, label=label)
    low, high, least, most = bounds
    return Number(low, high, 2 if has_decimals else 0, least, most, edges, label=label)


def largest_value_for(name: str, code: str) -> float:
    """Returns the largest value that a name allows. A day passes 28 only if the code has a 31."""
    most = number_for(name, False).most
    return 28 if most == 31 and "31" not in code else most


def names_a_quantity(label: str) -> bool:
    return any(re.search(key, label_words(label)) for key in _QUANTITIES)


def names_a_text(label: str) -> bool:
    return bool(re.search(_TEXT_NAME, label_words(label)))


def names_a_collection(label: str) -> bool:
    return bool(re.search(_COLLECTION_NAME, label_words(label)))


def names_a_count(label: str) -> bool:
    return bool(re.search(_COUNT, label_words(label)))


def needs_decimals(label: str) -> bool:
    """Returns whether the label names a quantity that anyone would expect to have decimals."""
    return bool(re.search(_FRACTIONAL, label_words(label)))


def may_have_decimals(label: str) -> bool:
    return needs_decimals(label) or bool(re.search(_MEASURE, label_words(label)))


def text_for(label: str, is_split: bool = False) -> Text:
    """Returns a source of texts that suit the label. With `is_split`, they have several words."""
    words = label_words(label)
    style = next((style for key, style in _TEXT_STYLES.items() if re.search(key, words)), "")
    if is_split and style != "email":
        style = "full name" if "name" in style else "sentence"
    plain = ["word", "sentence"] if re.search(r"\b(string|s)\b", words) else ["word"]
    is_fixed = "name" in style or style in ("digits", "email")
    return Text([style] if style else plain, may_change_style=not is_fixed)
