"""Turns a known mistake into a program: the solution with that one function replaced."""

import ast

from ..errors import GraderError
from ..sandbox.program import Program
from .rubric import Mistake


def plant(mistake: Mistake, mistakes_source: str, solution: Program) -> Program:
    """The wrong version takes the right one's place, so it sees the solution's other names."""
    tree = ast.parse(solution.files[solution.main])
    for index, statement in enumerate(tree.body):
        if isinstance(statement, ast.FunctionDef) and statement.name == mistake.target:
            swap = ast.parse(f"{mistake.target} = {mistake.id}").body
            tree.body[index + 1 : index + 1] = [*_without_grader(mistakes_source), *swap]
            text = ast.unparse(tree).encode()
            return Program(solution.main, {**solution.files, solution.main: text})
    raise GraderError(f"{mistake.where}: the solution has no function called {mistake.target}.")


def _without_grader(source: str) -> list[ast.stmt]:
    kept = []
    for statement in ast.parse(source).body:
        match statement:
            case ast.ImportFrom(module="grader" | "__future__") | ast.Import([ast.alias("grader")]):
                continue
            case ast.FunctionDef(decorator_list=decorators):
                decorators[:] = [d for d in decorators if "mistake(" not in ast.unparse(d)]
        kept.append(statement)
    return kept
