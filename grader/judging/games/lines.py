"""Splits a screen into the lines that the readers look at."""

from ...text import without_escapes

_MAX_LINE = 600


def lines_of(text: str) -> list[str]:
    return [line[:_MAX_LINE] for line in without_escapes(text).splitlines()]


def squeezed(line: str) -> str:
    return f" {' '.join(line.split())} "
