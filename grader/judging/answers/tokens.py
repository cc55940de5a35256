"""Splits text into numbers and words."""

import re
from dataclasses import dataclass
from decimal import Decimal

from .numbers import NumberStyle, value_of

# A letter grade keeps its sign. A pictograph is a word, and a piece of a border is none.
_WORD = (
    r"(?<!\w)[A-F][+-](?![\w-])|(?i:n['\u2019]t)\b"
    r"|(?:(?!(?i:n['\u2019]t)\b)[^\W0-9])+(?:['\u2019][^\W\d]+)?"
    r"|[\u2600-\u27bf\U0001f000-\U0001faff]"
)


@dataclass(eq=False)
class Token:
    """A word's `value` is in small letters. `gap` stands between it and the token before."""

    text: str
    value: Decimal | str
    gap: str
    phrase: tuple[str, ...] = ()  # the program's own words that it is a part of

    @property
    def is_word(self) -> bool:
        return isinstance(self.value, str)


def tokens_in(line: str, style: NumberStyle) -> list[Token]:
    tokens, end, line = [], 0, f" {line}"
    for match in re.finditer(f"({style.pattern})|{_WORD}", line):
        value = value_of(match[0]) if match[1] else _folded(match[0])
        tokens.append(Token(match[0], value, line[end : match.start()]))
        end = match.end()
    return tokens


def words_in(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, re.findall(_WORD, text)))


def _folded(word: str) -> str:
    word = word.casefold().replace("\u2019", "'")
    return "not" if word == "n't" else word
