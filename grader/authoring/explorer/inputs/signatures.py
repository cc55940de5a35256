"""Makes the arguments of one function or method."""

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sized
from typing import Any

from ..usage.usage import KEY, VALUE, Usage
from ..values.choices import Choice
from ..values.from_labels import label_words
from ..values.numbers import is_number
from ..values.shapes import Grid, Items
from ..values.sources import ValueChooser
from .example_calls import Arguments
from .guessed_shapes import ClassShapes
from .parameters import Parameter

_PICKS_AN_ITEM = r"max|min|(larg|small|long|short|great|high|low|b)est|most|first|last"
_COMPARES_LENGTH = r"([=!]=|[<>]=?|,) len\(|len\(\w+\) [!=]="
_LOW, _HIGH = r"\b(low|lo|start|min|begin|lower)\b", r"\b(high|hi|end|stop|max|upper)\b"
_ENOUGH_EXAMPLES = 12  # With so many texts or lists, made-up ones would more likely break a rule.


class Signature:
    """Makes the arguments of one function or method. `shapes` has each parameter's shape."""

    def __init__(
        self,
        node: ast.FunctionDef,
        examples: list[Arguments],
        classes: ClassShapes,
        tree: ast.Module,
        is_method: bool = False,
    ) -> None:
        self.node, self._is_method, self._code = node, is_method, ast.unparse(node)
        self.parameters = (node.args.posonlyargs + node.args.args)[1 if is_method else 0 :]
        self._required = len(self.parameters) - len(node.args.defaults)
        counts = range(self._required, len(self.parameters) + 1)
        self.examples = [one for one in examples if len(one) in counts]
        own = [
            Parameter(arg, node, tree, self._example_values(at))
            for at, arg in enumerate(self.parameters)
        ]
        self.shapes = [parameter.shape(classes) for parameter in own]
        self.guessed = [one.node.arg for one in own if one.is_guessed]
        self._usages = [parameter.usage for parameter in own]
        starred = node.args.vararg  # a parameter such as `*words`
        self._starred = starred and Items(Parameter(starred, node, tree, []).shape(classes))
        self._argument_count = Choice(counts)
        self._example_number = Choice(range(len(self.examples) or 1))
        self._low_and_high = self._find_low_and_high()
        self._minds_lengths = re.search(_COMPARES_LENGTH, self._code)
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
        names, code = [one.arg for one in self.parameters], self._code
        for (low, one), (high, other) in itertools.combinations(enumerate(names), 2):
            are_named = re.search(_LOW, label_words(one)) and re.search(_HIGH, label_words(other))
            as_ends = rf"\b{one} <=? \S+ <=? {other}\b|range\({one}, {other}\b"
            if are_named or re.search(as_ends, code):
                return low, high
        return None

    def _allow_empty_lists(self) -> None:
        for shape in self.shapes:
            if isinstance(shape, Items) and shape.length.least == 1 < shape.length.most:
                shape.length.least = 0

    @property
    def has_enough_examples(self) -> bool:
        kinds = (list, tuple, dict, str)
        compound = (any(type(arg) in kinds for arg in one) for one in self.examples)
        return sum(compound) >= _ENOUGH_EXAMPLES

    def _keep_positions_inside(self, args: list[Any]) -> None:
        """Keeps a row, a column or a slice's end inside the first argument, unless it is tested."""
        for at, name in enumerate(one.arg for one in self.parameters[: len(args)]):
            if type(args[at]) is not int or re.search(rf"\b{name} [<>%]", self._code):
                continue
            place = re.fullmatch(r"(r|row\w*)|c|col(umn)?(_\w+)?", name)
            if place and isinstance(self.shapes[0], Grid):
                args[at] %= len(args[0] if place[1] else args[0][0])
            elif re.search(rf"\[:{name}\]", self._code) and isinstance(args[0], Sized):
                args[at] = min(args[at], (args[at] - 1) % max(1, len(args[0]) - 1) + 1)

    def pick_example(self, chooser: ValueChooser) -> Arguments:
        return self.examples[int(chooser.take(self._example_number))]

    def make_arguments(self, chooser: ValueChooser) -> Arguments:
        has_optional = self._required < len(self.parameters)
        count = chooser.take(self._argument_count) if has_optional else self._required
        args = [shape.make(chooser) for shape in self.shapes[:count]]
        if self._starred and count == len(self.parameters):
            args += self._starred.make(chooser)
        if not self._minds_lengths:
            args[:count] = _cut_to_shared_lengths(args[:count], self._usages)
        self._keep_positions_inside(args)
        if self._low_and_high and self._low_and_high[1] < count:
            low, high = self._low_and_high
            if is_number(args[low]) and is_number(args[high]):
                args[low], args[high] = sorted([args[low], args[high]])
        chooser.patterns.update(() if self._is_method else _patterns_in_lists(args))
        return tuple(args)


def _cut_to_shared_lengths(args: list[Any], usages: list[Usage]) -> list[Any]:
    """Makes the lists equally long that one variable indexes, as in `a[i] * b[i]` or `m[i][i]`."""
    found: list[tuple[int, Usage]] = []

    def cut(value: Any, usage: Usage) -> Any:
        if type(value) not in (list, tuple, str) or KEY not in usage.parts:
            return value
        found.append((len(value), usage[KEY]))
        value = value[: min(size for size, index in found if index.is_joined_with(usage[KEY]))]
        return [cut(one, usage.peek(VALUE)) for one in value] if type(value) is list else value

    list(map(cut, args, usages))  # This first round only finds the lengths.
    return list(map(cut, args, usages))


def _patterns_in_lists(args: list[Any]) -> Iterator[tuple[Any, ...]]:
    """Yields how each list's items repeat, and where each single argument stands among them."""
    for at, items in enumerate(args):
        if not isinstance(items, list | tuple) or len(items) < 3:
            continue
        counts = sorted(Counter(map(repr, items)).values(), reverse=True)
        yield at, min(counts[0], 3), counts[1:2] > [1]
        yield at, any(one == other for one, other in itertools.pairwise(items))
        if all(map(is_number, items)):
            yield at, "signs matter", sorted(items) != sorted(items, key=abs)
        for other, single in enumerate(args):
            if single in items:
                yield at, other, single == items[0], single == items[-1], items.count(single) > 1
            elif all(map(is_number, [single, *items])):
                yield at, other, single < min(items), single > max(items)
