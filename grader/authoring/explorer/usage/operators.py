"""Knows what Python's literals, operators and annotations show about the values in them."""

import ast
import re
from collections.abc import Iterable

from ..values.from_labels import names_a_text
from .usage import ITEM, KEY, VALUE, Usage

_OTHER_TYPE_NAMES = {"frozenset": "set", "mapping": "dict", "callable": "function"}
_OTHER_TYPE_NAMES |= dict.fromkeys(("sequence", "iterable", "collection"), "list")


def collection_of(*items: Usage) -> Usage:
    """Returns the usage of a new collection. It may be of another type than these came from."""
    usage = Usage("collection")
    for item in items:
        usage[ITEM].join(usage[VALUE]).join(item)
    return usage


def record_of(parts: Iterable[Usage]) -> Usage:
    usage = Usage()
    usage.parts.update(enumerate(parts))
    return usage


def dictionary_of(keys: list[Usage], values: list[Usage]) -> Usage:
    usage = Usage("dict")
    for key, value in zip(keys, values, strict=False):
        is_literal = bool(key.constants) and len(key.signs) == 1
        usage[str(key.constants[0]) if is_literal else VALUE].join(value)
        usage[KEY].join(usage[ITEM]).join(key).note("key", "table" if is_literal else "key")
    return usage


def combine(node: ast.AST, parts: list[Usage]) -> Usage:
    """Returns the usage of a literal or a logical expression, given those of the nodes in it."""
    match node:
        case ast.Constant(value) if type(value) in (bool, int, float, str):
            usage = Usage(type(value).__name__ if isinstance(value, bool | str) else "number")
            usage.constants.append(value)
            return usage
        case ast.JoinedStr():
            return Usage("str")
        case ast.FormattedValue(format_spec=ast.expr() as spec):
            parts[0].note(*["number"] * bool(re.search(r"[df]'$|'0", ast.unparse(spec))))
        case ast.List(items) | ast.Set(items):  # A row of answers may hold different types.
            return collection_of(*(one for one in parts[: len(items)] if not one.has("typed")))
        case ast.Tuple(items):
            return record_of(parts[: len(items)])
        case ast.Dict(keys):
            return dictionary_of(parts[: len(keys)], parts[len(keys) :])
        case ast.UnaryOp(ast.USub()):
            return parts[1].note("number")
        case ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
            for part in parts[:1] if isinstance(node, ast.IfExp) else parts:
                part.note("condition")
            return Usage() if isinstance(node, ast.UnaryOp) else parts[1]
    return Usage()


def note_annotation(usage: Usage, node: ast.expr | None) -> None:
    """Notes the type that an annotation declares, and those of its parts."""
    match node:
        case ast.BinOp(inner) | ast.Subscript(ast.Name("Optional"), inner):
            note_annotation(usage, inner)
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(items)):
            usage.note("str", "table").constants.extend(getattr(one, "value", "") for one in items)
        case ast.Subscript(outer, inner):
            note_annotation(usage, outer)
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            is_record = usage.has("declared tuple") and ast.unparse(items[-1]) != "..."
            for part, item in zip(range(9) if is_record else (ITEM, VALUE), items, strict=False):
                note_annotation(usage[part], item)
        case ast.Name(name) | ast.Attribute(_, name) | ast.Constant(str(name)):
            usage.note(f"declared {_OTHER_TYPE_NAMES.get(name.lower(), name.lower())}")
            usage.note(*{"str": ["str"], "int": ["number"], "float": ["number"]}.get(name, []))


def note_arithmetic(left: Usage, operator: ast.operator, right: Usage) -> Usage:
    """Notes what an operator shows about its two sides, and returns the usage of its result."""
    signs = left.signs | right.signs
    if isinstance(operator, ast.Add) and "str" in signs:
        left.note("str")
        right.note("str")
        return Usage("str")
    if isinstance(operator, ast.Add) and "number" not in signs:
        return left.join(right)
    if signs & {"str", "collection"}:  # It repeats a text or a list, or compares sets.
        return left if left.has("str", "collection") else right
    if isinstance(operator, ast.Mult):  # By its name, one side may be a text that is repeated.
        right.note(*["number"] * (left.is_joined_with(right) or not names_a_text(right.label)))
        return Usage()
    for side in (left, right):
        side.note("whole" if isinstance(operator, ast.FloorDiv | ast.Mod) else "number")
    return Usage("number")


def note_comparison(left: Usage, test: ast.cmpop, right: Usage) -> None:
    if isinstance(test, ast.In | ast.NotIn):
        if right.constants and right.signs == {"str"}:  # as in `letter in "aeiou"`
            left.note("str", "letter").constants.extend(right.constants[0])
        for item in right.columns or [right[ITEM]]:
            left.note("optional").join(item)
        return
    for one, other in ((left, right), (right, left)):
        is_of_other_list = other.has("indexed") and not one.is_joined_with(other)
        if isinstance(test, ast.Eq | ast.NotEq):
            one.note(*["sought"] * (other.has("stored") and not one.constants))
        elif is_of_other_list or other.has("given"):
            one.note("placed")
    # Numbers are not joined, since one may be whole and the other not.
    if left.has("number") or right.has("number"):
        left.note("number")
        right.note("number")
    else:
        left.join(right)
