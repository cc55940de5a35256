"""A student's code as highlighted lines. Pygments' own Python lexer is too slow for a class."""

import keyword
from dataclasses import dataclass
from html import escape
from typing import Any, ClassVar

from markupsafe import Markup
from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Name, Number, String, Text

from ...text import printable

MAX_CHARACTERS = 100_000
MAX_LINES = 3_000

_KEYWORD = rf"(?:{'|'.join(keyword.kwlist)})\b"
_QUOTE = r"""[rRbBfFuU]{0,2}["']"""
_CLASSES = {Keyword: "k", String: "s", Comment: "c", Number: "n", Name.Function: "f"}


class _Lexer(RegexLexer):
    """No rule backtracks, and a text that is never closed still matches, so the time is linear."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"(?:(?<=\bdef )|(?<=\bclass ))\w+", Name.Function),
            (r"(?:def|class) ", Keyword),
            (rf"""(?:[^\w#"']++|(?!{_KEYWORD}|{_QUOTE})[^\W\d]\w*+)++""", Text),
            (_KEYWORD, Keyword),
            (r"\d[\w.]*+", Number),
            (r"#.*", Comment),
            (r"""[a-zA-Z]{0,2}("{3}|'{3})(?:\\[\s\S]|(?!\1)[\s\S])*+\1?""", String),
            (r"""[a-zA-Z]{0,2}(["'])(?:\\[\s\S]|(?!\1).)*+\1?""", String),
        ]
    }


@dataclass(frozen=True)
class Listing:
    lines: list[Markup]
    is_cut: bool


def listing(source: str) -> Listing:
    source = source.rstrip()
    kept = "\n".join(source[:MAX_CHARACTERS].split("\n")[:MAX_LINES])
    html = []
    for _, token, text in _Lexer().get_tokens_unprocessed(printable(kept)):
        text = escape(text, quote=False)
        if name := _CLASSES.get(token):
            # Every line must stand alone, also inside a text of several lines.
            start = f'<span class="{name}">'
            text = start + text.replace("\n", f"</span>\n{start}") + "</span>"
        html.append(text)
    lines = "".join(html).split("\n") if kept else []
    return Listing(list(map(Markup, lines)), len(kept) < len(source))
