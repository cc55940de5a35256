"""Makes the arguments of a function or a method."""

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .parameters import Objects, keys_for, rest_for, shapes_for
from .picks import Picks
from .shapes import Items, Shape
from .slots import Choice, is_number
from .words import words_of

Examples = dict[str, list[tuple[Any, ...]]]  # arguments, by the name of a function or a method
_NEEDS_ITEMS = r"max|min|(larg|small|long|short|great|high|low|b)est|most|first|last"
_ENOUGH_EXAMPLES = 12  # With so many compound ones, made-up ones would more likely break a rule.


class Signature:
    """Makes the arguments of one function or method. `chosen` says which shape each one has."""

    def __init__(
        self,
        node: ast.FunctionDef,
        examples: list[tuple[Any, ...]],
        objects: Objects,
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
        for at, parameter in enumerate(self.parameters):
            own = [one[at] for one in self.examples if at < len(one)]
            if not own and not parameter.annotation and at >= self._required:
                own = _default(node.args.defaults[at - self._required])
            own = own or keys_for(parameter.arg, node, tree)
            self.shapes.append(shapes_for(parameter, node, own, objects, tree))
            self.guessed += [] if own or len(self.shapes[-1]) == 1 else [parameter.arg]
        self.chosen = [0 for _ in self.shapes]
        self._rest = rest_for(node, objects)
        self._count = Choice(counts)
        self._example = Choice(range(len(self.examples) or 1))
        self._is_ordered = len(self.parameters) == 2 and self._keeps_order()
        self._are_parallel = len(self.parameters) > 1 and self._pairs_items()
        for shape in (shape for own in self.shapes for shape in own):
            self._allow_nothing(shape)

    def borrow_from(self, other: "Signature") -> None:
        """Makes a parameter like the other's of the same name, if only that one has examples."""
        known = {one.arg: own for one, own in zip(other.parameters, other.shapes, strict=True)}
        for at, parameter in enumerate(self.parameters if other.examples else ()):
            if not self.examples:
                self.shapes[at] = known.get(parameter.arg, self.shapes[at])

    def _keeps_order(self) -> bool:
        names = " ".join(words_of(one.arg) for one in self.parameters)
        low, high = "low|lo|start|min|begin|lower", "high|hi|end|stop|max|upper"
        return bool(re.search(rf"\b({low})\b.*\b({high})\b", names))

    def _pairs_items(self) -> bool:
        """Returns whether two lists go together item by item, with no thought of other lengths."""
        one, other, code = self.parameters[0].arg, self.parameters[1].arg, ast.unparse(self.node)
        pairs = re.search(rf"zip\({one}, {other}\b|\b{one}\[(\w+)\].*\b{other}\[\1\]", code)
        sizes = [{len(a) for a in own[:2] if isinstance(a, list | tuple)} for own in self.examples]
        is_tested = f"len({one})" in code and f"len({other})" in code
        return bool(pairs) and not is_tested and all(len(own) < 2 for own in sizes)

    def _allow_nothing(self, shape: Shape) -> None:
        """Lets a list be empty, unless the function is to pick one of its items."""
        if self._is_method or re.search(_NEEDS_ITEMS, self.node.name):
            return
        if isinstance(shape, Items) and shape.count.least == 1 < shape.count.most:
            shape.count.least = 0

    @property
    def has_enough_examples(self) -> bool:
        compound = (any(type(arg) in (list, tuple, dict) for arg in one) for one in self.examples)
        return sum(compound) >= _ENOUGH_EXAMPLES

    def make(self, picks: Picks, keeps_to_examples: bool = False) -> tuple[Any, ...]:
        if keeps_to_examples:
            return self.examples[int(picks.take(self._example))]
        count = picks.take(self._count) if len(self._count.things) > 1 else self._required
        args = [self.shapes[at][self.chosen[at]].make(picks) for at in range(count)]
        if self._rest and count == len(self.parameters):
            args += self._rest.make(picks)
        if self._are_parallel and all(isinstance(arg, list | tuple) for arg in args[:2]):
            args[:2] = [arg[: min(map(len, args[:2]))] for arg in args[:2]]
        picks.patterns.update(() if self._is_method else _patterns(args))
        return tuple(sorted(args) if self._is_ordered and all(map(is_number, args)) else args)


def _patterns(args: list[Any]) -> Iterator[tuple[Any, ...]]:
    """Yields how a list's items repeat, and where a single argument stands among them."""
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


def _default(node: ast.expr) -> list[Any]:
    """Returns a default as an example, unless it is one that stands for nothing, such as None."""
    value = node.value if isinstance(node, ast.Constant) else None
    return [value] if value or value is False else []
