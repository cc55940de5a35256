"""Defines the shapes of compound values, such as a list of pairs, which value sources fill."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from .choices import Choice, Length
from .sources import ValueChooser


class Shape(Protocol):
    """Makes values of one kind. Every `ValueSource` is a shape too."""

    def make(self, chooser: ValueChooser) -> Any:
        """Returns a value whose `repr` is the Python that builds it."""


@dataclass(frozen=True)
class WrittenCall:
    """Stands for an object in a case, and is written as the call that makes it."""

    function: str
    args: tuple[Any, ...]

    def __repr__(self) -> str:
        return f"{self.function}({', '.join(map(repr, self.args))})"


class WrittenCode(str):
    """Stands for a value that is written as this very text, such as a lambda."""

    def __repr__(self) -> str:
        return str(self)


@dataclass
class Record:
    """Makes values with a fixed number of parts, each of which has its own shape."""

    parts: list[Shape]
    build: Callable[[list[Any]], Any] = tuple

    def make(self, chooser: ValueChooser) -> Any:
        return self.build([part.make(chooser) for part in self.parts])


@dataclass
class Items:
    """Makes collections with any number of items, which all have one shape."""

    item: Shape
    build: Callable[[list[Any]], Any] = list
    length: Length = field(default_factory=Length)
    is_sorted: bool = False
    is_distinct: bool = False
    key: Any = None  # No two items have the same value at this key or position.

    def make(self, chooser: ValueChooser) -> Any:
        return self.make_of_length(chooser.take(self.length), chooser)

    def make_of_length(self, length: int, chooser: ValueChooser) -> Any:
        items: list[Any] = []
        for _ in range(4 * length):  # There may not be enough distinct items.
            if len(items) < length:
                item = self.item.make(chooser)
                is_taken = self.key is not None and item[self.key] in (
                    one[self.key] for one in items
                )
                items += [] if is_taken or (self.is_distinct and item in items) else [item]
        return self.build(sorted(items) if self.is_sorted else items)


@dataclass
class Grid:
    """Makes lists of rows that all have the same length."""

    cell: Shape
    is_square: bool = False
    size: Length = field(default_factory=lambda: Length(2, 4))

    def make(self, chooser: ValueChooser) -> Any:
        rows = max(1, chooser.take(self.size))
        columns = rows if self.is_square else max(1, chooser.take(self.size))
        return [[self.cell.make(chooser) for _ in range(columns)] for _ in range(rows)]


@dataclass
class Either:
    """Makes values that each have one of several shapes."""

    shapes: list[Shape]

    def __post_init__(self) -> None:
        self._which = Choice(range(len(self.shapes)))

    def make(self, chooser: ValueChooser) -> Any:
        return self.shapes[chooser.take(self._which)].make(chooser)


def dictionary_shape(keys: Iterable[Any], values: list[Shape]) -> Record:
    """Returns the shape of a dictionary that always has these keys."""
    names = list(keys)
    return Record(values, lambda made: dict(zip(names, made, strict=True)))


def call_shape(function: str, arguments: list[Shape]) -> Record:
    """Returns the shape of an object that a call of the named function makes."""
    return Record(arguments, lambda made: WrittenCall(function, tuple(made)))
