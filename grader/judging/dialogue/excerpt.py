"""Quotes a few lines of a screen for a message."""

from collections.abc import Sequence

from ...sandbox.scratch import without_scratch_paths
from ...text import printable, shorten

_LINES_SHOWN = 4


def last_lines(screen: str) -> str:
    end = printable(without_scratch_paths(screen[-2000:]))
    lines = [line for line in end.split("\n") if line.strip()]
    if not lines:
        return "It printed nothing."
    return _headed_quote("The screen ends with:", lines[-_LINES_SHOWN:])


def lines_at(lines: Sequence[str], row: int) -> str:
    """Returns a quotation of a few lines, starting with the line before `row`."""
    start = max(row - 1, 0)
    part = printable(without_scratch_paths("\n".join(lines[start : start + 4 * _LINES_SHOWN])))
    written = [line for line in part.split("\n") if line.strip()]
    return _headed_quote("The place on the screen:", written[: _LINES_SHOWN + 2]) if written else ""


def _headed_quote(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"    {shorten(line.rstrip(), 90)}" for line in lines)])
