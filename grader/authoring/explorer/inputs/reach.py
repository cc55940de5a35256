"""Finds the code that a part of a solution can come to run."""

import ast
from collections.abc import Sequence


def code_reached(start: Sequence[ast.AST], tree: ast.Module) -> str:
    """Returns the code of the `start`, and of the functions and classes that it leads to."""
    others = {getattr(node, "name", None): node for node in tree.body if node not in start}
    reached = list(start)
    for node in reached:
        used = (getattr(inner, "id", "") for inner in ast.walk(node))
        reached += [others.pop(name) for name in used if name in others]
    return "\n".join(map(ast.unparse, reached))
