"""Derives the starter from the solution, by leaving out what stands between the markers."""

import ast
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..intake.cells import without_magics
from ..intake.notebook import is_notebook, read_notebook
from .settings import read_text

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_PLACEHOLDER = "# Your code goes here."
# A mistyped marker must be an error, since ignoring it would hand out the answer.
_LOOKS_LIKE_MARKER = re.compile(
    r"#\W*(begin|start|end)[\W_]*sol\w*\W*$|###\W*(begin|end)\b|(?-i:(BEGIN|END)[\W_]*SOLUTION)",
    re.IGNORECASE,
)


def starter_for(solution: Path, file: str) -> str | None:
    """Returns the text of the starter for a file or a notebook, or None if it has no markers."""
    text = read_text(solution)
    if is_notebook(solution):
        return _notebook_starter(json.loads(text), file) if read_notebook(text) else None
    return make_starter(text, file) if has_markers(text) else None


def empty_starter(solution: Path) -> str:
    notebook = {"cells": [_code_cell("")], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1) + "\n" if is_notebook(solution) else ""


def _notebook_starter(notebook: dict[str, Any], file: str) -> str | None:
    """Keeps only what the cells say outside markers, since outputs and tests give answers away."""
    cells, is_marked = [], False
    for number, cell in enumerate(notebook["cells"], 1):
        tags, text = cell.get("metadata", {}).get("nbgrader", {}), "".join(cell["source"])
        is_code, where = cell["cell_type"] == "code", f"{file}, cell {number}"
        if tags.get("grade") and not tags.get("solution"):
            continue
        if has_markers(text):
            is_marked = is_marked or is_code
            text = make_starter(text, where, without_magics if is_code else lambda _: "")
        elif tags.get("solution"):  # For nbgrader, all of such a cell is the answer.
            text = _PLACEHOLDER if is_code else ""
        written = {"cell_type": cell["cell_type"], "metadata": {}, "source": text}
        written |= {name: cell[name] for name in cell.keys() & {"attachments"}}
        cells.append(_code_cell(text) if is_code else written)
    kept = {k: v for k, v in notebook.get("metadata", {}).items() if k == "kernelspec"}
    starter = {"cells": cells, "metadata": kept, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(starter, indent=1, ensure_ascii=False) + "\n" if is_marked else None


def _code_cell(code: str) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": {}, "source": code.splitlines(keepends=True), **unrun}


def make_starter(solution: str, file: str, as_python: Callable[[str], str] = str) -> str:
    """Leaves out what stands between markers. `as_python` turns a notebook's cell into Python."""
    try:
        tree = ast.parse(as_python(solution))
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: {error.msg}.") from None
    statement_lines = {node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    kept: list[str] = []
    begun, indent, blocks = 0, "", 0
    for number, line in enumerate(solution.split("\n"), 1):
        where = f"{file}, line {number}"
        if line.strip() == BEGIN:
            if begun:
                raise InputError(f"{where}: the {BEGIN} of line {begun} is still open.")
            begun, indent = number, line[: line.index("#")]
        elif line.strip() == END:
            if not begun:
                raise InputError(f"{where}: {END} has no {BEGIN} before it.")
            kept.append(indent + _PLACEHOLDER)
            if indent and statement_lines.intersection(range(begun, number)):
                kept.append(f"{indent}pass")
            begun, blocks = 0, blocks + 1
        elif _LOOKS_LIKE_MARKER.search(line):
            raise InputError(f"{where}: a marker is exactly {BEGIN} or {END}, on its own line.")
        elif not begun:
            kept.append(line)
    if begun:
        raise InputError(f"{file}, line {begun}: {BEGIN} is never closed by {END}.")
    if not blocks:
        raise InputError(f"{file} has no {BEGIN} marker, so its starter would be the answer.")
    _require_python(as_python("\n".join(kept)), file)
    return "\n".join(kept)


def _require_python(starter: str, file: str) -> None:
    try:
        ast.parse(starter)
    except SyntaxError as error:
        raise InputError(
            f"{file}: the markers cut through a statement, so the starter would not run "
            f"({error.msg})."
        ) from None


def has_markers(solution: str) -> bool:
    return any(map(_LOOKS_LIKE_MARKER.search, solution.split("\n")))


def marked_lines(solution: str) -> set[int]:
    """Returns the numbers of the lines that students have to write."""
    lines, inside = set(), False
    for number, line in enumerate(solution.split("\n"), 1):
        inside = line.strip() == BEGIN or (inside and line.strip() != END)
        if inside:
            lines.add(number)
    return lines
