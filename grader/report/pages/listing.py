"""Highlights a student's code, line by line."""

import functools
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from markupsafe import Markup

from ...text import printable
from ...versions import digest

MAX_CHARACTERS = 100_000
MAX_LINES = 3_000


@dataclass(frozen=True)
class Listing:
    """Holds as much of a file as a page shows."""

    lines: dict[int, Markup]  # by number
    is_cut: bool


class Colouring:
    """Holds files that a worker has highlighted, which is the slowest part of drawing a page.

    They are compressed, since a whole class may have to wait for its pages.
    """

    def __init__(self, sources: Iterable[str] = ()) -> None:
        shown = map(_shown_part, sources)
        self._packed = {
            digest(one): zlib.compress(_highlighted_html(one).encode(), 1) for one in shown
        }

    def html_of(self, text: str) -> str:
        packed = self._packed.get(digest(text))
        return zlib.decompress(packed).decode() if packed else _highlighted_html(text)


def listing(source: str, colouring: Colouring | None = None) -> Listing:
    shown = _shown_part(source)
    lines = (colouring or Colouring()).html_of(shown).split("\n")[:-1] if shown else []
    return Listing(dict(enumerate(map(Markup, lines), 1)), len(shown) < len(source.rstrip()))


def _shown_part(source: str) -> str:
    return "\n".join(source.rstrip()[:MAX_CHARACTERS].split("\n")[:MAX_LINES])


def _highlighted_html(text: str) -> str:
    return _highlighter()(printable(text))


@functools.cache
def _highlighter() -> Callable[[str], str]:
    """Loads Pygments on first need, since `grade` leaves the colouring to its workers."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    return lambda text: highlight(text, lexer, formatter)
