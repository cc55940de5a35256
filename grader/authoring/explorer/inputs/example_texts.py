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
_SEVERAL_NUMBERS = re.compile(r"\d([-:/ ]|\.\d+\.)\d")
_ABOUT_A_RESULT = re.compile(r"(?i)\b(return|print|show|output|give)[^.]*$")


def example_texts_in(remarks: str, prompt: str = "") -> list[str]:
    """Returns the inputs in remarks such as `1.2.3 -> 1.2.4`, or a prompt such as `(e.g. c4)`.

    A remark may speak of anything, so only several numbers with signs between them count there.
    """
    in_prompt = (text for text in _texts_in(prompt) if re.search(r"\d", text))
    in_remarks = (text for text in _texts_in(remarks) if _SEVERAL_NUMBERS.search(text))
    return list(dict.fromkeys([*in_prompt, *in_remarks]))


def _texts_in(words: str) -> list[str]:
    introduced = _INTRODUCED.finditer(words)
    found = [one for one in introduced if not _ABOUT_A_RESULT.search(words[: one.start()])]
    return ["".join(one.groups("")) for one in (*found, *_BEFORE_A_RESULT.finditer(words))]


def remarks_in(source: str) -> str:
    """Returns the comments and the docstrings of a program."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    texts = (token.string for token in tokens)
    return "\n".join(text.strip('"') for text in texts if text.startswith(("#", '"""')))
