"""Reads the prints of one step as lines of tokens, each of which knows where it came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cache, cached_property
from typing import NamedTuple

from ....sandbox.events import Event, Part, Source
from ....text import ESCAPE_SEQUENCE
from .numbers import Commas
from .words import FILLERS, WORD, fold

_BAR = r"(?P<mark>[*#+@^&\u2580-\u2606\u2022])(?: ?(?P=mark))*"
_SIGN_AS_WORD = re.compile(r"(?!(.)\1)[-:;=<>()/\\]{1,3}")  # such as "<" or ":)", but no rule
_BASE_PREFIX = re.compile(r"(?<![\w.])0x(?=[0-9a-f]+\b(?! ?=))", re.IGNORECASE)  # as in 0xff
_POSSESSIVE = re.compile(r"['\u2019]s$")
_UNSEEN = re.compile(f"{ESCAPE_SEQUENCE.pattern}|\r")


class Kind(Enum):
    """Says what a token is. Each value is the name that `verify` shows to the author."""

    NUMBER = "number"
    WORD = "text"
    BAR = "row of marks"  # such as ****, whose value is its length


class Maker(NamedTuple):
    """Names the print that made a character. `number` counts the prints of the step."""

    number: int
    event: Event
    part: Part


@dataclass(eq=False, slots=True)
class Token:
    """Holds a number, a word or a bar of marks. `gap` is the text since the previous token."""

    text: str
    value: Decimal | str
    kind: Kind
    gap: str
    maker: Maker
    source: Source
    line: "Line"
    column: int = 0
    is_item: bool = False  # it stands in quotes, but is printed as an item of a list
    is_joined: bool = False  # wording and a value stand in it without a space between them

    @property
    def hole(self) -> tuple[object, ...]:
        """Returns a key for the expression in the code that produced this token."""
        return *self.site, self.maker.part.hole

    @property
    def site(self) -> tuple[object, ...]:
        event = self.maker.event
        return event.file, event.line, event.site

    @property
    def place(self) -> tuple[int, int]:
        return self.line.row, self.column

    @property
    def is_value(self) -> bool:
        return self.source is Source.WORKED_OUT

    @property
    def is_fixed_word(self) -> bool:
        return self.kind is Kind.WORD and not self.is_value

    @property
    def is_padded(self) -> bool:
        return bool(re.match("0[0-9]", self.text))

    @property
    def has_currency(self) -> bool:
        return self.gap.rstrip().endswith(tuple("$€£¥₹"))

    @property
    def word(self) -> str:
        """Returns the token's folded text. A lone capital is kept: the grade A is no article."""
        is_letter = self.value in FILLERS and len(self.text) == 1 and self.text.isupper()
        if is_letter and (self is not self.line.tokens[0] or len(self.line.tokens) < 3):
            return self.text
        return self.value if isinstance(self.value, str) else f"{self.value.normalize():f}"


@dataclass(eq=False)
class Line:
    """Holds one line of a step that has any token. `row` counts within the step."""

    row: int
    text: str
    tokens: list[Token]
    is_prompt: bool
    above: "Line | None"  # the nearest line above that is more than a row of marks

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """Returns the line's wording, with _ for each run of values: ("total", "_")."""
        return shape_of(self.tokens)

    @property
    def has_only_marks(self) -> bool:
        return all(token.kind is Kind.BAR for token in self.tokens)

    @property
    def shows_a_zero(self) -> bool:
        return any(token.is_value and token.value == 0 for token in self.tokens)


def shape_of(tokens: Sequence[Token]) -> tuple[str, ...]:
    """Returns the tokens' wording: their fixed words and signs, with _ for each run of values."""
    shape: list[str] = []
    for token in tokens:
        if shape and token.gap.strip() in ("<", ">", "<=", ">=", "==", "!="):
            shape.append(token.gap.strip())
        if not token.is_value and token.kind is not Kind.BAR:
            shape.append(token.word)
        elif token.is_value and shape[-1:] != ["_"]:
            shape.append("_")
        elif not token.is_value and len(token.text) == 1 and token.text in "+*":
            shape.append(token.text)
    return tuple(shape)


def read_lines(prints: Sequence[Event], commas: Commas, goes_on: bool) -> list[Line]:
    """Returns the lines of a step. If the dialogue `goes_on`, an unfinished line is a prompt."""
    text, makers = _with_makers(prints)
    lines: list[Line] = []
    start, above, rows = 0, None, text.split("\n")
    for row, shown in enumerate(rows):
        line = Line(row, shown, [], goes_on and row == len(rows) - 1, above)
        own = makers[start : start + len(shown)]
        line.tokens += _read_tokens(line, own, commas)
        if _SIGN_AS_WORD.fullmatch(shown):
            line.tokens.append(Token(shown, shown, Kind.WORD, "", own[0], Source.PICKED, line))
        if line.tokens:
            lines.append(line)
        if any(token.kind is not Kind.BAR or token.is_value for token in line.tokens):
            above = line
        start += len(shown) + 1
    return lines


