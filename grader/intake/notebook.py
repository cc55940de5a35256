"""Reads the program out of a Jupyter notebook."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from ..sandbox.program import MEGABYTE, TEXT_CELL
from .cells import statements, without_magics

MAX_NOTEBOOK_BYTES = 30 * MEGABYTE  # a notebook also holds pictures and other outputs
START_CELL = "start-program"  # the id of the released cell that has the `__main__` guard

_DEFINITION = re.compile(r"(?:def|async def|class|(?:import|from)(?! +checker\b))\b|@")
_TYPED_CODE = re.compile(r"^(def +\w+ *\(|class +\w+ *[(:])", re.MULTILINE)
_CALLED = re.compile(r"(?<![\w.])(\w+)\(")
_CHANGED = re.compile(r"^[ \t]*(\w+)(?:\.\w+\(|[^\n=(]{0,200}=(?!=))", re.MULTILINE)
_LOCAL = re.compile(r"^[ \t]+(?:for +)?(\w+) *(?:=(?!=)| in )", re.MULTILINE)


@dataclass(frozen=True)
class Notebook:
    """Holds a notebook's code as one Python text."""

    text: str
    cells: tuple[tuple[int, int], ...]  # the first line of each code cell, and the cell's number


@dataclass
class _Cell:
    number: int
    code: str
    tags: dict[str, Any]  # nbgrader's metadata, which a cell that the student added lacks


def is_notebook(path: PurePath) -> bool:
    return path.suffix.lower() == ".ipynb"


def read_notebook(text: str) -> Notebook | None:
    """Joins the code cells, without magics and test cells. Returns None if this is no notebook."""
    try:
        numbered = list(enumerate(json.loads(text)["cells"], 1))
        cells = [
            _Cell(number, _cell_text(cell), dict(cell.get("metadata", {}).get("nbgrader", {})))
            for number, cell in numbered
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    cells = [cell for cell in cells if cell.tags.get("solution") or not cell.tags.get("grade")]
    for cell in cells:
        cell.code = without_magics(cell.code)
    if start := next((cell for cell in cells if cell.tags.get("grade_id") == START_CELL), None):
        _drop_try_outs([cell for cell in cells if cell is not start], start.code)
    cells = sorted([*cells, *_code_in_text_cells(numbered)], key=lambda cell: cell.number)
    places, line = [], 1
    for cell in cells:
        places.append((line, cell.number))
        line += cell.code.count("\n") + 1
    return Notebook("".join(f"{cell.code}\n" for cell in cells), tuple(places))


def _cell_text(cell: Any) -> str:
    code = "".join(cell["source"]).replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "")
    return code.encode(errors="replace").decode()


def _code_in_text_cells(numbered: list[tuple[int, Any]]) -> Iterator[_Cell]:
    """Yields code from Markdown cells as comments, so that feedback can say why it never ran."""
    for number, cell in numbered:
        with contextlib.suppress(LookupError, TypeError, AttributeError):
            is_text = cell["cell_type"] != "code"
            locked = is_text and cell.get("metadata", {}).get("nbgrader", {}).get("locked")
            # Code between ``` fences is an example from the handout, and not the student's.
            if is_text and not locked and _TYPED_CODE.search(_cell_text(cell).partition("```")[0]):
                lines = (f"{TEXT_CELL}{line}" for line in _cell_text(cell).split("\n"))
                yield _Cell(number, "\n".join(lines), {})


def _drop_try_outs(cells: list[_Cell], start: str) -> None:
    """Blanks the code with which a student tried things out, since that must cost them nothing.

    `start` is the cell that starts the program, so any other statement that would start it goes. A
    cell that the student added keeps only the statements that define something, or that set a
    variable which the program uses.
    """
    parts = [(cell, part) for cell in cells for part in statements(cell.code)]
    program = "\n".join(part for cell, part in parts if cell.tags or _DEFINITION.match(part))
    functions = set(re.findall(r"^def +(\w+)", program, re.MULTILINE))
    starters = functions.intersection(_CALLED.findall(start))
    imported = set(re.findall(r"^import +(\w+)", program, re.MULTILINE))
    used = set(re.findall(r"\w+", program)) - set(_LOCAL.findall(program)) - imported
    for cell in cells:
        cell.code = ""
    for cell, part in parts:
        needed = cell.tags or used.intersection(_CHANGED.findall(part))
        code = re.sub(r"#.*", "", part)
        if _DEFINITION.match(part) or (needed and starters.isdisjoint(_CALLED.findall(code))):
            cell.code += part
        else:
            cell.code += "\n" * part.count("\n")


def cell_id(check: str) -> str:
    """Turns a check's id into a cell's, in which nbgrader allows only letters, digits, _ and -."""
    return re.sub(r"[^A-Za-z0-9_]", lambda odd: f"-{ord(odd[0]):x}", check)
