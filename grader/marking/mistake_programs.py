"""Turns a known mistake into a program: the solution with that one function replaced."""

import ast
import re

from ..errors import GraderError
from ..sandbox.program import Program
from ..vocabulary.check import Mistake


def with_mistake(mistake: Mistake, mistakes_source: str, solution: Program) -> Program:
    """The wrong version takes the right one's place, so it sees the solution's other names."""
    source = solution.files[solution.main].decode()
    if (end := _function_ends(source).get(mistake.target)) is None:
        raise GraderError(f"{mistake.where}: the solution has no function called {mistake.target}.")
    lines = source.split("\n")
    lines[end:end] = [*_needed(mistake.id, mistakes_source), f"{mistake.target} = {mistake.id}"]
    return Program(solution.main, {**solution.files, solution.main: "\n".join(lines).encode()})


def _function_ends(source: str) -> dict[str, int | None]:
    body = ast.parse(source).body
    return {node.name: node.end_lineno for node in body if isinstance(node, ast.FunctionDef)}


def _needed(name: str, source: str) -> list[str]:
    """All of mistakes.py but the functions that nothing there leads to."""
    statements, used, before = _statements(source), {"", name}, 0
    while len(used) > before:
        before = len(used)
        kept = [text for defined, text in statements if defined in used]
        used.update(re.findall(r"\w+", " ".join(kept)))
    return kept


def _statements(source: str) -> list[tuple[str, str]]:
    """Each with the function that it defines, and without what needs the grader."""
    kept = []
    for statement in ast.parse(source).body:
        name = ""
        match statement:
            case ast.ImportFrom(module="grader" | "__future__") | ast.Import([ast.alias("grader")]):
                continue
            case ast.FunctionDef(name=name, decorator_list=decorators):
                decorators[:] = [d for d in decorators if "mistake(" not in ast.unparse(d)]
        kept.append((name, ast.unparse(statement)))
    return kept
