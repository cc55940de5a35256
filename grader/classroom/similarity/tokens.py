"""Splits code into tokens. This needs no valid syntax, so it serves files that do not parse."""

import builtins
import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

VARIABLE = "$"  # begins each name that a student is free to change
TEXT = "text"  # stands for any string, as wording is easily changed
BUILT_IN = frozenset(dir(builtins))

_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    | [rbfuRBFU]{0,2}(?P<string>
        \"\"\"(?s:.*?)(?:\"\"\"|\Z) | \'\'\'(?s:.*?)(?:\'\'\'|\Z)
        | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?)
    | (?P<name>\.?[^\W\d]\w*)
    | (?P<other>\d[\w.]*|[-+*/<>=!]+|\S)""",
    re.VERBOSE,
)


class Phrase(NamedTuple):
    """Holds the tokens of one line or statement, and its first and last line."""

    tokens: list[str]
    first: int
    last: int


class Piece(NamedTuple):
    """Holds a token as it was written."""

    kind: str  # comment, string, name or other
    text: str
    line: int


def pieces(source: str) -> Iterator[Piece]:
    """Yields each token of the source with its kind and line."""
    line, position = 1, 0
    for found in _TOKEN.finditer(source):
        line += source.count("\n", position, found.start())
        position = found.start()
        yield Piece(kind := found.lastgroup or "", found[kind], line)


def token_runs(written: list[Piece]) -> list[list[Phrase]]:
    """Returns a run of lines for each function, so that the functions' order does not matter."""
    lines: dict[int, list[str]] = {}
    for kind, text, line in written:
        if kind != "comment":
            lines.setdefault(line, []).append(_normalised_token(kind, text))
    runs: list[list[Phrase]] = [[]]
    for line, tokens in lines.items():
        if tokens[0] in ("def", "class"):
            runs.append([])
        if tokens[0] not in ("import", "from") and tokens not in ([TEXT], ["pass"]):
            runs[-1].append(Phrase(tokens, line, line))
    return runs


def _normalised_token(kind: str, text: str) -> str:
    if kind == "string":
        return TEXT
    is_fixed = kind == "other" or text[0] == "." or keyword.iskeyword(text) or text in BUILT_IN
    return text if is_fixed else VARIABLE + text
