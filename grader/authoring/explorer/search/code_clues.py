"""Reads from the solution's code which numbers and texts are likely to bring out a bug."""

import ast
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..values.from_labels import label_words
from ..values.numbers import Number, is_number
from ..values.sources import EdgeCase
from ..values.texts import Text

_MIRRORS_TEXT = r"[=!]= \S*\[::-1\]|\[::-1\] [=!]=|[=!]= \S*reversed\(|[=!]= \w+\[(-|len)"
_SIGNS_OF_STYLES = {  # A text is given such a style if the code has all its signs.
    "palindrome": [_MIRRORS_TEXT],
    "mirrored phrase": [_MIRRORS_TEXT, r"\.(replace|split|isal\w+)\("],
    "sentence": [r"\.(replace|count)\(' '"],
    "signed": [r"\.is(digit|numeric|decimal)\(", r"'\+'|'\+-'|'-\+'"],
}
_MINDS_CASE = r"\.(is)?(lower|upper|casefold|title|capitalize|swapcase)\(|'[a-z]+[A-Z]+'"
_TAKES_LETTERS = r"\[[a-z]\b[^\]]*\]|\.(count|r?find)\(|for \w+ in \w+:\n\s*if \w+ (==|in) '"
_COUNTS_FROM_A = r"ord\(\w+\) - (ord\('A'\)|6[45]\b)|_uppercase\.(index|find)"
_SEEKS = r"\.(?:count|r?find|index|startswith|endswith|replace|split)\("
_SOUGHT_CHARACTER = rf"{_SEEKS}'([^\\ ])'|'([^\\])' (?:not )?in "
_SIGNS_OF_RELATIONS = {  # This code shows that one text may have to be made from another.
    "piece": rf"{_SEEKS}[a-z]|\] == [a-z]|if \S+ in [a-z]",
    "shuffled": r"(sorted|Counter|set)\(.*\) == ",
}
# A constant such as the 9999 of `lowest = 9999` stands for infinity, unless it is named or tested.
_INFINITY = r"(?<![<>=!A-Z]= )(?<![<>] )(?<![A-Z] = )(?<![.\w'])9{3,}(?![.\w])"
_STARTS_MAXIMUM_AT_ZERO = r"\b(\w+) = 0\n[\s\S]*(> \1|\b\1 < .*):\n\s*\1 = "
_DIVISOR = r"(?: %=? | //=? | / (?=100\b)|divmod\(\w+, )([1-9]\d{0,5})\b"
_COUNTS_CENTS = r"\b(round|int)\(.* \* 100\)"
_CUTS_AN_ANSWER = r"(?s)(\w+) = float\(input.*\b((int|round|floor|ceil|trunc)\(\1[,)]|\1\.is_int)"
_TIME_UNITS = {"hour": 24, "minute": 60, "second": 60}
_REFUSES = r"(?i)raise |invalid|error|0 <= |< 0"


def _time_unit_of(source: Number) -> str:
    unit = re.search(r"(?<!per )\b(hour|minute|second(?=s|$))s?\b", label_words(source.label))
    return unit[1] if unit else ""


