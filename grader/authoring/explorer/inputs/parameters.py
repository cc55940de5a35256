"""Lists the shapes that one parameter may have, and keeps them within what the solution shows."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from ..values.choices import Choice, Length
from ..values.from_examples import shape_like
from ..values.from_labels import label_words, largest_value_for, number_for, range_in, text_for
from ..values.numbers import Number, is_number
from ..values.shapes import Grid, Items, Shape
from ..values.sources import EdgeCase
from ..values.texts import Text
from .annotations import ClassShapes, annotated_shape
from .guessed_shapes import guessed_shapes
from .reach import code_reached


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
        self.examples = self.examples or self._keys_it_may_be()

    def possible_shapes(self, classes: ClassShapes) -> list[Shape]:
        """Returns the shapes to try for this parameter, the likeliest first."""
        declared = annotated_shape(self.node.annotation, self._name, classes)
        if f"input({self._name})" in self._code:  # It is only a prompt.
            shapes: list[Shape] = [Choice(self.examples[:1] or ["Your answer: "])]
        elif self.examples:
            shapes = [shape_like(self.examples)]
        elif declared:
            shapes = [declared]
        else:
            shapes = guessed_shapes(self.node, self.function, self.tree, classes)
            for table in self._tables_used().values():
                shapes += [Choice(table), Items(Choice(table), length=Length(2, 4))]
        for shape in shapes:
            if isinstance(shape, Items) and isinstance(shape.item, Number | Text):
                self._settle_order(shape)
            elif isinstance(shape, Text) and shape is shapes[0]:
                self._use_sentences_if_split(shape)
            elif isinstance(shape, Grid):
                self._settle_grid_size(shape)
            elif isinstance(shape, Number):
                shape.decimals = max(shape.decimals, getattr(declared, "decimals", 0))
                self._narrow_range(shape)
        if isinstance(shapes[0], Number) and (stated := self._stated_range()):
            return [number_for(stated, bool(shapes[0].decimals))]
        return shapes

    def _tables_used(self) -> dict[str, list[Any]]:
        """Returns the keys or the items of each collection of constants that the function uses."""
        used, tables = re.findall(r"\w+", self._code), {}
        for node in ast.walk(self.tree):
            match node:
                case ast.Assign([target], ast.Dict(items) | ast.List(items) | ast.Tuple(items)):
                    name = ast.unparse(target).removeprefix("self.")
                    tables[name] = [one.value for one in items if isinstance(one, ast.Constant)]
        return {name: items for name, items in tables.items() if name in used and items}

    def _keys_it_may_be(self) -> list[Any]:
        """Returns the keys of a constant dictionary in which the function looks the value up."""
        names = re.findall(rf"(\w+)(?:\[{self._name}\]|\.get\({self._name}\b)", self._code)
        names = [one for one in names if f"{one} = {{" in ast.unparse(self.tree)]
        return next((keys for name, keys in self._tables_used().items() if name in names), [])

    def _settle_order(self, items: Items) -> None:
        """Keeps a list sorted only if the function may rely on that."""
        if self.examples:
            items.is_sorted &= not re.search(r"\b(sorted|sort|max|min|set|sum)\(", self._code)
        elif self._may_need_sorted_list():
            # Which of two equal items a search finds is left to chance.
            items.is_sorted = items.is_distinct = True

    def _may_need_sorted_list(self) -> bool:
        """Returns whether the function is said to take a sorted list, or finds a place in it."""
        name, others = self._name, "|".join(one.arg for one in self.function.args.args)
        about = label_words(f"{self.function.name} {name} {self._docstring}")
        about = re.sub(r"returns? (a|the) sorted|^(is|check) sorted.*", "", about, flags=re.DOTALL)
        says_sorted = rf"\b(a|the|two|is|are) sorted|sorted {name}|bisect|binary search"
        finds_place = rf"\b({others}) [<>]=? {name}\[|\b{name}\[\w+\] [<>]=? ({others})\b"
        return bool(re.search(says_sorted, about) or re.search(finds_place, self._code))

    def _use_sentences_if_split(self, text: Text) -> None:
        if not self.examples and re.search(rf"\b{self._name}(\.\w+\(\))*\.split\(\)", self._code):
            text.styles = ["sentence", *text_for(self._name, is_split=True).styles]

    def _settle_grid_size(self, grid: Grid) -> None:
        """Fixes a grid's size if the docstring gives it, or if the code never measures the grid."""
        if not self.examples:
            if size := re.search(r"\b(\d)(?: by | ?[x\xd7] ?)\1\b", self._docstring):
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
        # An example just below a number such as a clock's 60 shows that it must stay below.
        for end in map(int, re.findall(r"self\.\w+.* (?:==|%) (\d\d)\b", solution)):
            if largest_example and end / 2 < largest_example < end:
                number.high = number.most = end - 1
                number.edges = (*number.edges, end - 1)
        # The cents in `euros * 100 + cents` stay below 100.
        if unit := re.search(rf"\* (12|24|60|100) \+ {name}\b(?! \*)", self._code):
            number.low, number.high, number.most = 1, int(unit[1]) - 1, int(unit[1]) - 1
        if f"[{name}]" in self._code and not number.decimals:  # It is an index.
            number.low, number.high, number.least, number.edges = 0, min(number.high, 8), 0, (0,)
            number.valid_edge_cases.append(EdgeCase.ZERO)

    def _stated_range(self) -> str:
        """Returns the words of a docstring that give this parameter's range, if there are any."""
        about, subject = self._docstring, self._name
        if [one.arg for one in self.function.args.args if one.arg != "self"] == [self._name]:
            if range_in(about):
                return about
            classes = (node for node in self.tree.body if isinstance(node, ast.ClassDef))
            about = "".join(ast.get_docstring(c) or "" for c in classes if self.function in c.body)
            subject = f"{self._name}|{self.function.name}\\w*"
        stated = re.search(rf"\b({subject})\b[^,.;()\d]{{0,30}}\d+\D{{1,9}}\d+(?!\.\d)", about)
        return stated[0] if stated and range_in(stated[0]) else ""
