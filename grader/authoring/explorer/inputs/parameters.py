"""Finds the shape of one parameter, and keeps it within what the solution shows."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from ..usage.reader import usage_in
from ..usage.usage import ITEM, VALUE
from ..values.choices import Choice, Length
from ..values.from_examples import shape_like
from ..values.from_labels import label_words, largest_value_for, number_for, range_in
from ..values.numbers import Number, is_number
from ..values.shapes import Grid, Items, Record, Shape
from ..values.sources import EdgeCase
from ..values.texts import Text
from .data_files import file_name_for
from .example_texts import example_texts_in
from .guessed_shapes import ClassShapes, shape_for
from .reach import code_reached

_STATED_LEAST = (
    r"\b{}(?::| is| \() ?(?:an )?int(?:eger)?\b\W{{0,3}}"
    r"(?:(?P<is_included>>=|at least)|>|greater than) (?P<end>\d+)\b(?!\.\d)"
)


@dataclass
class Parameter:
    """Holds one parameter of a function in the solution `tree`, with any example values."""

    node: ast.arg
    function: ast.FunctionDef
    tree: ast.Module
    examples: list[Any]

    def __post_init__(self) -> None:
        self._name, self._code = self.node.arg, ast.unparse(self.function)
        self._docstring = ast.get_docstring(self.function) or ""
        self._declared = ast.unparse(self.node.annotation) if self.node.annotation else ""
        self.usage = usage_in(self.tree).parameters[self.node]
        self.examples = self.examples or self._examples_in_words()
        self.is_guessed = not self.examples and self._declared in ("", "list", "dict", "tuple")

    def _examples_in_words(self) -> list[str]:
        """Returns the texts that the docstrings show, if this is the only parameter and a text."""
        if self._is_only_one and self.usage.likeliest_type(self._name) == "str":
            about_class = self._class_docstring if self.function.name == "__init__" else ""
            return example_texts_in(f"{self._docstring}\n{about_class}")
        return []

    @property
    def _is_only_one(self) -> bool:
        return [one.arg for one in self.function.args.args if one.arg != "self"] == [self._name]

    @property
    def _class_docstring(self) -> str:
        classes = (node for node in self.tree.body if isinstance(node, ast.ClassDef))
        return "".join(ast.get_docstring(one) or "" for one in classes if self.function in one.body)

    def shape(self, classes: ClassShapes) -> Shape:
        if f"input({self._name})" in self._code:  # It is only a prompt.
            return Choice(self.examples[:1] or ["Your answer: "])
        if self.usage.has("opens", "creates"):
            return Choice(self.examples[:1] or [file_name_for(self.usage, self.tree)])
        shape = shape_like(self.examples) if self.examples else self._guessed_shape(classes)
        if isinstance(shape, Items) and isinstance(shape.item, Number | Text):
            self._settle_order(shape)
            if fewer := re.search(rf"/ \(len\({self._name}\) - ([1-4])\)", self._code):
                shape.length.least = int(fewer[1]) + 1  # A shorter one has nothing to average.
        elif isinstance(shape, Text) and self.usage.is_sequence and self._may_need_sorted_list():
            return Record([shape], lambda only: "".join(sorted(only[0].lower().replace(" ", ""))))
        elif isinstance(shape, Grid):
            self._settle_grid_size(shape)
        elif isinstance(shape, Number):
            shape.decimals = max(shape.decimals, 2 if "float" in self._declared else 0)
            if stated := self._stated_range():
                return number_for(stated, bool(shape.decimals))
            self._narrow_range(shape)
            self._raise_to_stated_least(shape)
        return shape

    def _guessed_shape(self, classes: ClassShapes) -> Shape:
        label = (
            self._name.removesuffix("s") if self.node is self.function.args.vararg else self._name
        )
        if f"{label} % 400" in self._code:
            label = "year"
        elif any(part.is_converted for part in self.usage.parts.values()):
            label += " binary" if "bin" in self.function.name else ""
        return shape_for(self.usage, label, classes)

    def _settle_order(self, items: Items) -> None:
        """Keeps a list sorted only if the function may rely on that."""
        if self.examples:
            items.is_sorted &= not re.search(r"\b(sorted|sort|max|min|set|sum)\(", self._code)
        elif self._may_need_sorted_list():
            # Which of two equal items a search finds is left to chance.
            items.is_sorted = items.is_distinct = True

    def _may_need_sorted_list(self) -> bool:
        """Returns whether the function is said to take a sorted list, or finds a place in it."""
        name = self._name
        about = label_words(f"{self.function.name} {name} {self._docstring}")
        about = re.sub(r"returns? (a|the) sorted|^(is|check) sorted.*", "", about, flags=re.DOTALL)
        says_sorted = (
            rf"\b(a|the|two|is|are) sorted|sorted {name}|bisect|binary search|alphabeti[sz]ed"
        )
        # A search or a merge compares items with something given, and stops before the end.
        stops_early = rf"while |break|\n {{12,}}return| {self.function.name}\(.*:\]"
        is_placed = any(self.usage.peek(part).has("placed") for part in (ITEM, VALUE))
        finds_place = is_placed and re.search(stops_early, self._code)
        is_sort = re.search("sort(?!ed)", self.function.name)
        return bool(re.search(says_sorted, about) or (finds_place and not is_sort))

    def _settle_grid_size(self, grid: Grid) -> None:
        """Fixes a grid's size if the docstring gives it, or if the code never measures the grid."""
        if not self.examples:
            size = re.search(r"\b(\d)(?: by | ?[x\xd7] ?)\1\b", self._docstring)
            if "len(" not in self._code:
                size = size or re.search(r"range\(([3-9])\)", self._code)
            if size:
                grid.size, grid.is_square = Length(int(size[1]), int(size[1])), True
            grid.is_square |= "square" in self._docstring
        elif grid.is_square and "len(" not in self._code:
            grid.size = Length(min(map(len, self.examples)), max(map(len, self.examples)))

    def _narrow_range(self, number: Number) -> None:
        """Keeps a number within the bounds that its name or its use implies."""
        # The constants of unrelated functions say nothing about this one's values.
        parts = [n for n in self.tree.body if type(n) is not ast.FunctionDef or n is self.function]
        name, solution = self._name, code_reached(parts, self.tree)
        largest_example = max(filter(is_number, self.examples), default=None)
        most = largest_value_for(name, solution)
        if most >= (number.low if largest_example is None else largest_example):
            number.high, number.most = min(number.high, most), min(number.most, most)
            number.edges = tuple(edge for edge in number.edges if edge <= most)
        number.label = name if (largest_example or 0) < 60 else ""
        # An example just below a number such as a clock's 60 shows that it must stay below.
        for end in map(int, re.findall(r"self\.\w+.* (?:==|%) (\d\d)\b", solution)):
            if largest_example and end / 2 < largest_example < end:
                number.keep_below(end, is_closed=False)
        if unit := re.search(rf"\* (12|24|60|100) \+ {name}\b(?! \*)", self._code):
            number.keep_below(int(unit[1]), is_closed=False)  # as in `euros * 100 + cents`
        if f"[{name}]" in self._code and not number.decimals:  # It is an index.
            high = number.high if re.search(rf"[A-Z'\]]\[{name}\]", self._code) else 8  # of a table
            number.low, number.high, number.least, number.edges = 0, min(number.high, high), 0, (0,)
            number.valid_edge_cases.append(EdgeCase.ZERO)

    def _raise_to_stated_least(self, number: Number) -> None:
        """Keeps a whole number to a bound in the docstring, as in "base: an integer > 1"."""
        if stated := re.search(_STATED_LEAST.format(self._name), self._docstring):
            least = int(stated["end"]) + (not stated["is_included"])
            number.least, number.low = least, max(number.low, least)
            number.high = max(number.high, least + 10)
            number.edges = (least, *(edge for edge in number.edges if edge > least))
            number.valid_edge_cases = [] if least else [EdgeCase.ZERO]

    def _stated_range(self) -> str:
        """Returns the words of a docstring that give this parameter's range, if there are any."""
        about, subject = self._docstring, self._name
        if self._is_only_one:
            if range_in(about):
                return about
            about, subject = self._class_docstring, f"{self._name}|{self.function.name}\\w*"
        stated = re.search(rf"\b({subject})\b[^,.;()\d]{{0,30}}\d+\D{{1,9}}\d+(?!\.\d)", about)
        return stated[0] if stated and range_in(stated[0]) else ""
