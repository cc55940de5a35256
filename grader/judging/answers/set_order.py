"""Finds by experiment the results that depend on the order of a set, as list(set(x)) does."""

import ast
import contextlib
from dataclasses import replace

from ...sandbox.program import Program
from ...sandbox.replies import Outcome
from ..running.values import same

_KEEP_ORDER = ("list", "tuple", "map", "filter", "extend", "join", "enumerate")
_SETTLE_TIES = ("max", "min", "sorted")
_REVERSE_A_SET = "lambda x: [*x][::-1] if x.__class__.__name__ in ('set', 'frozenset') else x"


def with_sets_reversed(solution: Program) -> Program | None:
    """Returns a solution that goes through each set backwards, or None if it makes no set."""
    changed = {}
    for name, source in solution.files.items():
        with contextlib.suppress(SyntaxError):  # A guest's Python may be newer than ours.
            if name.endswith(".py") and any(
                map(_may_make_set, ast.walk(tree := ast.parse(source)))
            ):
                changed[name] = _reversing_sets(tree).encode()
    return replace(solution, files={**solution.files, **changed}) if changed else None


def _reversing_sets(tree: ast.Module) -> str:
    for node in list(ast.walk(tree)):
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _reversed_if_set(node.iter)
            case ast.Starred(ctx=ast.Load()):
                node.value = _reversed_if_set(node.value)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [*others, last]):
                goes_through = name in _KEEP_ORDER or (name in _SETTLE_TIES and not others)
                if goes_through and type(last) is not ast.Starred:
                    node.args[-1] = _reversed_if_set(last)
    return ast.unparse(tree)


def noting_set_order(due: Outcome, with_reversed_sets: Outcome) -> Outcome:
    """Returns the outcome, marked if reversing the solution's sets has changed its result."""
    value, other = due.value, with_reversed_sets.value
    if due.draws or with_reversed_sets.crash or same(other, value, None):
        return due
    if isinstance(value, list | tuple) and same(other, value[::-1]):
        return replace(due, has_free_order=True)
    return replace(due, rests_on_a_set=True)


def _may_make_set(node: ast.AST) -> bool:
    """Says whether the node is a set, or a dictionary's keys, of which & makes one."""
    names = getattr(node, "id", ""), getattr(node, "attr", "")
    return isinstance(node, ast.Set | ast.SetComp) or "set" in names or "keys" in names


def _reversed_if_set(items: ast.expr) -> ast.expr:
    return ast.Call(ast.parse(_REVERSE_A_SET, mode="eval").body, [items], [])
