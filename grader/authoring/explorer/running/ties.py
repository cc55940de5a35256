"""Finds the tests by which a solution picks the better of two things, and settles a tie."""

import ast
import re
from collections.abc import Iterator

from .trace import ORDERINGS


def tests_for_best(branch: ast.If) -> list[ast.Compare]:
    """Finds a test such as `price < lowest`, by which a loop keeps one of two different things."""
    assigns = [one for one in branch.body if isinstance(one, ast.Assign)]
    targets = {part for one in assigns for part in _code_of_parts(one.targets[0])}
    values = {part for one in assigns for part in _code_of_parts(one.value)}
    found = []
    for test in ast.walk(branch.test):
        if isinstance(test, ast.Compare) and type(test.ops[0]).__name__ in ORDERINGS:
            sides = [test.left, *test.comparators]
            parts = {ast.unparse(part) for side in sides for part in ast.walk(side)}
            is_constant = any(isinstance(side, ast.Constant) for side in sides)
            if targets & parts and not is_constant and not values <= {*map(ast.unparse, sides)}:
                found.append(test)
    return found


def tests_between_two(tree: ast.AST) -> Iterator[ast.expr]:
    """Yields each test such as `a > b`, if its `if` has an `else` and no other way for a tie."""
    for function in (tree, *(n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))):
        match [node for node in ast.walk(function) if isinstance(node, ast.If | ast.IfExp)]:
            case [only] if only.orelse and not re.search(r"\b\d", code := ast.unparse(only.test)):
                alike = re.sub(r"\d|\b[a-z]\b|first|second", "#", code)
                yield from [only.test] if re.fullmatch(r"(.*#.*) [<>]=? \1", alike) else []


def _code_of_parts(node: ast.expr) -> list[str]:
    """Returns the code of each item of a tuple, or else that of the whole expression."""
    return list(map(ast.unparse, getattr(node, "elts", [node])))
