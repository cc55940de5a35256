"""Proposes small changes within a statement, to a comparison, operator, bound, name or call."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .edit import Edit, Odds, replacing, text_of
from .outline import Statement

Idea = tuple[str, Odds, str]  # an edit's subject, its odds, and the node's new text

SUGGESTED, COMMON, LESS_COMMON, RARE, PROBE = Odds
_MOST_NAMES = 6
# Each operator's own sign is followed by those for which it is mistaken, the likeliest first.
_COMPARISONS = {
    ast.Lt: "<,<=,>,>=,!=",
    ast.LtE: "<=,<,>=,==",
    ast.Gt: ">,>=,<,<=,!=",
    ast.GtE: ">=,>,<=,==",
    ast.Eq: "==,>=,!=,<=,in",
    ast.NotEq: "!=,==,<,>",
    ast.Is: "is,==,is not",
    ast.IsNot: "is not,!=,is",
    ast.In: "in,not in",
    ast.NotIn: "not in,in",
}
# Only `^` becomes `**`, since a power can take for ever in a single step.
OPERATORS = {
    ast.Add: "+ - *",
    ast.Sub: "- +",
    ast.Mult: "* + /",
    ast.Div: "/ // *",
    ast.FloorDiv: "// / %",
    ast.Mod: "% //",
    ast.Pow: "** *",
    ast.BitXor: "^ **",
}
_MIXED_UP = [
    group.split()
    for group in (
        *("min max", "any all", "int float round", "len sum", "list tuple", "sorted reversed"),
        *("append extend", "remove pop", "upper lower", "keys values items", "floor ceil"),
        *("randint randrange", "index count", "startswith endswith", "sort reverse"),
    )
]
_WRAPPERS = ("int", "float", "str", "round", "abs", "list", "tuple", "set", "sorted", "len")


@dataclass(frozen=True)
class Candidates:
    """Lists the variables and attributes that an edit could put into a statement."""

    names: Sequence[str]
    attributes: Sequence[str]
    unset: Sequence[str]  # names that are read further down, and never set
    unstarted: Sequence[str]  # variables that may need a starting value just above the statement
    sequences: Sequence[str]  # variables that the function goes through, or takes items from


def expression_edits(statement: Statement, candidates: Candidates) -> Iterator[Edit]:
    nodes = [statement.node, *statement.parts]
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    ideas = _Ideas(statement, candidates)
    for node in statement.parts:
        if isinstance(node, ast.expr) and not isinstance(parents[node], ast.JoinedStr):
            for subject, odds, text in ideas.about(node, parents[node]):
                yield Edit(statement, subject, odds, replacing(statement, node, text))


class _Ideas:
    def __init__(self, statement: Statement, candidates: Candidates) -> None:
        self._statement = statement
        self._candidates = candidates

    def _source_of(self, node: ast.AST) -> str:
        return text_of(self._statement, node)

    def _bracketed(self, node: ast.AST) -> str:
        return f"({self._source_of(node)})"

    def about(self, node: ast.expr, parent: ast.AST) -> Iterator[Idea]:
        """Yields the replacements that are worth trying for one expression."""
        match node:
            case ast.Compare():
                yield from self._comparison_ideas(node)
            case ast.BoolOp():
                yield from self._condition_ideas(node)
            case ast.UnaryOp(ast.Not() | ast.USub(), operand):
                yield "an operator", LESS_COMMON, self._bracketed(operand)
                if isinstance(node.op, ast.Not) and isinstance(operand, ast.Name | ast.Subscript):
                    yield "the condition", COMMON, f"({self._bracketed(operand)} is None)"
            case ast.BinOp():
                yield from self._arithmetic_ideas(node)
            case ast.Constant():
                yield from self._constant_ideas(node, parent)
            case ast.Name():
                yield from self._variable_ideas(node, parent)
            case ast.Attribute():
                yield from self._attribute_ideas(node, parent)
            case ast.Call():
                yield from self._call_ideas(node)
            case ast.Subscript(ctx=ast.Load()):
                yield from self._item(node)
            case ast.List([], ast.Load()):
                yield "the starting value", RARE, "()"
            case ast.Tuple([], ast.Load()):
                yield "the starting value", RARE, "[]"
        if isinstance(parent, ast.Assign) and node is parent.value:
            yield from self._starting_value_ideas(node)
        if isinstance(parent, ast.If | ast.While):
            yield from self._guards(node)
        if not isinstance(node, ast.Constant | ast.Slice | ast.Tuple):
            yield from self._off_by_one_ideas(node, parent)

    def _starting_value_ideas(self, node: ast.expr) -> Iterator[Idea]:
        match node:
            case ast.List([_]) if not self._statement.around:
                yield "the starting value", LESS_COMMON, "[]"
            case ast.List([]):
                yield "the starting value", RARE, "{}"
            case ast.Constant(str(text)) if text.isspace():
                yield "the starting value", LESS_COMMON, '""'
            case ast.Constant(None | 0) if not self._statement.around:
                lengths = [f"len({name})" for name in self._candidates.sequences[:1]]
                for start in lengths if node.value == 0 else ["0", *lengths]:
                    yield "the starting value", RARE, start

    def _item(self, node: ast.Subscript) -> Iterator[Idea]:
        """Puts the position, the whole or a variable in place of an item."""
        if isinstance(node.slice, ast.Name):
            yield "which value is used", RARE, node.slice.id
        if isinstance(node.slice, ast.Constant):
            for name in dict.fromkeys([self._source_of(node.value), *self._candidates.names[:3]]):
                yield "which value is used", RARE, name

    def _guards(self, test: ast.expr) -> Iterator[Idea]:
        """Adds a test for emptiness to a condition that takes a list's first or last item."""
        for part in ast.walk(test):
            match part:
                case ast.Subscript(ast.Name(name), at) if self._source_of(at) in ("0", "-1"):
                    yield "the condition", LESS_COMMON, f"(not {name} or {self._bracketed(test)})"
                    yield "the condition", LESS_COMMON, f"({name} and {self._bracketed(test)})"

    def _comparison_ideas(self, node: ast.Compare) -> Iterator[Idea]:
        operands = [self._bracketed(one) for one in (node.left, *node.comparators)]
        signs = [_COMPARISONS[type(operator)].split(",") for operator in node.ops]
        for at, (_, *others) in enumerate(signs):
            for rank, other in enumerate(others):
                chosen = [other if n == at else own[0] for n, own in enumerate(signs)]
                rest = (f" {sign} {one}" for sign, one in zip(chosen, operands[1:], strict=True))
                odds = LESS_COMMON if other.endswith("in") and not rank else Odds(min(rank, RARE))
                yield "the comparison", odds, operands[0] + "".join(rest)
        if [type(one) for one in (node.left, *node.comparators)] == [ast.Name, ast.Name]:
            for at in (1, 0):  # whole pairs are compared, where one of their parts is meant
                yield (
                    "the comparison",
                    RARE,
                    f"{operands[0]}[{at}] {signs[0][0]} {operands[1]}[{at}]",
                )
        if len(operands) == 2 and operands[1] in ("([])", "(())", "(None)", '("")', "('')"):
            negation = "not " if signs[0][0] in ("==", "is") else ""
            yield "the comparison", COMMON, f"({negation}{operands[0]})"

    def _condition_ideas(self, node: ast.BoolOp) -> Iterator[Idea]:
        own, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
        operands = list(map(self._bracketed, node.values))
        yield "the condition", COMMON, f"({other.join(operands)})"
        for at in range(len(operands)):
            yield "the condition", RARE, own.join(operands[:at] + operands[at + 1 :])
        match node.values:  # as in `answer == "y" or "Y"`
            case [ast.Compare(left, [ast.Eq() | ast.In() as sign], [right]), *rest] if all(
                isinstance(one, ast.Constant) for one in rest
            ) and isinstance(sign, ast.Eq):
                options = ", ".join(map(self._source_of, [right, *rest]))
                yield "the condition", SUGGESTED, f"{self._bracketed(left)} in ({options})"

    def _arithmetic_ideas(self, node: ast.BinOp) -> Iterator[Idea]:
        own, *others = OPERATORS.get(type(node.op), "?").split()
        left, right = self._bracketed(node.left), self._bracketed(node.right)
        for rank, sign in enumerate(others):
            yield "an operator", RARE if rank else LESS_COMMON, f"({left} {sign} {right})"
        by_one = right == "(1)"
        yield "the calculation", COMMON if by_one else RARE, left
        if others and not by_one:
            yield "the calculation", RARE, right
            if own not in ("*", "**"):
                yield "the calculation", RARE, f"({right} {own} {left})"
        if isinstance(node.right, ast.BinOp) and own in ("+", "-"):  # as in a + b / 2
            inner = OPERATORS.get(type(node.right.op), "?").split()[0]
            first, second = self._bracketed(node.right.left), self._bracketed(node.right.right)
            if inner in ("*", "/", "//", "%"):
                grouped = f"(({left} {own} {first}) {inner} {second})"
                yield "the calculation", LESS_COMMON, grouped

    def _constant_ideas(self, node: ast.Constant, parent: ast.AST) -> Iterator[Idea]:
        value = node.value
        if isinstance(value, bool):
            yield "a value", LESS_COMMON, str(not value)
        elif isinstance(value, int):
            is_bound = self._is_bound(node, parent)
            subject, odds = ("a bound", COMMON) if is_bound else ("a number", LESS_COMMON)
            for other in (value + 1, value - 1):
                yield subject, odds, f"({other})"
            if value > 1:
                yield subject, RARE, "0"
                # A value of the handout's example may stand where a parameter is due.
                for name in self._candidates.names[-2:] if self._statement.function else ():
                    yield subject, RARE, name
        elif isinstance(value, str) and isinstance(parent, ast.Compare):
            for text in sorted({value.lower(), value.upper()} - {value}):
                yield "a text", RARE, repr(text)

    def _is_bound(self, node: ast.expr, parent: ast.AST) -> bool:
        match parent:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
                return name in ("range", "randint", "randrange") and node in arguments
        return isinstance(parent, ast.Slice)

    def _off_by_one_ideas(self, node: ast.expr, parent: ast.AST) -> Iterator[Idea]:
        if self._is_bound(node, parent):
            subject, odds = "a bound", COMMON
        elif isinstance(parent, ast.Subscript) and node is parent.slice:
            subject, odds = "a position", LESS_COMMON
        elif isinstance(parent, ast.Return) and isinstance(node, ast.Name | ast.Call):
            subject, odds = "what is returned", RARE
        elif isinstance(parent, ast.Compare) and self._source_of(node).startswith("len("):
            subject, odds = "a bound", LESS_COMMON
        else:
            return
        for sign in "+-":
            yield subject, odds, f"({self._bracketed(node)} {sign} 1)"

    def _variable_ideas(self, node: ast.Name, parent: ast.AST) -> Iterator[Idea]:
        if node.id in ("self", "_") or (isinstance(parent, ast.Call) and node is parent.func):
            return
        if node.id in self._candidates.attributes and self._statement.function:
            yield "which variable is used", COMMON, f"self.{node.id}"
        if isinstance(parent, ast.For | ast.comprehension) and node is parent.iter:
            yield "what the loop goes through", LESS_COMMON, f"list({node.id})"
            yield "what the loop goes through", LESS_COMMON, f"range(len({node.id}))"
        if isinstance(parent, ast.Assign) and node is parent.value:
            yield "the starting value", LESS_COMMON, f"{node.id}[:]"
        for name in self._candidates.unset[:2] if isinstance(node.ctx, ast.Store) else ():
            yield "a variable's name", SUGGESTED, name
        if isinstance(node.ctx, ast.Store) and not isinstance(parent, ast.Assign | ast.AugAssign):
            return
        # Doubling a text or squaring a number in every round would use up all memory.
        grows = isinstance(self._statement.node, ast.AugAssign) or isinstance(parent, ast.BinOp)
        taken = self._statement.writes & self._statement.reads if grows else set()
        others = [name for name in self._candidates.names if name != node.id and name not in taken]
        is_unknown = node.id not in self._candidates.names and isinstance(node.ctx, ast.Load)
        for rank, name in enumerate(others[:_MOST_NAMES]):
            odds = LESS_COMMON if is_unknown or rank < 3 else RARE
            yield "which variable is used", odds, name
        if isinstance(node.ctx, ast.Load) and not isinstance(parent, ast.Subscript | ast.Attribute):
            yield from self._items_by(node)

    def _items_by(self, node: ast.Name) -> Iterator[Idea]:
        """Takes an item, where a loop's position or a whole pair stands in place of it."""
        if self._statement.around and node.id not in self._candidates.sequences:
            for name in self._candidates.sequences[:1]:
                yield "which value is used", RARE, f"{name}[{node.id}]"

    def _attribute_ideas(self, node: ast.Attribute, parent: ast.AST) -> Iterator[Idea]:
        owner = self._source_of(node.value)
        if isinstance(parent, ast.Call) and node is parent.func:
            return
        if node.attr in self._candidates.attributes:
            others = [name for name in self._candidates.attributes if name != node.attr]
            for name in others[:_MOST_NAMES]:
                yield "which variable is used", RARE, f"{owner}.{name}"
        elif isinstance(node.ctx, ast.Load):
            yield "the call", LESS_COMMON, f"{self._source_of(node)}()"

    def _call_ideas(self, node: ast.Call) -> Iterator[Idea]:
        called = self._source_of(node.func)
        arguments = [*map(self._source_of, [*node.args, *node.keywords])]
        name = called.rpartition(".")[2]
        given = ", ".join(arguments)
        for other in (one for group in _MIXED_UP if name in group for one in group):
            if other != name:
                call = f"{called.removesuffix(name)}{other}({given})"
                yield "which function is called", LESS_COMMON, call
        if name in ("sort", "sorted") and "reverse" not in given:
            yield "the call", LESS_COMMON, f"{called}({', '.join([*arguments, 'reverse=True'])})"
        if called in _WRAPPERS and node.args:
            yield "the call", RARE, self._bracketed(node.args[0])
        if name == "split":
            owner = called.removesuffix(".split")
            if given in ('" "', "' '"):  # this makes an empty word from two spaces in a row
                yield "the call", COMMON, f"{called}()"
            if owner.isidentifier() and owner != called:
                yield "the call", LESS_COMMON, f"{owner}.lower().split({given})"
        if called == "input":
            for wrapper in ("int", "float"):
                yield "the kind of value", LESS_COMMON, f"{wrapper}({self._source_of(node)})"
            yield "what is read", RARE, f"{self._source_of(node)}.strip().lower()"
        if len(node.args) == 2 == len(arguments) and name not in ("print", "range", "min", "max"):
            yield "the call", RARE, f"{called}({arguments[1]}, {arguments[0]})"
        if name == "range" and len(arguments) == 1:
            yield "a bound", LESS_COMMON, f"range(1, {given})"
            yield "a bound", LESS_COMMON, f"range(1, ({given}) + 1)"
