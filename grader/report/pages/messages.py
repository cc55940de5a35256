"""Finds what a page draws in a check's message: calls, dice and code."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

_SPECIAL = re.compile(
    r"(?P<call>^\w+\(.*?\)(?= [a-z]))"
    r"|(?<=\bdice )(?P<dice>[1-6](?: [1-6]){1,11})(?![ .]?\d)"
    r"|(?<![\w`'\"])(?P<code>`[^`]+`)"
)


def pieces(line: str) -> Iterator[tuple[str, str]]:
    """Splits a line into pieces, each with its kind: text, call, dice or code."""
    end = 0
    for match in _SPECIAL.finditer(line):
        yield "text", line[end : match.start()]
        yield str(match.lastgroup), match[0]
        end = match.end()
    yield "text", line[end:]


def paragraphs(lines: Iterable[str]) -> Iterator[str | list[str]]:
    """Yields each line of prose, and each quotation as a whole, so that it scrolls as one."""
    for is_quoted, run in groupby(lines, lambda line: line.startswith(" ")):
        if is_quoted:
            yield [line.removeprefix("    ") for line in run]
        else:
            yield from run
