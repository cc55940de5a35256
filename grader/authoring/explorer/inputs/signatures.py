"""Makes the arguments of one function or method."""

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..values.choices import Choice
from ..values.from_labels import label_words
from ..values.numbers import is_number
from ..values.shapes import Items, Shape
from ..values.sources import ValueChooser
from .annotations import ClassShapes, annotated_shape
from .example_calls import Arguments
from .guessed_shapes import number_or_text_for
from .parameters import Parameter

_PICKS_AN_ITEM = r"max|min|(larg|small|long|short|great|high|low|b)est|most|first|last"
_LOW, _HIGH = r"\b(low|lo|start|min|begin|lower)\b", r"\b(high|hi|end|stop|max|upper)\b"
_ENOUGH_EXAMPLES = 12  # With so many compound ones, made-up ones would more likely break a rule.


class Signature:
    """Makes the arguments of one function or method.

    `shapes` has the possible shapes of each parameter, and `chosen` says which of them is in use.
    """

    def __init__(
        self,
        node: ast.FunctionDef,
        examples: list[Arguments],
        classes: ClassShapes,
        tree: ast.Module,
        is_method: bool = False,
    ) -> None:
        self.node, self._is_method = node, is_method
        self.parameters = (node.args.posonlyargs + node.args.args)[1 if is_method else 0 :]
        self._required = len(self.parameters) - len(node.args.defaults)
        counts = range(self._required, len(self.parameters) + 1)
        self.examples = [one for one in examples if len(one) in counts]
        self.shapes: list[list[Shape]] = []
        self.guessed: list[str] = []  # the parameters of which nothing but the use is known
        for at, arg in enumerate(self.parameters):
            parameter = Parameter(arg, node, tree, self._example_values(at))
            self.shapes.append(parameter.possible_shapes(classes))
            self.guessed += [arg.arg] if len(self.shapes[-1]) > 1 else []
        self.chosen = [0 for _ in self.shapes]
        self._starred = _shape_of_starred(node, classes)
        self._argument_count = Choice(counts)
        self._example_number = Choice(range(len(self.examples) or 1))
        self._low_and_high = self._find_low_and_high()
        self._takes_parallel_lists = len(self.parameters) > 1 and self._pairs_up_two_lists()
        if not is_method and not re.search(_PICKS_AN_ITEM, node.name):
            self._allow_empty_lists()

    def _example_values(self, at: int) -> list[Any]:
        """Returns one parameter's values in the examples, or else a default that shows its type."""
        values = [one[at] for one in self.examples if at < len(one)]
        if values or self.parameters[at].annotation or at < self._required:
            return values
        default = self.node.args.defaults[at - self._required]
        value = default.value if isinstance(default, ast.Constant) else None
        return [value] if value or value is False else []

    def borrow_shapes_from(self, other: "Signature") -> None:
        """Takes the other's shapes for parameters of the same name, if only it has examples."""
        if other.examples and not self.examples:
            known = {one.arg: own for one, own in zip(other.parameters, other.shapes, strict=True)}
            for at, parameter in enumerate(self.parameters):
                self.shapes[at] = known.get(parameter.arg, self.shapes[at])

    def _find_low_and_high(self) -> tuple[int, int] | None:
        """Returns the positions of two parameters that are the ends of a range, by name or use."""
        names, code = [one.arg for one in self.parameters], ast.unparse(self.node)
        for (low, one), (high, other) in itertools.combinations(enumerate(names), 2):
            are_named = re.search(_LOW, label_words(one)) and re.search(_HIGH, label_words(other))
            as_ends = rf"\b{one} <=? \S+ <=? {other}\b|range\({one}, {other}\b"
            if are_named or re.search(as_ends, code):
                return low, high
        return None

    def _pairs_up_two_lists(self) -> bool:
        """Returns whether the code pairs two lists item by item, and expects them equally long."""
        one, other, code = self.parameters[0].arg, self.parameters[1].arg, ast.unparse(self.node)
        pairs = re.search(rf"zip\({one}, {other}\b|\b{one}\[(\w+)\].*\b{other}\[\1\]", code)
        sizes = [{len(a) for a in own[:2] if isinstance(a, list | tuple)} for own in self.examples]
        compares_lengths = f"len({one})" in code and f"len({other})" in code
        return bool(pairs) and not compares_lengths and all(len(own) < 2 for own in sizes)

    def _allow_empty_lists(self) -> None:
        for shape in (shape for own in self.shapes for shape in own):
            if isinstance(shape, Items) and shape.length.least == 1 < shape.length.most:
                shape.length.least = 0

    @property
    def has_enough_examples(self) -> bool:
        compound = (any(type(arg) in (list, tuple, dict) for arg in one) for one in self.examples)
        return sum(compound) >= _ENOUGH_EXAMPLES

    def pick_example(self, chooser: ValueChooser) -> Arguments:
        return self.examples[int(chooser.take(self._example_number))]

    def make_arguments(self, chooser: ValueChooser) -> Arguments:
        has_optional = self._required < len(self.parameters)
        count = chooser.take(self._argument_count) if has_optional else self._required
        args = [self.shapes[at][self.chosen[at]].make(chooser) for at in range(count)]
        if self._starred and count == len(self.parameters):
            args += self._starred.make(chooser)
        if self._takes_parallel_lists and all(isinstance(arg, list | tuple) for arg in args[:2]):
            args[:2] = [arg[: min(map(len, args[:2]))] for arg in args[:2]]
        if self._low_and_high and self._low_and_high[1] < count:
            low, high = self._low_and_high
            if is_number(args[low]) and is_number(args[high]):
                args[low], args[high] = sorted([args[low], args[high]])
        chooser.patterns.update(() if self._is_method else _patterns_in_lists(args))
        return tuple(args)


def _shape_of_starred(function: ast.FunctionDef, classes: ClassShapes) -> Shape | None:
    """Returns the shape of what a parameter such as `*words` takes, if the function has one."""
    if not (starred := function.args.vararg):
        return None
    name = starred.arg.removesuffix("s")
    return Items(annotated_shape(starred.annotation, name, classes) or number_or_text_for(name))


def _patterns_in_lists(args: list[Any]) -> Iterator[tuple[Any, ...]]:
    """Yields how each list's items repeat, and where each single argument stands among them."""
    for at, items in enumerate(args):
        if not isinstance(items, list | tuple) or len(items) < 3:
            continue
        counts = sorted(Counter(map(repr, items)).values(), reverse=True)
        yield at, min(counts[0], 3), counts[1:2] > [1]
        yield at, any(one == other for one, other in itertools.pairwise(items))
        for other, single in enumerate(args):
            if single in items:
                yield at, other, single == items[0], single == items[-1], items.count(single) > 1
            elif all(map(is_number, [single, *items])):
                yield at, other, single < min(items), single > max(items)
