"""Finds by experiment the results whose order the solution leaves to a set, as in list(set(x))."""

import ast
from dataclasses import replace

from ...sandbox.program import Program
from ...sandbox.replies import Outcome
from ..running.values import same

_REVERSE_A_SET = "lambda x: [*x][::-1] if x.__class__.__name__ in ('set', 'frozenset') else x"


def with_sets_reversed(solution: Program) -> Program | None:
    """Returns a solution that goes through each set backwards, or None if it makes no set."""
    try:
        tree = ast.parse(solution.files[solution.main])
    except SyntaxError:  # A guest's Python may be newer than ours.
        return None
    if not any(map(_makes_a_set, nodes := list(ast.walk(tree)))):
        return None
    for node in nodes:
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _reversed_if_set(node.iter)
            case ast.Starred(ctx=ast.Load()):
                node.value = _reversed_if_set(node.value)
            case ast.Call(ast.Name("list" | "tuple"), [items]) if type(items) is not ast.Starred:
                node.args = [_reversed_if_set(items)]
    return replace(solution, files={**solution.files, solution.main: ast.unparse(tree).encode()})


def has_order(outcome: Outcome) -> bool:
    """Says whether the result is a sequence that would be another if it were reversed."""
    value = outcome.value
    return isinstance(value, list | tuple) and not same(value[::-1], value)


def noting_free_order(due: Outcome, with_reversed_sets: Outcome) -> Outcome:
    """Returns the outcome, marked if reversing the solution's sets has reversed its result."""
    is_free = has_order(due) and same(with_reversed_sets.value, due.value[::-1])
    return replace(due, has_free_order=True) if is_free else due


def _makes_a_set(node: ast.AST) -> bool:
    return isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") == "set"


def _reversed_if_set(items: ast.expr) -> ast.expr:
    return ast.Call(ast.parse(_REVERSE_A_SET, mode="eval").body, [items], [])
