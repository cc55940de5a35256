"""Turns a known mistake into a program: the solution with one piece replaced."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace

from ..course.assignment import with_imports
from ..errors import GraderError
from ..judging.vocabulary.check import Mistake
from ..sandbox.program import Program

_DECLARES = re.compile(r"\b(mistake|check)\(")


def with_mistake(mistake: Mistake, modules: Mapping[str, str], solution: Program) -> Program:
    """Returns the solution with the mistake put in, where it sees the solution's other names."""
    source = solution.files[solution.main].decode()
    if mistake.change:
        source = _with_text_replaced(source, *mistake.change, mistake.where)
    else:
        source = _with_function_replaced(source, mistake, _needed(mistake.id, modules["mistakes"]))
    neighbours = {
        f"{name}.py": "\n".join(text for _, text in _statements(modules[name])).encode()
        for name in with_imports(modules, ["mistakes"])
        if name != "mistakes"
    }
    return replace(solution, files={**neighbours, **solution.files, solution.main: source.encode()})


def _with_function_replaced(source: str, mistake: Mistake, needed: list[str]) -> str:
    tree, wrong = ast.parse(source), ast.parse("\n".join(needed)).body
    owner, _, name = mistake.target.partition(".")
    for at, top in reversed(list(enumerate(tree.body))):
        if isinstance(top, ast.FunctionDef) and top.name == mistake.target:
            tree.body[at + 1 : at + 1] = [*wrong, *ast.parse(f"{top.name} = {mistake.id}").body]
            return ast.unparse(tree)
        for method in top.body if isinstance(top, ast.ClassDef) and top.name == owner else ():
            if isinstance(method, ast.FunctionDef) and method.name == name:
                # The wrong body goes inside the class, so that super() and @property still work.
                functions = (one for one in wrong if isinstance(one, ast.FunctionDef))
                [own] = [one for one in functions if one.name == mistake.id]
                method.args, method.body = own.args, own.body
                tree.body[at + 1 : at + 1] = wrong
                return ast.unparse(tree)
    raise GraderError(f"{mistake.where}: the solution has no function called {mistake.target}.")


def _with_text_replaced(source: str, old: str, new: str, where: str) -> str:
    """Replaces a text that stands exactly once, and raises if the result does not parse."""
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


def _needed(name: str, source: str) -> list[str]:
    """Returns the statements of mistakes.py, without the functions that `name` never uses."""
    statements, used, before = _statements(source), {"", name}, 0
    while len(used) > before:
        before = len(used)
        kept = [text for defined, text in statements if defined in used]
        used.update(re.findall(r"\w+", " ".join(kept)))
    return kept


def _statements(source: str) -> list[tuple[str, str]]:
    """Returns each statement's function name and text, without the parts that need the grader."""
    kept = []
    for statement in ast.parse(source).body:
        name = ""
        match statement:
            case ast.ImportFrom(module="grader" | "__future__") | ast.Import([ast.alias("grader")]):
                continue
            case ast.Expr() | ast.For() if "mistake_in_program(" in ast.unparse(statement):
                continue
            case ast.FunctionDef(name=name, decorator_list=decorators):
                decorators[:] = [d for d in decorators if not _DECLARES.search(ast.unparse(d))]
        kept.append((name, ast.unparse(statement)))
    return kept
