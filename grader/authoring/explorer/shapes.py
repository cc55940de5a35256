"""Defines the shapes of compound values, and finds the shape that some examples have in common."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from .picks import Picks
from .slots import Choice, Count, Number, Text, is_number

_MANY = 20  # So many numbers are taken to show their whole range.


class Shape(Protocol):
    """Makes values of one kind."""

    def make(self, picks: Picks) -> Any:
        """Returns a value whose `repr` is Python."""


@dataclass(frozen=True)
class Made:
    """Stands for an object, and is written as the call that makes it."""

    maker: str
    args: tuple[Any, ...]

    def __repr__(self) -> str:
        return f"{self.maker}({', '.join(map(repr, self.args))})"


class Code(str):
    """Stands for a value that is written as this text, such as a lambda."""

    def __repr__(self) -> str:
        return str(self)


@dataclass
class Record:
    """Has a fixed number of parts, each with its own shape."""

    parts: list[Shape]
    build: Callable[[list[Any]], Any] = tuple

    def make(self, picks: Picks) -> Any:
        return self.build([part.make(picks) for part in self.parts])


@dataclass
class Items:
    """Has any number of items of one shape."""

    item: Shape
    build: Callable[[list[Any]], Any] = list
    count: Count = field(default_factory=Count)
    is_sorted: bool = False
    is_distinct: bool = False

    def make(self, picks: Picks) -> Any:
        count = picks.take(self.count)
        items: list[Any] = []
        for _ in range(4 * count):
            if len(items) < count:
                item = self.item.make(picks)
                items += [] if self.is_distinct and item in items else [item]
        return self.build(sorted(items) if self.is_sorted else items)


@dataclass
class Grid:
    """Has rows that are all as long, and with `is_square` as many."""

    cell: Shape
    is_square: bool = False
    size: Count = field(default_factory=lambda: Count(2, 4))

    def make(self, picks: Picks) -> Any:
        rows = max(1, picks.take(self.size))
        columns = rows if self.is_square else max(1, picks.take(self.size))
        return [[self.cell.make(picks) for _ in range(columns)] for _ in range(rows)]


@dataclass
class Either:
    """Has one of several shapes."""

    shapes: list[Shape]

    def __post_init__(self) -> None:
        self._which = Choice(range(len(self.shapes)))

    def make(self, picks: Picks) -> Any:
        return self.shapes[picks.take(self._which)].make(picks)


def with_keys(keys: Iterable[Any], parts: list[Shape]) -> Record:
    names = list(keys)
    return Record(parts, lambda values: dict(zip(names, values, strict=True)))


def made_by(maker: str, parts: list[Shape]) -> Record:
    return Record(parts, lambda args: Made(maker, tuple(args)))


def shape_of(examples: Sequence[Any]) -> Shape:
    """Returns a shape that keeps what is true of all examples, such as their order and sign."""
    kinds: dict[object, list[Any]] = {}
    for one in examples:
        kind = one.maker if isinstance(one, Made) else is_number(one) or type(one)
        kinds.setdefault(kind, []).append(one)
    if len(kinds) > 1:
        return Either([shape_of(own) for own in kinds.values()])
    match first := examples[0] if examples else 1:
        case bool():
            return Choice([True, False])
        case int() | float():
            number = number_like(examples) if examples else Number(1, 9)
            number.is_float = {*map(type, examples)} == {float}
            return number
        case str():
            return text_like(examples)
        case Made():
            return made_by(first.maker, _columns([one.args for one in examples]))
        case dict():
            return _mapping_like(examples)
        case list() | tuple() | set():
            return _collection_like(examples)
    return Choice(examples)


def number_like(examples: Sequence[float]) -> Number:
    low, high = min(examples), max(examples)
    decimals = max(len(f"{float(one):.4f}".rstrip("0").partition(".")[2]) for one in examples)
    decimals = max(decimals, int(any(type(one) is float for one in examples)))
    edges = (0,) if 0 in examples else ()
    if len(examples) >= _MANY and len(set(examples)) * 2 <= len(examples):
        return Number(low, high, decimals, low, high, edges)
    if decimals and 0 <= low <= high < 1:
        return Number(low / 2 or 0.01, min(high * 2, 0.95), max(2, decimals), low and 0.01, 0.99)
    if not decimals and 1500 < low <= high < 2500:  # These are years.
        return Number(low - 30, high + 10, 0, min(low - 30, 1600), max(high + 10, 2400))
    least = 10 * low if low < 0 else min(low, 1)
    wider = low * 1.5 if low < 0 else max(least, low / 2), max(high * 1.5, high + 4)
    return Number(*wider, decimals, least, max(20 * abs(high), 200), edges)


def text_like(examples: Sequence[str]) -> Text:
    """Keeps to the examples' patterns, and adds plain words or sentences if they are such."""
    filled, styles = [one for one in examples if one], []
    if all(one.isalpha() and one.islower() and len(one) > 1 for one in filled):
        styles = ["word"]
    elif all(one.isalpha() and one.istitle() and len(one) > 1 for one in filled):
        styles = ["name"]
    elif any(one.count(" ") > 1 and one.replace(" ", "").isalpha() for one in filled):
        styles = ["sentence"]
    text = Text(styles, list(dict.fromkeys(filled)), is_free=bool(styles))
    if "" in examples:
        text.granted, text.vouched = ["empty"], ["empty"]
    return text


