"""Finds what a page draws in a check's message: calls and dice."""

import re
from collections.abc import Iterator

from ...results import CheckResult

_SPECIAL = re.compile(
    r"(?P<call>^\w+\(.*?\)(?= [a-z]))"
    r"|(?<=\bdice )(?P<dice>[1-6](?: [1-6]){1,11})(?![ .]?\d)"
)


def pieces(line: str) -> Iterator[tuple[str, str]]:
    """The whole line in pieces, each with its kind: text, call or dice."""
    end = 0
    for match in _SPECIAL.finditer(line):
        yield "text", line[end : match.start()]
        yield str(match.lastgroup), match[0]
        end = match.end()
    yield "text", line[end:]


def without_screens(lines: list[str], check: CheckResult) -> list[str]:
    """Where the last quotation is of the two screens, the page draws those itself."""
    end = max((row + 1 for row, line in enumerate(lines) if line.startswith(" ")), default=0)
    start = end
    while check.pointed and start and lines[start - 1].startswith(" "):
        start -= 1
    return lines[:start] + lines[end:]
