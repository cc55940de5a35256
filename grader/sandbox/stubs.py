"""Recognises functions whose code is not there, because it is unwritten or has a syntax error."""

import ast

from .scopes import Function, is_bare_constant

# A method that does not parse is replaced by one that raises the built-in of this name.
UNREADABLE = "__unreadable__"


def is_stub(statement: ast.AST) -> bool:
    """Returns whether this is a function that holds only a docstring and placeholders."""
    return isinstance(statement, Function) and all(
        isinstance(inner, ast.Pass)
        or is_bare_constant(inner)
        or (isinstance(inner, ast.Return) and inner.value is None)
        or (isinstance(inner, ast.Raise) and _names_not_implemented(inner))
        for inner in statement.body
    )


def _names_not_implemented(statement: ast.Raise) -> bool:
    return any(getattr(node, "id", "").startswith("NotImplemented") for node in ast.walk(statement))
