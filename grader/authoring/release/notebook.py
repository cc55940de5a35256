"""Builds nbgrader's source notebook from the solution, with a test cell for each check."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from ...course.catalog import Course
from ...course.starter import BEGIN, END, has_markers, make_starter, marked_lines
from ...intake.entry import stem
from ...intake.notebook import START_CELL, cell_id
from ...judging.vocabulary.check import Check
from ...marking.worker import Worker
from ...results import plain_number
from ...sandbox.scopes import blocks_of, is_main_guard
from .kit import Files, public_kit, support_files, template, whole_kit

Cell = dict[str, Any]

_INTRODUCTION = """\
# {title}

{handout}Write your code in the cells that ask for it, and run them from top to bottom.

The test cells check the notebook **as you last saved it**, so save before you run one. To try a \
function or the whole program, call it in a cell of your own."""
_IMPORTS = """\
# Run this cell first, and again whenever you have saved a notebook that this one imports.
import checker

checker.import_notebooks()"""
_NOT_IN_A_NOTEBOOK = ' and "get_ipython" not in globals()'


def nbgrader_files(course: Course, worker: Worker) -> Files:
    """Returns a notebook for each file that students write, and what their test cells need."""
    assignment, checks = worker.job.assignment, worker.prepared.declared.checks
    files = support_files(course, public_kit(worker, with_suite=False))
    any_hidden = any(check.hidden for check in checks.values())
    sealed = whole_kit(worker).seal() if any_hidden else ""
    handout = "The rules are in [README.md](README.md). " if "README.md" in files else ""
    for file in worker.prepared.keys:
        title = f"{assignment.title}: {stem(file)}" if file else assignment.title
        first = _nbgrader_cell("markdown", _INTRODUCTION.format(title=title, handout=handout))
        name = stem(file or assignment.solution.main)
        files[f"{name}.ipynb"] = _notebook_json([first, *_cells(worker, file, sealed)])
    files["checker.py"] = template("checker.py")
    released = {f"source/{assignment.name}/{name}": data for name, data in files.items()}
    return released | {"nbgrader_config.py": template("nbgrader_config.py")}


def _cells(worker: Worker, file: str, sealed: str) -> Iterator[Cell]:
    """Yields one file's code, with each test cell after the last function that it calls."""
    assignment, prepared = worker.job.assignment, worker.prepared
    solution = assignment.solution_of(file)
    source = solution.files[solution.main].decode()
    if not has_markers(source):
        source = f"{BEGIN}\n{source.strip()}\n{END}\n"
    # This raises for a misplaced marker, with which nbgrader would give the solution away.
    make_starter(source, f"solution/{solution.main}")
    if len(solution.files.keys() & assignment.files) > 1:
        # This cell is tagged as a test, which keeps it out of the program that is graded.
        yield _nbgrader_cell(
            "code", _IMPORTS, grade_id="imports", grade=True, locked=True, points=0
        )
    waiting = {id: check for id, check in prepared.declared.checks.items() if check.file == file}
    called, defined = prepared.keys[file].functions_called, set[str]()
    for cell, names in _code_cells(source):
        yield cell
        defined |= names
        for name in [name for name in waiting if called[name] and called[name] <= defined]:
            yield _test_cell(waiting.pop(name), sealed)
    yield from (_test_cell(check, sealed) for check in waiting.values())


def _notebook_json(cells: list[Cell]) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)],
    }
    return json.dumps(notebook, indent=1).encode()


def _code_cells(source: str) -> Iterator[tuple[Cell, set[str]]]:
    """Yields each code cell, with the names of the functions that it defines."""
    for number, code in enumerate(_pieces(source), 1):
        body = ast.parse(code).body
        names = {node.name for node in body if isinstance(node, ast.FunctionDef)}
        answer, grade_id = BEGIN in code, f"code-{number}"
        for guard in filter(is_main_guard, body):
            lines, test = code.split("\n"), guard.test
            row, at = (test.end_lineno or 1) - 1, test.end_col_offset
            lines[row] = lines[row][:at] + _NOT_IN_A_NOTEBOOK + lines[row][at:]
            code, grade_id = "\n".join(lines), START_CELL
        code = _whole_statements_marked(code)
        yield (
            _nbgrader_cell("code", code, grade_id=grade_id, solution=answer, locked=not answer),
            names,
        )


def _pieces(source: str) -> Iterator[str]:
    """Cuts the source into cells. A function, a guard or a marked statement gets its own."""
    lines, marked = source.split("\n"), marked_lines(source)
    start, was_apart = 0, False
    body = ast.parse(source).body
    ends = [0, *(statement.end_lineno or 0 for statement in body)]
    for statement, after in zip(body, ends, strict=False):
        while after + 1 in marked and lines[after].strip() != BEGIN and after < statement.lineno:
            after += 1  # an END marker stays with the statement above it
        cut = after + (lines[after].strip() == END)
        span = range(cut + 1, (statement.end_lineno or 0) + 1)
        apart = isinstance(statement, ast.FunctionDef) or is_main_guard(statement)
        apart = apart or bool(marked.intersection(span))
        inside_markers = cut in marked  # a script may have one pair around all its statements
        if start < cut < statement.lineno and (apart or was_apart) and not inside_markers:
            yield "\n".join(lines[start:cut]).strip("\n")
            start = cut
        was_apart = apart
    yield "\n".join(lines[start:]).strip("\n")


def _whole_statements_marked(code: str) -> str:
    """Widens markers to whole statements, since nbgrader puts a `raise` between them."""
    lines = code.split("\n")
    statements = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.stmt))
    simple = [node for node in statements if not blocks_of(node)]
    for node in sorted(simple, key=lambda node: -node.lineno):
        own = lines[node.lineno - 1 : node.end_lineno]
        if any(line.strip() == BEGIN for line in own):
            indent = " " * node.col_offset
            given = re.sub(f"{BEGIN}.*?{END}", "...", " ".join(map(str.strip, own)))
            plain = [line for line in own if line.strip() not in (BEGIN, END)]
            marked = [f"{indent}# Write: {given}", indent + BEGIN, *plain, indent + END]
            lines[node.lineno - 1 : node.end_lineno] = marked
    return "\n".join(lines)


def _test_cell(check: Check, sealed: str) -> Cell:
    lines = [f"# {check.id}: {check.goal}".removesuffix(": "), "import checker", ""]
    if check.hidden:
        call = f"checker.expect({check.id!r}, {sealed!r})"
        lines += ["# This check is hidden. It runs when you have handed in."]
        lines += ["### BEGIN HIDDEN TESTS", call, "### END HIDDEN TESTS"]
    else:
        lines.append(f"checker.expect({check.id!r})")
    # nbgrader adds up the points of all cells for its maximum.
    tags = {
        "grade": True,
        "locked": True,
        "points": 0 if check.bonus else plain_number(check.points),
    }
    return _nbgrader_cell("code", "\n".join(lines), grade_id=cell_id(check.id), **tags)


def _nbgrader_cell(kind: str, source: str, **tags: object) -> Cell:
    cell: Cell = {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True)}
    if kind == "code":
        usual = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        cell |= {"execution_count": None, "outputs": [], "metadata": {"nbgrader": usual | tags}}
    return cell
