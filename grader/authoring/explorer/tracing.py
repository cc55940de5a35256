"""Rewrites a solution so that a run reports its lines, its conditions and what it compares."""

import ast
import operator
import re
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

FILE = "<solution>"
TRACE = "_trace_"  # the global name under which rewritten code finds the `Trace`
_MOST_COMPARISONS = 150  # of one run
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda one, other: one in other,
    "NotIn": lambda one, other: one not in other,
    "Is": operator.is_,
    "IsNot": operator.is_not,
}
_DIVISIONS = {"Mod": operator.mod, "FloorDiv": operator.floordiv, "Div": operator.truediv}
_TEXT_TESTS = "is(alpha|alnum|digit|lower|upper|space)|(starts|ends)with"
_SEEKING = ("get", "setdefault", "index", "count", "replace")
_ORDERS = ("Lt", "LtE", "Gt", "GtE")


class Stop(BaseException):
    """Ends a run that takes too many steps, or waits for an answer that it will not get."""


class Site(NamedTuple):
    """Describes one comparison or look-up in the solution's code."""

    operator: str  # such as LtE, or Key for a look-up in a table
    line: int
    is_rule: bool = True  # false for a loop's own test, whose limit says nothing of the inputs
    keeps_best: bool = False  # on a tie, the choice between the two is arbitrary

    @property
    def is_order(self) -> bool:
        return self.operator in _ORDERS


@dataclass
class Trace:
    """Collects what one run did. Rewritten code calls its methods."""

    sites: list[Site]
    most_steps: int
    steps: int = 0
    lines: set[int] = field(default_factory=set)
    branches: set[tuple[Any, ...]] = field(default_factory=set)
    comparisons: list[tuple[int, Any, Any]] = field(default_factory=list)
    calls: list[tuple[str, tuple[Any, ...]]] = field(default_factory=list)
    rests: set[tuple[Any, ...]] = field(default_factory=set)  # of divisions, if they are near 0
    is_arbitrary: bool = False  # a right program could well give another result
    ties: int = 0  # how often it picked one of two things that are equally good
    flipped_ties: Container[int] = ()  # the ties at which it is to pick the other
    snapshot: Callable[[Any], Any] | None = None  # if set, it copies the arguments of `calls`

    def at(self, line: int) -> bool:
        """Counts one step on this line, and stops a run that has taken too many."""
        self.lines.add(line)
        self.steps += 1
        if self.steps > self.most_steps:
            raise Stop
        return True

    def enter(self, name: str, *args: Any) -> None:
        if self.snapshot and len(self.calls) < 30:
            self.calls.append((name, self.snapshot(args)))

    def test(self, line: int, column: int, value: Any) -> Any:
        self.branches.add((line, column, bool(value)))
        return value

    def compare(self, first: int, left: Any, *rights: Callable[[], Any]) -> Any:
        """Carries out a chain of comparisons, whose sites are numbered from `first` on."""
        for number, later in enumerate(rights, first):
            site, right = self.sites[number], later()
            result = _OPERATORS[site.operator](left, right)
            self._note(number, site, left, right, result)
            if site.keeps_best and type(result) is bool and left == right:
                result = result != (self.ties in self.flipped_ties)
                self.ties += 1
            if result is False:
                break
            left = right
        return result

    def _note(self, number: int, site: Site, left: Any, right: Any, result: Any) -> None:
        if len(self.comparisons) < _MOST_COMPARISONS:
            if type(left) is type(right) is set and len(left) < 4:
                self.comparisons += [(number, one, right) for one in sorted(left, key=repr)]
            elif type(left) is type(right) is tuple and left and right:
                self.comparisons.append((number, left[-1], right[-1]))
            else:
                self.comparisons.append((number, left, right))
        if type(result) is not bool:
            return
        # To match none of a menu's choices is no branch, unless there is code for it.
        if site.is_rule and result != {"Eq": False, "NotEq": True}.get(site.operator):
            self.branches.add((number, result))
        if float in (type(left), type(right)) and {type(left), type(right)} <= {int, float}:
            is_exact = left == right and left == round(left, 2)
            self.is_arbitrary |= abs(left - right) <= 1e-9 * abs(right) + 1e-12 and not is_exact

    def extreme(self, number: int, function: Callable[..., Any], one: Any, other: Any) -> Any:
        """Notes the branch that is hidden in `min(one, other)` or `max(one, other)`."""
        if {type(one), type(other)} <= {int, float}:
            self._note(number, self.sites[number], one, other, one < other)
        return function(one, other)

    def seek(self, number: int, collection: Any, item: Any) -> Any:
        """Notes the branch that is hidden in a call such as `collection.get(item)`."""
        if type(collection) in (dict, list, tuple) or type(collection) is type(item) is str:
            self._note(number, self.sites[number], item, collection, item in collection)
        return item

    def look_up(self, number: int, table: Any, key: Any) -> Any:
        if len(self.comparisons) < _MOST_COMPARISONS:
            self.comparisons.append((number, key, table))
        return key

    def key(self, function: Callable[[Any], Any] | None, is_descending: bool) -> Any:
        """Wraps the `key=` of a sort, to notice items that tie."""
        seen: Counter[str] = Counter()

        def noting(item: Any) -> Any:
            key = function(item) if function else item
            seen[text := repr(key)] += 1
            self.ties += seen[text] > 1
            return (key, seen[text] if is_descending else -seen[text]) if self.flipped_ties else key

        return noting

    def round(self, number: Any, digits: Any = None) -> Any:
        """Rounds, and notes a number that lay halfway, which may rightly go either way."""
        if type(number) is float and abs(number * 10 ** (digits or 0) % 1 - 0.5) < 1e-6:
            self.is_arbitrary = True
        return round(number, digits)

    def divide(self, place: tuple[int, int], name: str, number: Any, divisor: Any) -> Any:
        """Notes a multiple of the divisor and a neighbour of one, where a division goes wrong."""
        if type(number) is type(divisor) is int and number >= divisor > 2:
            rest = number % divisor
            self.rests.add((place, rest == 0, rest == 1, rest == divisor - 1))
        return _DIVISIONS[name](number, divisor)

    def power(self, base: Any, exponent: Any) -> Any:
        """Refuses a power that would take so long that no step is counted meanwhile."""
        if type(base) is type(exponent) is int and base.bit_length() * exponent > 20_000:
            raise Stop
        return base**exponent