def tokens_in(lines: Iterable[Line]) -> list[Token]:
    return [token for line in lines for token in line.tokens]


def values_of(tokens: Iterable[Token]) -> list[Decimal | str]:
    return [token.value for token in tokens]


def spelling(tokens: Sequence[Token]) -> str:
    """Returns the text of the tokens, with what stands between them."""
    return " ".join((tokens[0].text + "".join(t.gap + t.text for t in tokens[1:])).split())


def reads_backwards(result: Token, echo: Token) -> bool:
    """Returns whether the result and the input changed places, as in "The double of 14 is 7"."""
    tokens = echo.line.tokens
    verbs = (n for n, t in enumerate(tokens) if t.text in ("is", "Is", "é") or "=" in t.gap)
    # A colon takes the verb's place in "Sum of 4 and 13: 9".
    has_colon = echo is tokens[-1] and ":" in echo.gap and sum(t.is_value for t in tokens) == 3
    subject = tokens[: next(verbs, len(tokens) - has_colon)]
    if result not in subject or echo in subject or echo.kind is not Kind.NUMBER:
        return False
    is_alone = all(token.hole == result.hole for token in subject if token.is_value)
    rest = {token.value for token in tokens[len(subject) :] if token is not echo}
    return (is_alone and result not in tokens[:2]) or rest <= {*FILLERS, "equal", "igual"}


def values_in(text: str) -> tuple[Decimal | str, ...]:
    """Returns the numbers and the folded words of a typed answer."""
    lines = read_lines([Event("out", text)], Commas.SEPARATE, False)
    return tuple(values_of(tokens_in(lines)))


def _with_makers(prints: Sequence[Event]) -> tuple[str, list[Maker]]:
    """Returns the text without its colours, and the maker of each character."""
    text, makers = "".join(event.text for event in prints), list[Maker]()
    for number, event in enumerate(prints):
        is_described = sum(part.length for part in event.parts) == len(event.text)
        for part in event.parts if is_described else [Part(len(event.text), Source.WORKED_OUT)]:
            makers += [Maker(number, event, part)] * part.length
    unseen = {at for found in _UNSEEN.finditer(text) for at in range(*found.span())}
    if unseen:
        makers = [maker for at, maker in enumerate(makers) if at not in unseen]
    return _UNSEEN.sub("", text), makers


@cache
def _token_pattern(commas: Commas) -> re.Pattern[str]:
    return re.compile(f"(?P<number>{commas.pattern})|{WORD}|{_BAR}(?![0-9])")


def _read_tokens(line: Line, makers: Sequence[Maker], commas: Commas) -> Iterator[Token]:
    """Yields the line's numbers, words and bars. One counts as worked out if any part of it is."""
    text, end = _BASE_PREFIX.sub("  ", _with_plain_separators(line.text, makers, commas)), 0
    for found in _token_pattern(commas).finditer(text):
        shown, own = line.text[found.start() : found.end()], makers[found.start() : found.end()]
        maker = max(own, key=lambda maker: maker.part.source)
        if _POSSESSIVE.search(shown) and own[-2].part.source < maker.part.source:
            shown, own = shown[:-2], own[:-2]  # In f"{name}'s", the value is the name alone.
        source = maker.part.source
        if found["number"]:
            token = Token(shown, commas.read(shown), Kind.NUMBER, "", maker, source, line)
        elif found["mark"]:
            source = source if own[0].number == own[-1].number else Source.WORKED_OUT
            token = Token(shown, Decimal(shown.count(shown[0])), Kind.BAR, "", maker, source, line)
        else:
            shown = unicodedata.normalize("NFC", shown)
            token = Token(shown, fold(shown), Kind.WORD, "", maker, source, line)
            if token.is_value and shown in ("True", "False", "None"):
                token.source = Source.PICKED
        token.is_joined = any(one.part.source < source for one in own)
        token.gap, token.column = line.text[end : found.start()], found.start()
        end = found.start() + len(own)
        yield token


def _with_plain_separators(text: str, makers: Sequence[Maker], commas: Commas) -> str:
    """Returns the text with ";" for each comma or dash that is wording, and no part of a number.

    So f"{1},{234}" is not read as 1,234, and f"Total:-{5}" is not read as -5. A value's own
    minus sign becomes the true one, which is a sign after a letter too.
    """

    def plain_separator(found: re.Match[str]) -> str:
        at = found.start()
        own, following = makers[at], makers[at + 1]
        if found[0] == "-" and following is own and own.part.source is Source.WORKED_OUT:
            return "\u2212" if at and makers[at - 1] is not own else "-"
        if own.part.source is Source.WORKED_OUT or following is own:
            return found[0]
        is_sign = found[0] == "-" and following.part.source is Source.WORKED_OUT
        is_sign &= text[at + 1] != "-" and (not at or text[at - 1] in " \t$(")
        return found[0] if is_sign else ";"

    marks = "[,.]" if commas is Commas.SEPARATE else ","
    return re.sub(rf"{marks}(?=[0-9])|-(?=-?[0-9])", plain_separator, text)
