"""Notes what the solution rounds in a run, which its screen does not tell.

A printed 1.5 may be exact, or may stand for 1.54. Students' programs never get these notes.
"""

import ast
import re
from typing import Any

from .templates import name_of

NOTE = "__rounding__"
_PRECISION = re.compile(r"(?:^|[:%])[^{}%]{0,8}\.(?:\d+|\{\w*\}|\*)(?:[fFeEgG%}]|$)")
_MOST_HALVES = 1000


class Rounding:
    """Notes rounding. `halves` are the numbers that ended in 5, and may rightly go up or down."""

    def __init__(self) -> None:
        self.happened = False
        self.halves: set[str] = set()

    def note(self, operand: Any) -> Any:
        self.happened = True
        for number in operand if type(operand) is tuple else [operand]:
            is_half = isinstance(number, float) and f"{number:.13g}".endswith("5")
            if is_half and len(self.halves) < _MOST_HALVES:
                self.halves.add(f"{number:.13g}")
        return operand


class WithNotes(ast.NodeTransformer):
    """Passes whatever is about to be rounded through `NOTE`, which gives it back unchanged."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("round"), [first, *_]):
                node.args[0] = _noted(first)
            case ast.Call(ast.Name("format"), [first, spec]) if _has_precision(spec):
                node.args[0] = _noted(first)
            case ast.Call(ast.Attribute(text, "format")) if _has_precision(text):
                node.args = list(map(_noted, node.args))
                for keyword in node.keywords:
                    keyword.value = _noted(keyword.value)
            case ast.Call(ast.Attribute() as method) if name_of(node) in ("round", "quantize"):
                method.value = _noted(method.value)
            case ast.BinOp(text, ast.Mod(), right) if _has_precision(text):
                node.right = _noted(right)
            case ast.FormattedValue(value, _, ast.expr() as spec) if _has_precision(spec):
                node.value = _noted(value)
        return node


def _noted(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Starred):
        node.value = _noted(node.value)
        return node
    call = ast.Call(ast.Name(NOTE, ast.Load()), [node], [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


def _has_precision(node: ast.expr) -> bool:
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
    return bool(_PRECISION.search(text))
