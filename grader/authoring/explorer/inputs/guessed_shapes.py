"""Turns what the code shows about a value into its shape, where there is no example of it."""

import re
from collections.abc import Callable
from typing import Any

from ..usage.usage import ITEM, VALUE, Usage
from ..values import shapes
from ..values.choices import Choice, Length
from ..values.from_labels import label_words, may_have_decimals, number_for
from ..values.numbers import Number
from ..values.shapes import Either, Grid, Items, Record, Shape
from ..values.sources import EdgeCase
from ..values.texts import Text
from .text_shapes import text_shape

ClassShapes = dict[str, Any]  # Each is the `ClassInterface` of one of the solution's classes.
_COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {"list": list, "set": set, "tuple": tuple}
_ANY_NUMBERS = r"\b(numbers|nums|values|integers|ints|lst|list|seq|xs|arr|data|items)\b"
_VAGUE_LABEL = r".?|.*l[i]?st|data|item|record|row"
_FUNCTIONS_OF_ONE = ("lambda x: x * 2", "lambda x: x % 2", "lambda x: x > 10")
_FUNCTIONS_OF_TWO = ("lambda x, y: x + y", "lambda x, y: x - y")
_MONTHS = ("May", "June", "July", "August")
_DEEPEST = 4


def shape_for(usage: Usage, label: str, classes: ClassShapes, depth: int = 0) -> Shape:
    """Returns the likeliest shape of a value, whose `label` is its name or what it stands for."""

    def shape_of_field(part: Usage) -> Shape:
        return shape_for(part, part.label, classes, depth + 1)

    def shape_of_item(part: Usage) -> Shape:
        if re.fullmatch(_VAGUE_LABEL, singular := re.sub(r"(?i)s$|(?<=...)_?list$", "", label)):
            return shape_of_field(part)
        return shape_for(part, singular, classes, depth + 1)

    if fitting := _classes_that_fit(usage, label, classes):
        return Either(fitting) if fitting[1:] else fitting[0]
    match kind := usage.likeliest_type(label) if depth < _DEEPEST else "number":
        case "bool":
            return Choice([True, False])
        case "function":
            codes = _FUNCTIONS_OF_TWO if usage.has("takes 2") else _FUNCTIONS_OF_ONE
            return Choice([*map(shapes.WrittenCode, codes)])
        case "turtle":
            return shapes.call_shape("new_turtle", [])
        case "ndarray":
            return shapes.call_shape("np.array", [Grid(Number(-9, 20, 1, -99))])
        case "str":
            text = text_shape(usage, label)
            return text if isinstance(text, Text) else Record([text], lambda only: str(only[0]))
        case "dict" if fields := usage.fields:
            return shapes.dictionary_shape(fields, [*map(shape_of_field, fields.values())])
        case "dict":
            key = shape_of_field(usage[ITEM])
            pair = Record(
                [Text() if isinstance(key, Items | Grid) else key, shape_of_item(usage[VALUE])]
            )
            shape: Shape = Items(pair, dict, Length(1, 4), key=int(_is_unique(usage[VALUE])))
        case "tuple" if usage.columns and not usage.is_sequence:
            return Record([*map(shape_of_field, [usage[0], usage[1], *usage.columns[2:]])])
        case "list" | "set" | "tuple":
            shape = _collection_shape(kind, shape_of_item(usage[ITEM]), usage[ITEM], label)
        case "number" if label == "month" and _is_only_sought(usage) and not classes:
            return Choice(_MONTHS, has_traits=False)  # As a number, it could be taken for a day.
        case _:
            is_measure = kind != "int" and may_have_decimals(label) and not usage.has("whole")
            return number_for(label, kind == "float" or is_measure)
    # The code asks for the type of a value that holds values like itself, as to flatten a list.
    return Either([Number(), Number(), shape]) if depth and usage.has("mixed") else shape


def _classes_that_fit(usage: Usage, label: str, classes: ClassShapes) -> list[Shape]:
    """Lists the classes that the value is declared as, or else has all the attributes of."""
    usable = {name: one for name, one in classes.items() if not one.is_abstract}
    declared = [one for name, one in usable.items() if usage.has(f"declared {name.lower()}")]
    fits = {name: one for name, one in usable.items() if usage.attributes <= one.members}
    named = [fits[name] for name in (label.title(), "Other") if name in fits]
    return declared or (named[:1] or [*fits.values()] if usage.attributes else [])


def _collection_shape(kind: str, item: Shape, usage: Usage, label: str) -> Shape:
    """Returns the shape of a list, set or tuple, given the shape and the usage of its items."""
    cell = usage.parts.get(ITEM) or usage.peek(VALUE)
    if re.search("board|grid", label) and cell.has("str"):
        cell.note("table").constants.extend("XO" * (len(set(cell.constants)) < 2))
        return Grid(Choice([*dict.fromkeys(cell.constants)], has_traits=False), True, Length(3, 3))
    if isinstance(item, Items) and item.build is list and isinstance(item.item, Number):
        return Grid(Number(1, 9, item.item.decimals, most=99))
    if label == "dice":
        return Items(Number(1, 6, most=6), _COLLECTIONS[kind], Length(5, 5))
    if isinstance(item, Number):  # A list holds other numbers than those that the code seeks.
        item.shown = [item.low, item.high]
    if isinstance(item, Number) and re.search(_ANY_NUMBERS, label_words(label)):
        item.allowed_kinds = [EdgeCase.NEGATIVE, EdgeCase.ZERO]
        item.valid_edge_cases = [EdgeCase.NEGATIVE, EdgeCase.ZERO]
    if isinstance(item, Record) and usage.likeliest_type(usage.label) in ("dict", "tuple"):
        keys = (
            at for at, part in usage.parts.items() if type(at) in (int, str) and _is_unique(part)
        )
        return Items(item, _COLLECTIONS[kind], is_distinct=True, key=next(keys, None))
    return Items(item, _COLLECTIONS[kind])


def _is_only_sought(usage: Usage) -> bool:
    return usage.has("sought") and not usage.has("number", "whole", "placed")


def _is_unique(usage: Usage) -> bool:
    """Returns whether the code makes this a key, without asking if it has that key already."""
    return usage.has("key") and not usage.has("optional")
