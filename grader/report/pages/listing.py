"""A student's code as highlighted lines.

One pattern does it, because even a small Pygments lexer would double the cost of a page.
"""

import keyword
import re
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from ...text import printable

MAX_CHARACTERS = 100_000
MAX_LINES = 3_000

# Each group is named for its CSS class. Nothing backtracks, and a string that is never closed
# still matches, so the time is linear in the length of any file.
_TOKEN = re.compile(
    rf"""
    (?=[\w\#"'])(?:
        (?P<comment>\#.*)
      | (?P<string>(?:\b[rRbBfFuU]{{1,2}})?(?:
            (?P<triple>"{{3}}|'{{3}})(?:\\[\s\S]|(?!(?P=triple))[\s\S])*+(?P=triple)?
          | (?P<single>["'])(?:\\[\s\S]|(?!(?P=single)).)*+(?P=single)?
        ))
      | \b(?:
            (?P<keyword>{"|".join(keyword.kwlist)})\b
          | (?P<literal>\d[\w.]*+)
          | (?P<defined>(?:(?<=\bdef\ )|(?<=\bclass\ ))\w+)
        )
    )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Listing:
    lines: dict[int, Markup]  # by number
    is_cut: bool


def listing(source: str) -> Listing:
    source = source.rstrip()
    kept = "\n".join(source[:MAX_CHARACTERS].split("\n")[:MAX_LINES])
    # Escaping first is safe, as no token begins or ends inside &lt; &gt; or &amp;.
    html = _TOKEN.sub(_highlighted, escape(printable(kept), quote=False))
    lines = html.split("\n") if kept else []
    return Listing(dict(enumerate(map(Markup, lines), 1)), len(kept) < len(source))


def _highlighted(token: re.Match[str]) -> str:
    start = f'<span class="{token.lastgroup}">'
    # Every line must stand alone, also inside a string of several lines.
    return start + token[0].replace("\n", f"</span>\n{start}") + "</span>"
