"""Finds the inputs that a comment, a docstring or a prompt shows without making a call."""

import io
import re
import tokenize

_QUOTED = r"""(?:"([^"\n]+)"|'([^'\n]+)')"""
_BEFORE_A_RESULT = re.compile(
    rf"""{_QUOTED}(?= or ["']|\)? (?:to|gives|becomes|returns|is) |\)? ?(?:->|→|=>))"""
    r"|([^\s\"'#,]+) ?(?:->|→|=>)"
)
_INTRODUCED = re.compile(rf"(?:such as|e\.g\.,?|for example,?|like) (?:{_QUOTED}|([^\s)]*\w))")
_ABOUT_A_RESULT = re.compile(r"(?i)\b(return|print|show|output|give)[^.]*$")


def example_texts_in(words: str) -> list[str]:
    """Returns the inputs in words such as `1.2.3 -> 1.2.4` or `Square (e.g. c4):`.

    Only one with a digit counts, as it shows a form that could not be guessed.
    """
    introduced = _INTRODUCED.finditer(words)
    found = [one for one in introduced if not _ABOUT_A_RESULT.search(words[: one.start()])]
    texts = ("".join(one.groups("")) for one in (*found, *_BEFORE_A_RESULT.finditer(words)))
    return [text for text in dict.fromkeys(texts) if re.search(r"\d", text)]


def remarks_in(source: str) -> str:
    """Returns the comments and the docstrings of a program."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    texts = (token.string for token in tokens)
    return "\n".join(text.strip('"') for text in texts if text.startswith(("#", '"""')))
