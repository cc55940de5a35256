"""Plants small bugs in a solution, one at a time."""

import ast
import copy
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..sandbox.scopes import children_of, is_bare_constant
from ..text import shorten

_SWAPS: dict[type[ast.AST], list[type[Any]]] = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
}
_DROPPED = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Break, ast.Continue)
_ORDER_IS_FREE = ("min", "max", "print")
_FORGOTTEN = ("lower", "upper", "title", "capitalize", "abs", "sorted", "set", "round")
_NOT_CODE = ("annotation", "returns", "format_spec")


@dataclass(frozen=True)
class Mutant:
    """Holds the solution with one small change."""

    name: str  # "function: old -> new", which stays the same when lines move
    line: int
    source: str
    drops_wording: bool = False  # the change only removes a print of fixed text
    strict_only: bool = False  # only --strict requires the checks to catch it
    code: str = ""  # the expression or the statement that it changes


def mutants(
    source: str, lines: Container[int] | None = None, in_guard: bool = False
) -> Iterator[Mutant]:
    """Yields the mutants. With `lines`, it changes only those lines and the constants."""
    tree = ast.parse(source)
    conditions = set(_conditions_in(tree))
    seen: Counter[str] = Counter()
    for top in tree.body:
        is_constant = isinstance(top, (ast.Assign, ast.AnnAssign))
        tops = top.body if in_guard and isinstance(top, ast.If) and _is_main_guard(top) else [top]
        for node, context in (pair for one in tops for pair in _nodes_with_context(one, one)):
            line = getattr(node, "lineno", 0)
            if lines is not None and line not in lines and not is_constant:
                continue
            changes = [(changed, False) for changed in _changes_of_values(node, context)]
            changes += [(changed, True) for changed in _changes_of_logic(node, conditions)]
            for changed, strict_only in changes:
                if is_constant and isinstance(changed, ast.Pass):
                    continue
                after = _tree_with_replacement(context, node, changed)
                change = f"{_short_code(context)} -> {_short_code(after)}"
                name = f"{getattr(top, 'name', 'top level')}: {change}"
                seen[name] += 1
                name = f"{name} ({seen[name]})" if seen[name] > 1 else name
                text = ast.unparse(_tree_with_replacement(tree, node, changed))
                yield Mutant(
                    name,
                    line,
                    text,
                    _prints_only_fixed_text(node),
                    strict_only,
                    ast.unparse(context),
                )


def slips(source: str) -> Iterator[Mutant]:
    """Yields bugs that learners often make, by which new cases are chosen. `verify` asks for none.

    One ends a loop after its first round, and one forgets a call such as `.lower()` or `abs`.
    """
    tree = ast.parse(source)
    for node in ast.walk(tree):
        changed: ast.AST
        match node:
            case ast.For(body=body) | ast.While(body=body):
                changed = _copy_with(node, body=[*body, ast.Break()])
            case ast.Call(ast.Attribute(inner, name), []) | ast.Call(ast.Name(name), [inner]) if (
                name in _FORGOTTEN
            ):
                changed = inner
            case _:
                continue
        text = ast.unparse(_tree_with_replacement(tree, node, changed))
        yield Mutant(f"{_short_code(node)} -> {_short_code(changed)}", node.lineno, text)


def _is_main_guard(node: ast.If) -> bool:
    return "__name__" in ast.unparse(node.test)


def _prints_only_fixed_text(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), args)):
            return all(isinstance(arg, ast.Constant) for arg in args)
    return False


def _nodes_with_context(node: ast.AST, context: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yields each node, with the piece of code around it that names a change to it."""
    if isinstance(node, ast.If) and _is_main_guard(node):
        return
    yield node, context if isinstance(node, ast.Constant) else node
    if isinstance(node, ast.expr | ast.stmt) and not isinstance(node, ast.UnaryOp):
        context = node
    is_compound = hasattr(context, "body") and isinstance(context, ast.stmt)
    for child in children_of(node, without=_NOT_CODE):
        yield from _nodes_with_context(child, child if is_compound else context)


def _changes_of_values(node: ast.AST, context: ast.AST) -> Iterator[ast.AST]:
    """Yields versions of a node with another constant or operator, or without the statement."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
            # A bound can be one too low.
            if isinstance(context, (ast.Compare, ast.Call, ast.Slice)):
                yield ast.Constant(value - 1)
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other in _SWAPS.get(type(operator), []):
                    yield _copy_with(
                        node, ops=[*operators[:index], other(), *operators[index + 1 :]]
                    )
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_copy_with(node, op=other()) for other in _SWAPS.get(type(node.op), []))
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Call(func=ast.Name(id="range"), args=[stop]):
            yield _copy_with(node, args=[ast.Constant(1), stop])
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
            yield left
    if isinstance(node, _DROPPED) and not is_bare_constant(node):
        yield ast.Pass()


def _conditions_in(tree: ast.AST) -> Iterator[ast.AST]:
    """Yields the test of each `if`, `while` and comprehension."""
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            yield node.test
        elif isinstance(node, ast.comprehension):
            yield from node.ifs


def _changes_of_logic(node: ast.AST, conditions: Container[ast.AST]) -> Iterator[ast.AST]:
    """Yields versions of a node that drop a condition, or swap arguments or loop exits."""
    match node:
        case ast.BoolOp(values=values):
            for dropped in values:
                rest = [value for value in values if value is not dropped]
                yield _copy_with(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.expr() if node in conditions and not isinstance(node, ast.Constant):
            yield ast.Constant(True)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.Call) and ast.unparse(node.func) not in _ORDER_IS_FREE:
        for at, (first, second) in enumerate(pairwise(node.args)):
            if ast.dump(first) != ast.dump(second):
                yield _copy_with(node, args=[*node.args[:at], second, first, *node.args[at + 2 :]])


def _copy_with(node: ast.AST, **fields: object) -> ast.AST:
    """Returns a shallow copy of a node, with these fields changed."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _tree_with_replacement(tree: Any, old: ast.AST, new: ast.AST) -> Any:
    """Copies the tree with `new` in place of `old`, sharing every branch that is unchanged."""
    if tree is old:
        return new
    if isinstance(tree, list):
        items = [_tree_with_replacement(item, old, new) for item in tree]
        return tree if items == tree else items
    line = getattr(old, "lineno", 0)
    if not isinstance(tree, ast.AST) or (
        isinstance(tree, ast.stmt) and line > (tree.end_lineno or line)
    ):
        return tree
    for field, value in ast.iter_fields(tree):
        if (changed := _tree_with_replacement(value, old, new)) is not value:
            return _copy_with(tree, **{field: changed})
    return tree


def _short_code(node: ast.AST) -> str:
    """Returns a node's code on one short line, for the name of a mutant."""
    # Python versions quote f-strings differently, and a name must be the same in all.
    return shorten(" ".join(ast.unparse(node).replace('"', "'").split()), 100)
