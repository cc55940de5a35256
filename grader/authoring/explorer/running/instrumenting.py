"""Rewrites a program's syntax tree so that its runs report to a `Trace`."""

import ast
import copy
import re
from typing import Any

from .refusals import later_refusals
from .ties import tests_between_two, tests_for_best
from .trace import AFFIX_TESTS, DIVISIONS, PATTERN_TESTS, Site

TRACE_NAME = "_trace_"  # the global name under which instrumented code finds the `Trace`
_TEXT_TEST = re.compile("is(alpha|alnum|digit|lower|upper|space)|(starts|ends)with")
_SEEKING_METHODS = ("get", "setdefault", "index", "count", "replace")


def _call_trace(method: str, *args: Any) -> ast.Call:
    """Returns the code that calls a method of the `Trace`. Plain arguments become constants."""
    nodes = [arg if isinstance(arg, ast.expr) else ast.Constant(arg) for arg in args]
    return ast.Call(ast.Attribute(ast.Name(TRACE_NAME, ast.Load()), method, ast.Load()), nodes, [])


class StepCounter(ast.NodeTransformer):
    """Makes a program count its calls and the rounds of its loops, so that it can be stopped."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, _step_on_line(0))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call_trace("count_step", 0))
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            return _call_trace("power", node.left, node.right)
        return node


class Instrumenter(ast.NodeTransformer):
    """Makes a program report each line, condition, comparison and call, and lists its `sites`."""

    def __init__(self, tree: ast.AST) -> None:
        self.sites: list[Site] = []
        self._tables = _constant_tables(tree)
        self._loop_tests: set[ast.AST] = set()
        self._notes: dict[ast.AST, list[ast.stmt]] = {}  # what is to start the body of an `if`
        self._tests_for_best: set[ast.AST] = set(tests_between_two(tree))
        self._names_of_bests = re.findall(r"(\w+) = m(?:in|ax)\(", ast.unparse(tree))
        self._class_prefix = ""
        for branch, test in [*later_refusals(tree)]:
            note = _call_trace("note_other_refusal", _lambda_for(copy.deepcopy(test)))
            self._notes.setdefault(branch, []).append(ast.Expr(note))

    def _add_site(self, site: Site) -> int:
        self.sites.append(site)
        return len(self.sites) - 1

    def _is_best(self, node: ast.expr) -> bool:
        """Returns whether the expression gives a smallest or a largest item."""
        code = ast.unparse(node)
        return code.startswith(("min(", "max(")) or code in self._names_of_bests

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.While) and "input(" not in ast.unparse(node):
            self._loop_tests.update(ast.walk(node.test))
        if isinstance(node, ast.For | ast.While):
            ifs = (inner for inner in ast.walk(node) if isinstance(inner, ast.If))
            self._tests_for_best.update(test for inner in ifs for test in tests_for_best(inner))
        if isinstance(node, ast.If | ast.IfExp | ast.While) and node.test not in self._loop_tests:
            node.test = _reporting_condition(node.test)
        if isinstance(node, ast.IfExp):  # Its two sides have no lines to show which one ran.
            node.test = _call_trace("note_condition", node.lineno, -node.col_offset - 1, node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = [_call_trace("count_step", 0), *map(_reporting_condition, node.ifs)]
        super().generic_visit(node)
        for name in ("body", "orelse", "finalbody"):
            block = getattr(node, name, None)
            if isinstance(block, list) and not isinstance(node, ast.Module | ast.ClassDef):
                block[:] = [part for one in block for part in (_step_on_line(one.lineno), one)]
                block[:0] = self._notes.get(node, []) if name == "body" else []
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._class_prefix = f"{node.name}."
        self.generic_visit(node)
        self._class_prefix = ""
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        args = [ast.Name(one.arg, ast.Load()) for one in node.args.posonlyargs + node.args.args]
        name = self._class_prefix + node.name
        node.body.insert(0, ast.Expr(_call_trace("note_call", name, *args)))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_rule, keeps_best = node not in self._loop_tests, node in self._tests_for_best
        self.generic_visit(node)
        first = len(self.sites)
        self.sites += [Site(type(op).__name__, node.lineno, is_rule, keeps_best) for op in node.ops]
        inner = (one for right in node.comparators for one in ast.walk(right))
        if any(isinstance(one, ast.NamedExpr | ast.Yield | ast.Await) for one in inner):
            return node  # These would mean something else inside a lambda.
        return _call_trace("compare", first, node.left, *map(_lambda_for, node.comparators))

    def visit_Match(self, node: ast.Match) -> ast.AST:
        patterns = (one for case in node.cases for one in ast.walk(case.pattern))
        options = ast.List(
            [one.value for one in patterns if isinstance(one, ast.MatchValue)], ast.Load()
        )
        self.generic_visit(node)
        site = self._add_site(Site("In", node.lineno))
        node.subject = _call_trace("note_sought_item", site, options, node.subject)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return _call_trace("power", node.left, node.right)
        if (name := type(node.op).__name__) not in DIVISIONS:
            return node
        return _call_trace("divide", (node.lineno, node.col_offset), name, node.left, node.right)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_table = (
            _is_literal_collection(node.value) or getattr(node.value, "id", "") in self._tables
        )
        if is_table and not isinstance(node.slice, ast.Slice):
            site = self._add_site(Site("Key", node.lineno))
            node.slice = _call_trace("note_operands", site, node.value, node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        is_descending = name == "max" or "reverse=True" in ast.unparse(node)
        for named in node.keywords:
            if named.arg == "key" and name in ("sorted", "sort", "min", "max"):
                named.value = _call_trace("wrap_sort_key", named.value, is_descending)
        if any(isinstance(arg, ast.Starred) for arg in node.args):
            return node
        match node:
            case ast.Call(ast.Name("round"), args, []):
                return _call_trace("round", *args)
            case ast.Call(ast.Name("divmod"), [number, divisor], []):
                return _call_trace(
                    "divide", (node.lineno, node.col_offset), "divmod", number, divisor
                )
            case ast.Call(ast.Name("min" | "max"), [one, other], []):
                site = self._add_site(Site("Lt", node.lineno))
                return _call_trace("min_or_max", site, node.func, one, other)
            case ast.Call(ast.Attribute(_, method), [_, *_]) if method in PATTERN_TESTS:
                site = self._add_site(Site(method, node.lineno))
                return ast.Call(
                    _call_trace("note_pattern", site, node.func), node.args, node.keywords
                )
            case ast.Call(ast.Attribute(owner, "index"), [item]) if self._is_best(item):
                return _call_trace("index_of_best", owner, item)
            case ast.Call(ast.Attribute(owner, method), [item, *_]) if method in _SEEKING_METHODS:
                if _is_safe_to_evaluate_twice(owner):
                    site = self._add_site(Site("In", node.lineno))
                    node.args[0] = _call_trace("note_sought_item", site, owner, item)
            case ast.Call(ast.Attribute(_, method) as test, args) if _TEXT_TEST.fullmatch(method):
                if not args:
                    site = self._add_site(Site(method, node.lineno, is_rule=False))
                    test.value = _call_trace("note_operands", site, None, test.value)
                if method in AFFIX_TESTS and args:
                    site = self._add_site(Site(method, node.lineno))
                    args[0] = _call_trace("note_operands", site, None, args[0])
                return _call_trace("note_condition", node.lineno, node.col_offset, node)
        return node


def _lambda_for(value: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def _step_on_line(line: int) -> ast.stmt:
    return ast.Expr(_call_trace("count_step", line))


def _reporting_condition(test: ast.expr) -> ast.expr:
    """Makes each part of a condition report how it came out. A comparison reports by itself."""
    match test:
        case ast.BoolOp():
            test.values = list(map(_reporting_condition, test.values))
        case ast.UnaryOp(ast.Not()):
            test.operand = _reporting_condition(test.operand)
        case ast.Compare() | ast.Constant():
            pass
        case _:
            return _call_trace("note_condition", test.lineno, test.col_offset, test)
    return test


def _is_safe_to_evaluate_twice(node: ast.expr) -> bool:
    is_plain = re.fullmatch(r"[\w.]+|'.*'\.split\(\)", ast.unparse(node))
    return bool(is_plain) or _is_literal_collection(node)


def _is_literal_collection(node: ast.expr | None) -> bool:
    """Returns whether the node is a text, or a collection with constants and no variables."""
    if not isinstance(node, ast.Dict | ast.List | ast.Tuple):
        return isinstance(node, ast.Constant) and isinstance(node.value, str)
    kinds = set(map(type, ast.walk(node)))
    return ast.Constant in kinds and ast.Name not in kinds


def _constant_tables(tree: ast.AST) -> set[str]:
    """Returns the names that are only ever assigned a collection of constants."""
    nodes = list(ast.walk(tree))
    stores = [one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store]
    names = {
        ast.unparse(one.targets[0] if isinstance(one, ast.Assign) else one.target)
        for one in nodes
        if isinstance(one, ast.Assign | ast.AnnAssign) and _is_literal_collection(one.value)
    }
    return {name for name in names if stores.count(name) == 1}
