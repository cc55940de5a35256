"""Tells whether `eval` or `exec` may get a text from the program's own source.

Code in such a text escapes every rule. A text that was only typed or read from a file is harmless.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...sandbox.scopes import Scope

RUNNERS = ("eval", "exec")
_FROM_OUTSIDE = ("input", "open")  # The texts that these are given are no part of their result.
_MAKES_LETTERS = ("chr", "bytes", "__doc__", "__name__", "__file__")


class TextFlow:
    """Follows values by their variables' names alone, so it errs towards finding such a text."""

    def __init__(self, modules: Iterable[Scope]) -> None:
        self._sources: dict[str, list[ast.AST]] = defaultdict(list)
        scopes = [scope for module in modules for scope in module.all_within()]
        parameters = {
            scope.name: [one.arg for one in ast.walk(scope.node.args) if isinstance(one, ast.arg)]
            for scope in scopes
            if isinstance(scope.node, ast.FunctionDef)
        }
        for scope in scopes:
            for node, _ in scope.code:
                for name, value in _flows(node, scope, parameters):
                    self._sources[name].append(value)

    def may_be_own(self, call: ast.Call) -> bool:
        """Returns whether letters from the program's source may reach the call's first argument."""
        pending: list[ast.AST] = [*call.args[:1]]
        seen = set()
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Call) and _name_or_attribute(node.func) in _FROM_OUTSIDE:
                continue
            if _name_or_attribute(node) in _MAKES_LETTERS or _is_word(node):
                return True
            if (name := _name_or_attribute(node)) and name not in seen:
                seen.add(name)
                pending += self._sources[name]
            pending += ast.iter_child_nodes(node)
        return False


def _flows(
    node: ast.AST, scope: Scope, parameters: dict[str, list[str]]
) -> Iterator[tuple[str, ast.AST]]:
    """Yields each name that the node gives a value to, with that value."""
    match node:
        case ast.Assign(targets, value):
            yield from ((name, value) for target in targets for name in _identifiers_in(target))
        case (
            ast.AugAssign(target, value=value)
            | ast.AnnAssign(target, value=ast.expr() as value)
            | ast.NamedExpr(target, value)
            | ast.For(target, value)
            | ast.comprehension(target, value)
        ):
            yield from ((name, value) for name in _identifiers_in(target))
        case ast.Return(ast.expr() as value):
            yield scope.name, value
        case ast.Call(function, args, keywords):
            takers = parameters.get(_name_or_attribute(function), [])
            if isinstance(function, ast.Attribute) and function.attr in ("append", "extend", "add"):
                takers = [_name_or_attribute(function.value)]
            yield from ((name, value) for name in takers for value in [*args, *keywords])


def _name_or_attribute(node: ast.AST) -> str:
    return str(getattr(node, "id", getattr(node, "attr", "")))


def _identifiers_in(target: ast.AST) -> Iterator[str]:
    return filter(None, map(_name_or_attribute, ast.walk(target)))


def _is_word(node: ast.AST) -> bool:
    text = node.value if isinstance(node, ast.Constant) else None
    return isinstance(text, bytes) or (isinstance(text, str) and bool(re.search(r"[^\W\d]", text)))