def _call(method: str, *args: Any) -> ast.Call:
    nodes = [arg if isinstance(arg, ast.AST) else ast.Constant(arg) for arg in args]
    return ast.Call(ast.Attribute(ast.Name(TRACE, ast.Load()), method, ast.Load()), nodes, [])  # type: ignore[arg-type]


class StepCounter(ast.NodeTransformer):
    """Has a program count the rounds of its loops and its calls, so that it can be stopped."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.Expr(_call("at", 0)))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call("at", 0))
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            return _call("power", node.left, node.right)
        return node


class Tracer(ast.NodeTransformer):
    """Has a program report to a `Trace`. `tables` are the names of its constant collections."""

    def __init__(self, tables: set[str]) -> None:
        self.sites: list[Site] = []
        self._tables = tables
        self._loop_tests: set[ast.AST] = set()
        self._best_tests: set[ast.AST] = set()
        self._owner = ""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.While) and "input(" not in ast.unparse(node):
            self._loop_tests.update(ast.walk(node.test))
        if isinstance(node, ast.For | ast.While):
            ifs = (inner for inner in ast.walk(node) if isinstance(inner, ast.If))
            self._best_tests.update(test for inner in ifs for test in _best_tests(inner))
        if isinstance(node, ast.If | ast.IfExp | ast.While) and node.test not in self._loop_tests:
            node.test = _tested(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = list(map(_tested, node.ifs))
        super().generic_visit(node)
        for name in ("body", "orelse", "finalbody"):
            block = getattr(node, name, None)
            if isinstance(block, list) and not isinstance(node, ast.Module | ast.ClassDef):
                block[:] = [part for one in block for part in (_line_of(one), one)]
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._owner = f"{node.name}."
        self.generic_visit(node)
        self._owner = ""
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        names = [ast.Name(one.arg, ast.Load()) for one in node.args.posonlyargs + node.args.args]
        node.body.insert(0, ast.Expr(_call("enter", self._owner + node.name, *names)))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_rule, keeps_best = node not in self._loop_tests, node in self._best_tests
        self.generic_visit(node)
        first = len(self.sites)
        self.sites += [Site(type(op).__name__, node.lineno, is_rule, keeps_best) for op in node.ops]
        inner = (one for right in node.comparators for one in ast.walk(right))
        if any(isinstance(one, ast.NamedExpr | ast.Yield | ast.Await) for one in inner):
            return node  # These would mean something else inside a lambda.
        no_arguments = ast.arguments([], [], None, [], [], None, [])
        later = (ast.Lambda(no_arguments, right) for right in node.comparators)
        return _call("compare", first, node.left, *later)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if (name := type(node.op).__name__) not in _DIVISIONS:
            return node
        return _call("divide", (node.lineno, node.col_offset), name, node.left, node.right)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not self._is_table(node.value) or isinstance(node.slice, ast.Slice | ast.Tuple):
            return node
        self.sites.append(Site("Key", node.lineno))
        node.slice = _call("look_up", len(self.sites) - 1, node.value, node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        is_descending = name == "max" or "reverse=True" in ast.unparse(node)
        for keyword in node.keywords:
            if keyword.arg == "key" and name in ("sorted", "sort", "min", "max"):
                keyword.value = _call("key", keyword.value, is_descending)
        is_plain = isinstance(node.func, ast.Name) and not node.keywords
        if is_plain and name == "round":
            return _call("round", *node.args)
        is_pair = len(node.args) == 2 and ast.Starred not in map(type, node.args)
        if is_plain and is_pair and name in ("min", "max"):
            self.sites.append(Site("Lt", node.lineno))
            return _call("extreme", len(self.sites) - 1, node.func, *node.args)
        match node:
            case ast.Call(ast.Attribute(owner, method), [item, *_]) if method in _SEEKING:
                if re.fullmatch(r"[\w.]+", ast.unparse(owner)) and type(item) is not ast.Starred:
                    self.sites.append(Site("In", node.lineno))
                    node.args[0] = _call("seek", len(self.sites) - 1, owner, item)
        if isinstance(node.func, ast.Attribute) and re.fullmatch(_TEXT_TESTS, node.func.attr):
            return _call("test", node.lineno, node.col_offset, node)
        return node

    def _is_table(self, node: ast.expr) -> bool:
        return _is_literal(node) or getattr(node, "id", "") in self._tables


def _line_of(statement: ast.stmt) -> ast.stmt:
    return ast.Expr(_call("at", statement.lineno))


def _tested(test: ast.expr) -> ast.expr:
    """Has each part of a condition report how it came out. A comparison reports by itself."""
    match test:
        case ast.BoolOp():
            test.values = list(map(_tested, test.values))
        case ast.UnaryOp(ast.Not()):
            test.operand = _tested(test.operand)
        case ast.Compare() | ast.Constant():
            pass
        case _:
            return _call("test", test.lineno, test.col_offset, test)
    return test


def _best_tests(branch: ast.If) -> list[ast.Compare]:
    """Finds a test such as `price < lowest`, by which a loop keeps one of two different things."""
    assigns = [one for one in branch.body if isinstance(one, ast.Assign)]
    targets = {part for one in assigns for part in _parts(one.targets[0])}
    values = {part for one in assigns for part in _parts(one.value)}
    found = []
    for test in ast.walk(branch.test):
        if isinstance(test, ast.Compare) and type(test.ops[0]).__name__ in _ORDERS:
            sides = [test.left, *test.comparators]
            parts = {ast.unparse(part) for side in sides for part in ast.walk(side)}
            is_constant = any(isinstance(side, ast.Constant) for side in sides)
            if targets & parts and not is_constant and not values <= {*map(ast.unparse, sides)}:
                found.append(test)
    return found


def _parts(node: ast.expr) -> list[str]:
    return list(map(ast.unparse, getattr(node, "elts", [node])))


def compiled(statements: list[ast.stmt]) -> CodeType:
    tree = ast.fix_missing_locations(ast.Module(statements, []))
    return compile(tree, FILE, "exec", dont_inherit=True)


def _is_literal(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Dict | ast.List | ast.Tuple) and not any(
        isinstance(inner, ast.Name) for inner in ast.walk(node)
    )


def tables_in(tree: ast.AST) -> set[str]:
    """Returns the names that are only ever assigned a collection of constants."""
    nodes = list(ast.walk(tree))
    stores = [one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store]
    names = {
        ast.unparse(one.targets[0] if isinstance(one, ast.Assign) else one.target)
        for one in nodes
        if isinstance(one, ast.Assign | ast.AnnAssign) and _is_literal(one.value)
    }
    return {name for name in names if stores.count(name) == 1}
