"""Finds what a page draws or links in a check's message: calls, dice and line numbers."""

import re
from collections.abc import Iterable, Iterator

_SPECIAL = re.compile(
    r"(?P<call>^\w+\(.*?\)(?= [a-z]))"
    r"|(?<=\bdice )(?P<dice>[1-6](?: [1-6]){1,11})(?![ .]?\d)"
    # "line 3 of helpers.py" is not in the file that the page shows.
    r"|(?:(?<=\bon )|(?<=\bread ))(?P<line>line [1-9][0-9]{0,6})\b(?! of )"
)


def pieces(line: str) -> Iterator[tuple[str, str]]:
    """The whole line in pieces, each with its kind: text, call, dice or line."""
    end = 0
    for match in _SPECIAL.finditer(line):
        yield "text", line[end : match.start()]
        yield str(match.lastgroup), match[0]
        end = match.end()
    yield "text", line[end:]


def lines_named(message: Iterable[str]) -> set[int]:
    return {
        int(text.removeprefix("line "))
        for line in message
        if not line.startswith(" ")  # a quotation
        for kind, text in pieces(line)
        if kind == "line"
    }
