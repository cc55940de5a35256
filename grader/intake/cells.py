"""Turns a notebook's cell into plain Python, in which every line keeps its number.

It scans with patterns, because only a guest may run Python's parser on a student's code.
"""

import re
import textwrap
from collections.abc import Iterator

_HOLDS_PYTHON = re.compile(r"%%(time|timeit|capture|prun)\b|%%(writefile|file)\b.*\.py\b")
_MAGIC = re.compile(
    r"([ \t]*)(?:(\w+ *= *)[%!]\S.*|[%!?].*|[\w.]+\?\??[ \t]*|(?:pip|conda) install .*|ls|pwd)$",
    re.MULTILINE,
)
# These magics run the rest of their line as Python.
_TIMED = re.compile(
    r"([ \t]*(?:\w+ *= *)?)%(?:time|timeit|prun) +(?:-[nrpl] ?\d+ +|-[a-z] +)*(?=\S)"
)
_TOKEN = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\\?\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|\\?$)"""
    r"|#[^\n]*|\\\n|[()\[\]{}\n]",
    re.DOTALL | re.MULTILINE,
)
_CONTINUES = re.compile(r"[\s#]|(else|elif|except|finally)\b")


def without_magics(code: str) -> str:
    """Removes IPython's magics and shell commands. A cell in another language becomes empty."""
    if code.lstrip().startswith("%%") and not _HOLDS_PYTHON.match(code.lstrip()):
        return ""
    # IPython accepts an indented cell, and its `display` does much the same as `print`.
    return "".join(
        re.sub(r"^([ \t]*)display\(", r"\1print(", line) for line in _lines(textwrap.dedent(code))
    )


def _lines(code: str) -> Iterator[str]:
    """Yields the logical lines. A magic becomes an empty line, or `pass` or None where needed."""
    start = at = depth = 0
    while at < len(code):
        if at == start and (timed := _TIMED.match(code, at)):
            code = code[:at] + timed[1] + code[timed.end() :]
        elif at == start and (magic := _MAGIC.match(code, at)):
            indent, assigned = magic.groups()
            stand_in = f"{assigned}None" if assigned else "pass" if indent else ""
            yield indent + stand_in + code[magic.end() : magic.end() + 1]
            start = at = magic.end() + 1
        elif token := _TOKEN.search(code, at):
            depth = max(0, depth + (token[0] in "([{") - (token[0] in ")]}"))
            at = token.end()
            if token[0] == "\n" and not depth:
                yield code[start:at]
                start = at
        else:
            break
    yield code[start:]


def statements(code: str) -> list[str]:
    """Splits the code into its top-level statements, which add up to the whole text."""
    found: list[list[str]] = []
    for line in _lines(code):
        if not found or (line and not _CONTINUES.match(line)):
            found.append([])
        found[-1].append(line)
    return list(map("".join, found))