class CodeClues:
    """Holds what the code looks for in its inputs, such as certain letters or multiples of 100."""

    def __init__(self, code: str, tree: ast.Module) -> None:
        self._code = code
        self.infinity = min(map(int, re.findall(_INFINITY, code)), default=math.inf)
        parts = [ast.parse(code), *(top for top in tree.body if isinstance(top, ast.Assign))]
        constants = (getattr(node, "value", None) for part in parts for node in ast.walk(part))
        numbers: list[Any] = list(filter(is_number, constants))
        self._largest_constant = max((one for one in numbers if one < self.infinity), default=0)
        self._minds_case = bool(re.search(_MINDS_CASE, code))
        signs = re.findall(r"\.replace\('([^\w\\*?[']{2,})'", code)  # such as a smiley
        self._frames = {f"* {sign}": sign for sign in signs}
        self._keywords: dict[str, None] = {}
        self._characters = dict.fromkeys("".join(map("".join, re.findall(_SOUGHT_CHARACTER, code))))

    def add_characters(self, characters: Iterable[str]) -> None:
        self._characters |= dict.fromkeys(characters)

    def add_frames(self, test: str, parts: Iterable[str]) -> None:
        """Notes texts that the code tests an input for, with `startswith` or `endswith`."""
        for part in (one for one in parts if one and not {*"*?[\n"} & {*one}):
            gap = " " if part.isalpha() and len(part) > 3 else ""
            self._frames[f"*{part}" if test == "endswith" else f"{part}{gap}*"] = "fits"
            self._frames[f"*{gap}{part}{gap}*"] = "inside"
            self._frames |= {part[1:]: "bare"} if part[0] == "." else {}

    def add_keywords(self, words: Iterable[str]) -> None:
        self._keywords |= dict.fromkeys(map(str.lower, words) if self._minds_case else words)

    def apply_to(self, sources: Sequence[Number | Text]) -> None:
        """Makes each source give the kinds of value that the code looks for."""
        numbers = [source for source in sources if isinstance(source, Number)]
        if {"hour", "minute"} <= set(map(_time_unit_of, numbers)):  # They are a time of day.
            for number in filter(_time_unit_of, numbers):
                is_closed = not re.search(_REFUSES, self._code)
                number.keep_below(_TIME_UNITS[_time_unit_of(number)], is_closed)
        for source in sources:
            if isinstance(source, Text):
                self._apply_to_text(source)
            else:
                self._apply_to_number(source, sum(not getattr(one, "parts", 0) for one in sources))

    def _apply_to_number(self, number: Number, inputs: int) -> None:
        code, is_only_number = self._code, inputs == 1
        if number.high < self.infinity:
            number.most = min(number.most, self.infinity - 1)
        if re.search(_STARTS_MAXIMUM_AT_ZERO, code):  # It would be wrong for negative numbers.
            number.valid_edge_cases = [e for e in number.valid_edge_cases if e != EdgeCase.NEGATIVE]
        needs_decimals = re.search(_COUNTS_CENTS, code) or re.search(_CUTS_AN_ANSWER, code)
        if number.could_have_decimals and needs_decimals:
            number.decimals, number.could_have_decimals = 2, False
        # Among several numbers, a divisor such as the 1440 minutes of a day may concern another.
        divisors = map(int, re.findall(_DIVISOR, code))
        number.divisors = [one for one in divisors if is_only_number or one < 5 * number.high]
        if is_only_number:
            may_take_digits_apart = re.search(r"\w (//|%)=? |str\(", code)
            number.scale = max(self._largest_constant, 500 if may_take_digits_apart else 0)
        if inputs <= 2 and not number.edges:
            # A loop goes wrong at its smallest count, and a search for a divisor at a square.
            squares = (4, 9, 25) if re.search(" % [a-z]", code) else ()
            number.edges = (1, 2, *squares) if is_only_number else (1,)

    def _apply_to_text(self, text: Text) -> None:
        code = self._code
        text.alphabet, text.keywords = "".join(self._characters)[:16], list(self._keywords)[:6]
        text.lengths = [*map(int, re.findall(r"len\(\w+\) [<>=!]=? (\d\d?)\b", code))]
        text.frames = self._frames if text.may_change_style or not text.examples else {}
        text.has_pieces = type(text) is Text and bool(self._keywords) and ".split(" not in code
        is_any_word = type(text) is Text and text.may_change_style and "word" in text.styles
        text.is_read_by_letter = is_any_word and bool(re.search(_TAKES_LETTERS, code))
        knows_small = self._minds_case or re.search(r"'a(bc\w*)?'|_lowercase|_letters|\b97\b", code)
        text.needs_capitals = not knows_small and bool(re.search(_COUNTS_FROM_A, code))
        text.has_capitals = self._minds_case and not text.options
        if (text.may_change_style or text.examples) and not text.options and ".isal" in code:
            digits = ["with digits"] if re.search("isalnum|isdigit", code) else []
            text.non_letter_styles = ["punctuated", *digits]
        text.ignores_case |= type(text) is Text and ".lower() " in code
        text.relations = [
            name for name, sign in _SIGNS_OF_RELATIONS.items() if re.search(sign, code)
        ]
        if text.may_change_style and text.styles:
            styles = (
                style
                for style, signs in _SIGNS_OF_STYLES.items()
                if all(re.search(sign, code) for sign in signs)
            )
            text.styles = list(dict.fromkeys([*text.styles, *styles]))