def _columns(rows: Sequence[Sequence[Any]]) -> list[Shape]:
    return [shape_of(column) for column in zip(*rows, strict=False)]


def _count_like(examples: Sequence[Any]) -> Count:
    lengths = [len(one) for one in examples]
    if len(set(lengths)) == 1 < len(set(map(repr, examples))):
        return Count(lengths[0], lengths[0])
    return Count(min(1, *lengths), min(max(5, *lengths), 10))


def _mapping_like(examples: Sequence[dict[Any, Any]]) -> Shape:
    first = examples[0]
    is_mixed = len({type(value) for value in first.values()}) > 1
    if first and all(list(one) == list(first) for one in examples) and (examples[1:] or is_mixed):
        return with_keys(first, _columns([list(one.values()) for one in examples]))
    pairs = [pair for one in examples for pair in one.items()] or [("apple", 3)]
    return Items(Record(_columns(pairs)), dict, _count_like(examples))


def _collection_like(examples: Sequence[Any]) -> Shape:
    kind, items = type(examples[0]), [item for one in examples for item in one]
    lengths = set(map(len, examples))
    is_mixed = len({is_number(item) or type(item) for item in items}) > 1
    is_pair = kind is tuple and max(lengths) == 2
    if len(lengths) == 1 and kind is not set and (is_mixed or is_pair):
        return Record(_columns(examples), kind)
    is_table = items and all(type(row) is list and row for row in items) and kind is list
    if is_table and all(len(set(map(len, one))) == 1 for one in examples):
        cells = [cell for row in items for cell in row]
        if len({is_number(cell) or type(cell) for cell in cells}) == 1:
            sizes = {size for one in examples for size in (len(one), len(one[0]))}
            size = Count(min(sizes), max(sizes)) if examples[1:] else Count(2, max(3, *sizes))
            cell = Choice(cells, False) if type(cells[0]) is str else shape_of(cells)
            return Grid(cell, all(len(one) == len(one[0]) for one in examples), size)
    long = [list(one) for one in examples if len(one) > 1]
    can_sort = bool(long) and (all(map(is_number, items)) or {*map(type, items)} == {str})
    is_sorted = can_sort and all(a <= b for one in long for a, b in itertools.pairwise(one))
    is_distinct = len(long) > 1 and all(len(set(map(repr, one))) == len(one) for one in long)
    return Items(shape_of(items), kind, _count_like(examples), is_sorted, is_distinct)
