"""Finds the shape that some example values have in common."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .choices import Choice, Length
from .numbers import Number, is_number
from .shapes import Either, Grid, Items, Record, Shape, WrittenCall, call_shape, dictionary_shape
from .sources import EdgeCase
from .texts import Text

_ENOUGH_NUMBERS = 20  # So many numbers are taken to show their whole range.


def shape_like(examples: Sequence[Any]) -> Shape:
    """Returns a shape that keeps what is true of all examples, such as their order and sign."""
    by_kind: dict[object, list[Any]] = {}
    for one in examples:
        by_kind.setdefault(_kind_of(one), []).append(one)
    if len(by_kind) > 1:
        return Either([shape_like(own) for own in by_kind.values()])
    match first := examples[0] if examples else 1:
        case bool():
            return Choice([True, False])
        case int() | float():
            number = number_like(examples) if examples else Number(1, 9)
            number.is_float, number.shown = {*map(type, examples)} == {float}, list(examples)
            return number
        case str():
            return replace(text_like(examples), shown=list(examples))
        case WrittenCall():
            return call_shape(first.function, _shapes_of_columns([one.args for one in examples]))
        case dict():
            return _dictionary_like(examples)
        case list() | tuple() | set():
            return _collection_like(examples)
    return Choice(examples)


def _kind_of(value: Any) -> object:
    """Returns the value's type or its class's name. Whole numbers and floats are one kind."""
    if isinstance(value, WrittenCall):
        return value.function
    return float if is_number(value) else type(value)


def number_like(examples: Sequence[float]) -> Number:
    """Returns a source of numbers with the examples' sign and decimals, and about their size."""
    low, high = min(examples), max(examples)
    decimals = max(len(f"{float(one):.4f}".rstrip("0").partition(".")[2]) for one in examples)
    decimals = max(decimals, int(any(type(one) is float for one in examples)))
    edges = (0,) if 0 in examples else ()
    if len(examples) >= _ENOUGH_NUMBERS and len(set(examples)) * 2 <= len(examples):
        return Number(low, high, decimals, low, high, edges)
    if decimals and 0 <= low <= high < 1:  # These are shares of a whole.
        return Number(low / 2 or 0.01, min(high * 2, 0.95), max(2, decimals), low and 0.01, 0.99)
    if not decimals and 1500 < low <= high < 2500:  # These are years.
        return Number(low - 30, high + 10, 0, min(low - 30, 1600), max(high + 10, 2400))
    least = 10 * low if low < 0 else min(low, 1)
    wider = low * 1.5 if low < 0 else max(least, low / 2), max(high * 1.5, high + 4)
    return Number(*wider, decimals, least, max(20 * abs(high), 200), edges)


def text_like(examples: Sequence[str]) -> Text:
    """Returns a source of texts with the examples' patterns, or of plain words if they are such."""
    filled, styles = [one for one in examples if one], []
    if all(one.isalpha() and one.islower() and len(one) > 1 for one in filled):
        styles = ["word"]
    elif all(one.isalpha() and one.istitle() and len(one) > 1 for one in filled):
        styles = ["name"]
    elif any(one.count(" ") > 1 and one.replace(" ", "").isalpha() for one in filled):
        styles = ["sentence"]
    text = Text(styles, list(dict.fromkeys(filled)), may_change_style=bool(styles))
    if "" in examples:
        text.allowed_kinds, text.valid_edge_cases = [EdgeCase.EMPTY], [EdgeCase.EMPTY]
    return text


def _shapes_of_columns(rows: Sequence[Sequence[Any]]) -> list[Shape]:
    return [shape_like(column) for column in zip(*rows, strict=False)]


def _length_like(examples: Sequence[Any]) -> Length:
    """Returns a source of lengths. The length is fixed if different examples all have it."""
    lengths = [len(one) for one in examples]
    if len(set(lengths)) == 1 < len(set(map(repr, examples))):
        return Length(lengths[0], lengths[0])
    return Length(min(1, *lengths), min(max(5, *lengths), 10))


def _dictionary_like(examples: Sequence[dict[Any, Any]]) -> Shape:
    """Returns a shape with fixed keys if the examples look like records, and else with any keys."""
    first = examples[0]
    is_mixed = len({type(value) for value in first.values()}) > 1
    if first and all(list(one) == list(first) for one in examples) and (examples[1:] or is_mixed):
        return dictionary_shape(first, _shapes_of_columns([list(one.values()) for one in examples]))
    pairs = [pair for one in examples for pair in one.items()] or [("apple", 3)]
    return Items(Record(_shapes_of_columns(pairs)), dict, _length_like(examples))


def _collection_like(examples: Sequence[Any]) -> Shape:
    """Returns the shape of some lists, tuples or sets: a record, a grid or a run of like items."""
    kind, items = type(examples[0]), [item for one in examples for item in one]
    lengths = set(map(len, examples))
    is_pair = kind is tuple and max(lengths) == 2
    if len(lengths) == 1 and kind is not set and (is_pair or len(set(map(_kind_of, items))) > 1):
        return Record(_shapes_of_columns(examples), kind)
    if kind is list and (grid := _grid_like(examples)):
        return grid
    long = [list(one) for one in examples if len(one) > 1]
    can_sort = bool(long) and set(map(_kind_of, items)) in ({float}, {str})
    is_sorted = can_sort and all(a <= b for one in long for a, b in itertools.pairwise(one))
    is_distinct = len(long) > 1 and all(len(set(map(repr, one))) == len(one) for one in long)
    return Items(shape_like(items), kind, _length_like(examples), is_sorted, is_distinct)


def _grid_like(examples: Sequence[list[Any]]) -> Grid | None:
    """Returns a grid if each example has rows of one length, and all cells are of one kind."""
    rows = [row for one in examples for row in one]
    if not rows or not all(type(row) is list and row for row in rows):
        return None
    cells = [cell for row in rows for cell in row]
    if any(len(set(map(len, one))) != 1 for one in examples) or len(set(map(_kind_of, cells))) > 1:
        return None
    sizes = {size for one in examples for size in (len(one), len(one[0]))}
    size = Length(min(sizes), max(sizes)) if examples[1:] else Length(2, max(3, *sizes))
    cell = Choice(cells, has_traits=False) if type(cells[0]) is str else shape_like(cells)
    return Grid(cell, all(len(one) == len(one[0]) for one in examples), size)
