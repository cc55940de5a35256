"""Notes what the solution rounds in a run, which its screen does not tell.

A printed 1.5 may be exact, or may stand for 1.54. Students' programs never get these notes.
"""

import ast
import math
import re
from typing import Any

from .templates import name_of

NOTE = "__rounding__"
_PRECISION = re.compile(r"(?:^|[:%])[^{}%]{0,8}\.(?:\d+|\{\w*\}|\*)(?:[fFeEgG%}]|$)")
_MOST_NOTED = 1000


class Rounding:
    """Notes rounding. `unrounded` are the numbers as they were before it."""

    def __init__(self) -> None:
        self.happened = False
        self.unrounded: set[str] = set()

    def note(self, operand: Any) -> Any:
        """Records that the program rounds, keeps the unrounded floats, and returns the operand."""
        self.happened = True
        for number in operand if type(operand) is tuple else [operand]:
            if isinstance(number, float) and math.isfinite(number):
                text = f"{number:.13g}"
                # Every number that may lie halfway is needed, and of the others a sample will do.
                if len(self.unrounded) < _MOST_NOTED * (2 if text.endswith("5") else 1):
                    self.unrounded.add(text)
        return operand


class WithNotes(ast.NodeTransformer):
    """Passes whatever is about to be rounded through `NOTE`, which gives it back unchanged."""

    def visit(self, node: ast.AST) -> ast.AST:
        """Wraps in a call of `note` whatever the node rounds or formats to a precision."""
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("round"), [first, *_]):
                node.args[0] = _wrap_in_note_call(first)
            case ast.Call(ast.Name("format"), [first, spec]) if _has_precision(spec):
                node.args[0] = _wrap_in_note_call(first)
            case ast.Call(ast.Attribute(text, "format")) if _has_precision(text):
                node.args = list(map(_wrap_in_note_call, node.args))
                for keyword in node.keywords:
                    keyword.value = _wrap_in_note_call(keyword.value)
            case ast.Call(ast.Attribute() as method) if name_of(node) in ("round", "quantize"):
                method.value = _wrap_in_note_call(method.value)
            case ast.BinOp(text, ast.Mod(), right) if _has_precision(text):
                node.right = _wrap_in_note_call(right)
            case ast.FormattedValue(value, _, ast.expr() as spec) if _has_precision(spec):
                node.value = _wrap_in_note_call(value)
        return node


def _wrap_in_note_call(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Starred):
        node.value = _wrap_in_note_call(node.value)
        return node
    call = ast.Call(ast.Name(NOTE, ast.Load()), [node], [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


def _has_precision(node: ast.expr) -> bool:
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
    return bool(_PRECISION.search(text))
