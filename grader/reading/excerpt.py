"""The end of a screen, for a message."""

from ..sandbox.scratch import without_scratch_paths
from ..text import printable, shorten

_LINES_SHOWN = 4


def last_lines(screen: str) -> str:
    end = printable(without_scratch_paths(screen[-2000:]))
    lines = [line for line in end.split("\n") if line.strip()]
    if not lines:
        return "It printed nothing."
    shown = (f"    {shorten(line.rstrip(), 90)}" for line in lines[-_LINES_SHOWN:])
    return "\n".join(["The screen ends with:", *shown])
