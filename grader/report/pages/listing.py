"""Highlights a student's code, line by line."""

from dataclasses import dataclass

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ...text import printable

MAX_CHARACTERS = 100_000
MAX_LINES = 3_000
_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Listing:
    """Holds as much of a file as a page shows."""

    lines: dict[int, Markup]  # by number
    is_cut: bool


def listing(source: str) -> Listing:
    source = source.rstrip()
    kept = "\n".join(source[:MAX_CHARACTERS].split("\n")[:MAX_LINES])
    html = highlight(printable(kept), _LEXER, _FORMATTER)
    lines = html.split("\n")[:-1] if kept else []
    return Listing(dict(enumerate(map(Markup, lines), 1)), len(kept) < len(source))
