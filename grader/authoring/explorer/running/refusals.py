"""Finds the tests by which a solution refuses an input, where their order is its own choice."""

import ast
import itertools
import keyword
import re
from collections.abc import Iterator

REFUSAL = re.compile(
    r"(?i)erro|inv[aá]l|unknown|sorry|denied|already|insufficient|not enough|can(not|'t)"
)
_HARMLESS_CALLS = {"len", "abs", "isinstance"}


def later_refusals(tree: ast.AST) -> Iterator[tuple[ast.If, ast.expr]]:
    """Pairs each `if` that refuses with the test of each later one that refuses something else.

    Where both hold, as for a car that is too dear and also sold, a right program may give either.
    """
    for block in (getattr(node, "body", None) for node in ast.walk(tree)):
        branches = [one for node in block for one in _chain_of(node)] if type(block) is list else []
        for refuses, group in itertools.groupby(branches, key=_is_a_refusal):
            for first, later in itertools.combinations(group, 2) if refuses else ():
                assert isinstance(first, ast.If) and isinstance(later, ast.If)
                if _are_independent(first.test, later.test) and _differ(first, later):
                    yield first, later.test


def _chain_of(node: ast.stmt) -> Iterator[ast.stmt]:
    """Yields the statement and, if it is an `if`, each `elif` that follows."""
    yield node
    if isinstance(node, ast.If) and len(node.orelse) == 1:
        yield from _chain_of(node.orelse[0])


def _is_a_refusal(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If) or not isinstance(
        last := node.body[-1], ast.Raise | ast.Return
    ):
        return False
    texts = (one.value for one in ast.walk(last) if isinstance(one, ast.Constant))
    return isinstance(last, ast.Raise) or any(REFUSAL.search(str(text)) for text in texts)


def _differ(one: ast.If, other: ast.If) -> bool:
    """Returns whether a check could tell the two apart. It compares only an exception's class."""
    ends = [re.sub(r"(?s)^(raise \w+).*", r"\1", ast.unparse(own.body[-1])) for own in (one, other)]
    return ends[0] != ends[1]


def _are_independent(first: ast.expr, later: ast.expr) -> bool:
    """Returns whether they test different variables, and the later can be tried without effect."""
    calls = {ast.unparse(node.func) for node in ast.walk(later) if isinstance(node, ast.Call)}
    one, other = ({*re.findall(r"[A-Za-z_][\w.]*", ast.unparse(own))} for own in (first, later))
    shared = {name for name in one & other if not keyword.iskeyword(name)} - _HARMLESS_CALLS
    return calls <= _HARMLESS_CALLS and not shared and ":=" not in ast.unparse(later)
