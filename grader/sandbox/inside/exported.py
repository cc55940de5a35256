"""Removes the calls of `get_ipython()` that stand for magics in a notebook exported as .py."""

import ast
import contextlib
import re

_RUNS_PYTHON = ("time", "timeit", "prun", "capture")
_OPTIONS = re.compile(r"\A\s*(-[nrpl] ?\d+\s+|-[a-z]\s+)*")


class WithoutMagics(ast.NodeTransformer):
    """Keeps the Python that a magic would have run, and nothing else of it."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        if (code := _code_in(node.value)) is None:
            return node
        return _parse_at_place(code, node) or _parse_at_place("pass", node)

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        if (code := _code_in(node.value)) is not None:
            [last] = (_parse_at_place(code, node) or _parse_at_place("None", node))[-1:]
            node.value = last.value if isinstance(last, ast.Expr) else node.value
        return node


def _code_in(value: ast.expr) -> str | None:
    """Returns the Python that a magic runs, which may be "", or None if this is no magic."""
    match value:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), args):
            texts = [str(arg.value) for arg in args if isinstance(arg, ast.Constant)]
            name, *rest = texts if len(texts) > 1 else "".join(texts).lstrip("%").partition(" ")
            return _OPTIONS.sub("", rest[-1]) if name in _RUNS_PYTHON else ""
    return None


def _parse_at_place(code: str, place: ast.stmt) -> list[ast.stmt]:
    with contextlib.suppress(SyntaxError, ValueError):
        tree = ast.parse(code)
        for node in ast.walk(tree):
            ast.copy_location(node, place)
        return tree.body
    return []
