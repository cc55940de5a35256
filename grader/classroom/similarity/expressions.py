"""Turns expressions into tokens, which are equal for different ways of writing one thing."""

import ast
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from .tokens import TEXT, VARIABLE

_NEUTRAL: dict[type, int] = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1}
# Each comparison is written as a sign, perhaps negated, and perhaps with its sides swapped.
_COMPARISONS: dict[type, tuple[str, bool, bool]] = {
    ast.Eq: ("==", False, False),
    ast.NotEq: ("==", True, False),
    ast.Is: ("==", False, False),
    ast.IsNot: ("==", True, False),
    ast.In: ("in", False, False),
    ast.NotIn: ("in", True, False),
    ast.Lt: ("<", False, False),
    ast.GtE: ("<", True, False),
    ast.Gt: ("<", False, True),
    ast.LtE: ("<", True, True),
}


class Condition(NamedTuple):
    """Gives a test and its opposite the same tokens, so that swapped branches still match."""

    tokens: list[str]
    is_negated: bool

    def opposite(self) -> "Condition":
        return Condition(self.tokens, not self.is_negated)

    def signed(self) -> list[str]:
        return ["not", *self.tokens] if self.is_negated else self.tokens


class ExpressionReader:
    """Reads one file's expressions. Every name becomes a variable, unless it was imported."""

    def __init__(self, own_modules: Collection[str]) -> None:
        self.own_modules = own_modules
        self.imported: dict[str, list[str]] = {}
        self.defined: set[str] = set()  # the names and attributes that the file makes itself
        self.order: dict[str, int] = {}  # each variable's rank by first use in this function

    def tokens(self, node: ast.AST | None) -> list[str]:
        """Returns the node's tokens. Texts lose their wording, and imports their aliases."""
        match node:
            case None | ast.expr_context():
                return []
            case ast.Name(name, context):
                if isinstance(context, ast.Store):
                    self.imported.pop(name, None)
                return self.imported.get(name) or [self.variable(name, context)]
            case ast.Constant(value):
                is_text = isinstance(value, str | bytes)
                return [TEXT if is_text else hex(value) if type(value) is int else repr(value)]
            case ast.Call(ast.Name("print" | "input" as name), arguments, []):
                return [VARIABLE + name, "(", TEXT, *self.all(_values_in(arguments)), ")"]
            case ast.Attribute(ast.Name(module), name, context) if module in self.own_modules:
                return [self.variable(name, context)]
            case ast.Call(function, arguments, keywords):
                return [*self.tokens(function), "(", *self.all([*arguments, *keywords]), ")"]
            case ast.Attribute(owner, name, context):
                return [*self.tokens(owner), self.variable(f".{name}", context)]
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return self.condition(node).signed()
            case ast.BinOp(left, operator, right):
                return self.operation(left, operator, right)
            case ast.JoinedStr(parts):
                return [TEXT, *self.all(_values_in(parts))]
            case ast.IfExp(test, first, second):
                condition = self.condition(test)
                first, second = (second, first) if condition.is_negated else (first, second)
                return [*self.tokens(first), "if", *condition.tokens, *self.tokens(second)]
            case ast.arg(name):
                return [self.variable(name, ast.Store())]
        return [type(node).__name__, *self.all(ast.iter_child_nodes(node))]

    def all(self, nodes: Iterable[ast.AST | None]) -> list[str]:
        return [token for node in nodes for token in self.tokens(node)]

    def variable(self, name: str, context: ast.expr_context) -> str:
        """Returns a variable's token, and notes its first use and whether it is assigned."""
        token = VARIABLE + name
        self.order.setdefault(token, len(self.order))
        if isinstance(context, ast.Store):
            self.defined.add(token)
        return token

    def operation(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> list[str]:
        """Returns the tokens of arithmetic, with a + b as b + a and without a neutral operand."""
        if isinstance(right, ast.Constant) and right.value == _NEUTRAL.get(type(operator), ()):
            return self.tokens(left)
        sides = [self.tokens(left), self.tokens(right)]
        if isinstance(operator, ast.Add | ast.Mult):
            sides.sort(key=self._shape)
        return [*sides[0], type(operator).__name__, *sides[1]]

    def condition(self, node: ast.expr) -> Condition:
        """Returns a test in a form that is the same for its equivalents, as by De Morgan's laws."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand).opposite()
            case ast.BoolOp(operator, values):
                parts = [self.condition(value) for value in values]
                if isinstance(operator, ast.And):
                    return self._sorted_conjunction(parts)
                return self._sorted_conjunction([part.opposite() for part in parts]).opposite()
            case ast.Compare(left, operators, others):
                sides = [self.tokens(side) for side in (left, *others)]
                parts = list(map(self._normalised_comparison, sides, operators, sides[1:]))
                return parts[0] if len(parts) == 1 else self._sorted_conjunction(parts)
        return Condition(self.tokens(node), False)

    def _normalised_comparison(
        self, left: list[str], operator: ast.cmpop, right: list[str]
    ) -> Condition:
        sign, is_negated, is_reversed = _COMPARISONS[type(operator)]
        if is_reversed or (sign == "==" and self._shape(right) < self._shape(left)):
            left, right = right, left
        return Condition([*left, sign, *right], is_negated)

    def _sorted_conjunction(self, parts: list[Condition]) -> Condition:
        ordered = sorted((part.signed() for part in parts), key=self._shape)
        return Condition([token for part in ordered for token in ("and", *part)][1:], False)

    def _shape(self, tokens: list[str]) -> tuple[list[str], list[int]]:
        """Returns a key that sorts operands without regard to their variables' names."""
        nameless = [VARIABLE if token in self.order else token for token in tokens]
        return nameless, [self.order.get(token, 0) for token in tokens]


def _values_in(parts: Iterable[ast.expr]) -> Iterator[ast.expr]:
    """Yields the values in a message, whether commas, + or an f-string join them to its words."""
    for part in parts:
        match part:
            case ast.Constant(str()) | ast.BinOp(ast.Constant(str()), ast.Mult()):
                pass
            case ast.JoinedStr(inner):
                yield from _values_in(inner)
            case ast.FormattedValue(value) | ast.Call(ast.Name("str"), [value]):
                yield value
            case ast.BinOp(left, ast.Add(), right) if _is_text(part):
                yield from _values_in([left, right])
            case _:
                yield part


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return _is_text(right) or _is_text(left)
        case ast.Constant(str()) | ast.JoinedStr():
            return True
    return False
