"""Turns a parameter's annotation into the shape of its values."""

import ast
import re
from collections.abc import Callable
from typing import Any

from ..values.choices import Choice
from ..values.from_labels import label_words, number_for, text_for
from ..values.numbers import Number
from ..values.shapes import Grid, Items, Record, Shape
from ..values.sources import EdgeCase

ClassShapes = dict[str, Shape]  # For each class of the solution's, the shape makes an object.
_COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {"set": set, "frozenset": set, "tuple": tuple}
_COLLECTIONS |= dict.fromkeys(("list", "sequence", "iterable", "collection"), list)
_ANY_NUMBERS = r"\b(numbers|nums|values|integers|ints|lst|list|seq|xs|arr|data|items)\b"


def annotated_shape(node: ast.expr | None, name: str, classes: ClassShapes) -> Shape | None:
    """Returns the shape that an annotation gives, or None if it leaves that open as `list` does."""
    match node:
        case ast.Constant(str(text)):
            return classes.get(text)
        case ast.BinOp(left, ast.BitOr()):
            return annotated_shape(left, name, classes)
        case ast.Subscript(outer, inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            return _generic_shape(bare_type_name(outer), items, name, classes)
        case ast.Name(kind) | ast.Attribute(_, kind):
            if kind in ("int", "float"):
                return number_for(name, kind == "float")
            plain: ClassShapes = {"str": text_for(name), "bool": Choice([True, False])}
            return (plain | classes).get(kind)
    return None


def bare_type_name(annotation: ast.expr) -> str:
    """Returns an annotation's type in small letters, such as "list" for `typing.List[int]`."""
    return ast.unparse(annotation).partition("[")[0].rpartition(".")[2].lower()


def _generic_shape(
    kind: str, items: list[ast.expr], name: str, classes: ClassShapes
) -> Shape | None:
    """Returns the shape of an annotation such as `dict[str, int]`, whose brackets hold `items`."""
    if kind == "literal":
        return Choice([ast.literal_eval(item) for item in items])
    has_any_length = ast.unparse(items[-1]) == "..."
    items = items[:1] if has_any_length else items
    parts: list[Any] = [annotated_shape(one, name.removesuffix("s"), classes) for one in items]
    if not all(parts):
        return None
    if kind in ("dict", "mapping"):
        return Items(Record(parts), dict)
    if kind == "tuple" and not has_any_length:
        return Record(parts)
    if kind in _COLLECTIONS:
        return collection_shape(kind, parts[0], name)
    return parts[0] if kind in ("optional", "union") else None


def collection_shape(kind: str, item: Shape, name: str) -> Shape:
    """Returns the shape of a list, set or tuple. One named `numbers` also holds zero and less."""
    if isinstance(item, Items) and isinstance(item.item, Number):
        return Grid(item.item)
    if isinstance(item, Number) and re.search(_ANY_NUMBERS, label_words(name)):
        item.allowed_kinds = [EdgeCase.NEGATIVE, EdgeCase.ZERO]
        item.valid_edge_cases = [EdgeCase.NEGATIVE, EdgeCase.ZERO]
    return Items(item, _COLLECTIONS[kind])
