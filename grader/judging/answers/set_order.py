"""Finds by experiment the results whose order the solution leaves to a set, as in list(set(x))."""

import ast
import contextlib
from dataclasses import replace

from ...sandbox.program import Program
from ...sandbox.replies import Outcome
from ..running.values import same

_KEEP_ORDER = ("list", "tuple", "map", "filter", "extend")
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
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [*_, last]):
                if name in _KEEP_ORDER and type(last) is not ast.Starred:
                    node.args[-1] = _reversed_if_set(last)
    return ast.unparse(tree)


def has_order(outcome: Outcome) -> bool:
    """Says whether the result is a sequence that would be another if it were reversed."""
    value = outcome.value
    return isinstance(value, list | tuple) and not same(value[::-1], value)


def noting_free_order(due: Outcome, with_reversed_sets: Outcome) -> Outcome:
    """Returns the outcome, marked if reversing the solution's sets has reversed its result."""
    is_free = has_order(due) and same(with_reversed_sets.value, due.value[::-1])
    return replace(due, has_free_order=True) if is_free else due


def _may_make_set(node: ast.AST) -> bool:
    """Says whether the node is a set, or a dictionary's keys, of which & makes one."""
    names = getattr(node, "id", ""), getattr(node, "attr", "")
    return isinstance(node, ast.Set | ast.SetComp) or "set" in names or "keys" in names


def _reversed_if_set(items: ast.expr) -> ast.expr:
    return ast.Call(ast.parse(_REVERSE_A_SET, mode="eval").body, [items], [])
