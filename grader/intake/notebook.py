"""Reads the program out of a Jupyter notebook."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from ..sandbox.program import MEGABYTE

MAX_NOTEBOOK_BYTES = 30 * MEGABYTE  # pictures and other outputs lie inside
START_CELL = "start-program"  # the id of the cell of a released notebook that has the guard

_HOLDS_PYTHON = re.compile(r"%%(time|timeit|capture|prun)\b|%%(writefile|file)\b.*\.py\b")
_MAGIC = re.compile(r"([ \t]*)(?:(\w+ *= *)[%!]\S.*|[%!?].*|[\w.]+\?\??[ \t]*)$", re.MULTILINE)
# Enough of Python to tell where a statement starts. The parser is for the sandbox alone.
_TOKEN = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\\?\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|\\?$)"""
    r"|#[^\n]*|\\\n|[()\[\]{}\n]",
    re.DOTALL | re.MULTILINE,
)
_BARE_CALL = re.compile(r"^(\w+)\(.*\)[ \t]*(#.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Notebook:
    text: str
    cells: tuple[tuple[int, int], ...]  # the first line of each code cell, and the cell's number


def is_notebook(path: PurePath) -> bool:
    return path.suffix.lower() == ".ipynb"


def read_notebook(text: str) -> Notebook | None:
    """The code cells in order, without magics and test cells. None if this is no notebook."""
    try:
        cells = [
            (number, _source(cell), dict(cell.get("metadata", {}).get("nbgrader", {})))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    start = next((code for _, code, tags in cells if tags.get("grade_id") == START_CELL), None)
    parts, places, line = [], [], 1
    for number, code, tags in cells:
        if tags.get("grade") and not tags.get("solution"):
            continue
        code = _without_magics(code)
        if start is not None:
            code = _without_try_outs(code, start, added=not tags)
        parts.append(code + "\n")
        places.append((line, number))
        line += code.count("\n") + 1
    return Notebook("".join(parts), tuple(places))


def _source(cell: Any) -> str:
    code = "".join(cell["source"]).replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "")
    return code.encode(errors="replace").decode()


def _without_magics(code: str) -> str:
    """Every line stays where it is."""
    if code.lstrip().startswith("%%") and not _HOLDS_PYTHON.match(code.lstrip()):
        return ""
    kept, at, depth, starts_statement = [], 0, 0, True
    while at < len(code):
        if starts_statement and (magic := _MAGIC.match(code, at)):
            indent, assigned = magic.groups()
            kept.append(indent + (f"{assigned}None" if assigned else "pass" * bool(indent)))
            at, starts_statement = magic.end(), False
        elif token := _TOKEN.search(code, at):
            depth = max(0, depth + (token[0] in "([{") - (token[0] in ")]}"))
            kept.append(code[at : token.end()])
            at, starts_statement = token.end(), token[0] == "\n" and not depth
        else:
            break
    return "".join(kept) + code[at:]


def _without_try_outs(code: str, start: str, added: bool) -> str:
    """Students try their game with a call such as `main()`. It must not be played twice."""
    return _BARE_CALL.sub(lambda call: "" if added or f" {call[1]}(" in start else call[0], code)
