"""Turns a known mistake into a program: the solution with one piece replaced."""

import ast
import re

from ..errors import GraderError
from ..sandbox.program import Program
from ..vocabulary.check import Mistake


def with_mistake(mistake: Mistake, mistakes_source: str, solution: Program) -> Program:
    """A wrong function takes the right one's place, so it sees the solution's other names."""
    source = solution.files[solution.main].decode()
    if mistake.change:
        source = _changed(source, *mistake.change, mistake.where)
    elif (end := _definition_ends(source).get(mistake.target)) is None:
        raise GraderError(f"{mistake.where}: the solution has no function called {mistake.target}.")
    else:
        lines = source.split("\n")
        lines[end:end] = [*_needed(mistake.id, mistakes_source), f"{mistake.target} = {mistake.id}"]
        source = "\n".join(lines)
    return Program(solution.main, {**solution.files, solution.main: source.encode()})


def _changed(source: str, old: str, new: str, where: str) -> str:
    if (times := source.count(old)) != 1:
        raise GraderError(
            f"{where}: {old!r} must stand once in the solution, but stands {times} times."
        )
    try:
        ast.parse(source := source.replace(old, new))
    except SyntaxError as error:
        raise GraderError(
            f"{where}: with this change the solution is no Python ({error.msg})."
        ) from None
    return source


def _definition_ends(source: str) -> dict[str, int | None]:
    """For a method, such as Account.withdraw, that of its class."""
    ends = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            ends[node.name] = node.end_lineno
        elif isinstance(node, ast.ClassDef):
            methods = (inner for inner in node.body if isinstance(inner, ast.FunctionDef))
            ends |= {f"{node.name}.{method.name}": node.end_lineno for method in methods}
    return ends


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
            case ast.Expr() | ast.For() if "mistake_in_program(" in ast.unparse(statement):
                continue
            case ast.FunctionDef(name=name, decorator_list=decorators):
                decorators[:] = [d for d in decorators if "mistake(" not in ast.unparse(d)]
        kept.append((name, ast.unparse(statement)))
    return kept
