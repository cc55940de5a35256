"""Proves that a running loop can never end, so that nobody waits out the time limit for it.

The proof is narrow on purpose. The branches that the loop can still take only work out numbers from
plain data, and set nothing that its true condition reads. No `try` could catch an error of it.
"""

import _thread
import ast
import builtins
import math
import random
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from types import FrameType
from typing import Any

from .loader import SourceFile

_PURE_NAMES = "abs bool float int len max min range round sorted str sum"
_PURE = [vars(builtins)[name] for name in _PURE_NAMES.split()]
_DRAWS = ("choice", "randint", "random", "randrange", "uniform")
_PLAIN_NODES = (
    *(ast.Assign, ast.AugAssign, ast.Continue, ast.Expr, ast.For, ast.If, ast.Pass, ast.While),
    *(ast.Attribute, ast.BinOp, ast.BoolOp, ast.Call, ast.Compare, ast.Constant, ast.IfExp),
    *(ast.List, ast.Name, ast.Slice, ast.Subscript, ast.Tuple, ast.UnaryOp),
    *(ast.boolop, ast.cmpop, ast.expr_context, ast.operator, ast.unaryop),
)
_CATCHING = (ast.Try, ast.TryStar, ast.With)
_SCALARS = (bool, float, int, str, type(None))
_MOST_ITEMS = 10_000
_LARGEST = 10**30  # A loop with a larger number may run out of memory first.


def endless_loop(frame: FrameType | None, files: Mapping[str, SourceFile]) -> object:
    """Returns the frame and the loop that the program is stuck in, or None if none is proved."""
    frames = [one for one in _frame_and_callers(frame) if one.f_code.co_filename in files]
    if not frames or _thread._count() > 1:  # Our heartbeat is the only thread that is harmless.
        return None
    around = [list(_around(one, files[one.f_code.co_filename])) for one in frames]
    if any(isinstance(node, _CATCHING) for nodes in around for node in nodes):
        return None
    names = ChainMap(dict(frames[0].f_locals), frames[0].f_globals, frames[0].f_builtins)
    loops = (node for node in around[0] if isinstance(node, ast.While))
    return next(((frames[0], loop) for loop in loops if _cannot_end(loop, around[0], names)), None)


def _frame_and_callers(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _around(frame: FrameType, file: SourceFile) -> Iterator[ast.stmt]:
    """Yields the statements that hold the line which the frame is running."""
    line = frame.f_lineno or 0
    for top in file.statements:
        for node in ast.walk(top) if top.lineno <= line <= (top.end_lineno or 0) else ():
            if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0):
                yield node


def _cannot_end(loop: ast.While, running: list[ast.stmt], names: Mapping[str, Any]) -> bool:
    """Tries the proof on one loop. `running` are the statements that hold the current line."""
    nodes, stored = list[ast.AST](), list[str]()
    # Each variable that the loop sets may open a branch, in which it sets further ones.
    while (found := list(_reachable(loop, stored, names))) != nodes:
        nodes = found
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    grown = [ast.unparse(node.target) for node in nodes if isinstance(node, ast.AugAssign)]
    return (
        all(node in nodes for node in running if node.lineno > loop.lineno)
        and all(_is_harmless(node, names) for node in nodes)
        and all(_is_small_number(names.get(name, 0)) for name in stored)
        # After `other = items`, `other += [1]` would change a list that the condition may read.
        and all(stored.count(name) == grown.count(name) for name in grown)
        and _lasting_truth(loop.test, stored, names) is True
        and not loop.orelse
    )


def _reachable(node: ast.AST, stored: list[str], names: Mapping[str, Any]) -> Iterator[ast.AST]:
    """Yields the node and its parts, without a branch that is shut while only `stored` change."""
    yield node
    parts: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and (truth := _lasting_truth(node.test, stored, names)) is not None:
        parts = node.body if truth else node.orelse
    for part in parts:
        yield from _reachable(part, stored, names)


def _lasting_truth(test: ast.expr, stored: list[str], names: Mapping[str, Any]) -> bool | None:
    """Returns the value of a condition that only reads what never changes, and else None."""
    for node in ast.walk(test):
        may_change = isinstance(node, ast.Attribute) or getattr(node, "id", None) in stored
        if may_change or not _is_harmless(node, names):
            return None
    return bool(eval(compile(ast.Expression(test), "<loop>", "eval"), {}, names))


def _is_harmless(node: ast.AST, names: Mapping[str, Any]) -> bool:
    """Returns whether a part of a loop can neither leave it, change data nor run other code."""
    match node:
        case ast.Name(id=name):
            value = names.get(name)
            return any(value is known for known in (math, random, *_PURE)) or _is_plain(value)
        case ast.Attribute(value=ast.Name(id=name), attr=attribute, ctx=ast.Load()):
            return names.get(name) is math or (names.get(name) is random and attribute in _DRAWS)
        case ast.Attribute() | ast.Subscript(ctx=ast.Store()):
            return False
    return isinstance(node, _PLAIN_NODES)


def _is_plain(value: object) -> bool:
    """Says whether a value is small and made only of built-in scalars and containers."""
    pending: list[Any] = [value]
    for item in pending:
        if type(item) in (list, tuple, set, dict):
            if len(pending) + len(item) > _MOST_ITEMS:
                return False
            pending += [*item, *(item.values() if isinstance(item, dict) else ())]
        elif type(item) not in _SCALARS:
            return False
    return True


def _is_small_number(value: Any) -> bool:
    return type(value) in (bool, float) or (type(value) is int and abs(value) < _LARGEST)
