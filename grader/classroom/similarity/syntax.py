"""Turns a syntax tree into runs of phrases, in a form that the usual disguises do not change."""

import ast
from collections.abc import Collection, Iterator

from ...sandbox.scopes import Definition, Jump, bound_by, variables_in
from .expressions import ExpressionReader
from .padding import Statement, statements_in, without_padding
from .repair import parsed
from .tokens import BUILT_IN, VARIABLE, Phrase

_WITHOUT_EFFECT = {
    *("abs", "all", "any", "bool", "dict", "divmod", "float", "id", "int", "isinstance", "len"),
    *("list", "max", "min", "pow", "range", "repr", "reversed", "round", "set", "sorted", "str"),
    *("sum", "tuple", "type"),
}
_CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp)
_TRUE_SIGNS = {  # by whether the left side is less, equal or greater
    -1: (ast.Lt, ast.LtE, ast.NotEq),
    0: (ast.Eq, ast.LtE, ast.GtE),
    1: (ast.Gt, ast.GtE, ast.NotEq),
}


def syntax_runs(
    source: str, own_modules: Collection[str] = (), keep_padding: bool = False
) -> list[list[Phrase]] | None:
    """Returns a run for each function, class and the top level, or None for a syntax error."""
    try:
        return _FileReader(own_modules, keep_padding).read(parsed(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Liveness:
    """Says which assignments in one function may matter, and so are no padding."""

    def __init__(self) -> None:
        self.used_elsewhere: set[str] = set()
        self.containers: set[str] = set()  # filling a list that was made here has no other effect


class _FileReader:
    def __init__(self, own_modules: Collection[str], keep_padding: bool) -> None:
        self._keep_padding = keep_padding
        self._expressions = ExpressionReader(own_modules)
        self._liveness = _Liveness()
        self._runs: list[list[Phrase]] = []

    def read(self, tree: ast.Module) -> list[list[Phrase]]:
        """Returns the module's runs of phrases. Built-in and library names are no variables."""
        self._add_run([], tree.body)
        variables = {token for run in self._runs for phrase in run for token in phrase.tokens}
        fixed = {
            token: token[1:]
            for token in variables - self._expressions.defined
            if token.startswith(VARIABLE + ".") or (token[0] == VARIABLE and token[1:] in BUILT_IN)
        }
        return [
            [Phrase([fixed.get(t, t) for t in tokens], first, last) for tokens, first, last in run]
            for run in self._runs
        ]

    def _add_run(self, head: list[Phrase], nodes: list[ast.stmt], is_class: bool = False) -> None:
        """Adds the phrases of one function, class or top level, without its padding."""
        outer, self._liveness = self._liveness, _Liveness()
        body = self._reachable_statements(nodes)
        own = {name for statement in statements_in(body) for name in statement.sets}
        if not self._keep_padding:
            body = without_padding(
                body, self._liveness.used_elsewhere | (own if is_class else set())
            )
        if run := list(_flatten_to_phrases(body)):
            self._runs.append(head + run)
        used = {token for phrase in run for token in phrase.tokens}
        own.update(*(phrase.tokens for phrase in head))
        outer.used_elsewhere |= (used - own) | self._liveness.used_elsewhere
        self._liveness = outer

    def _reachable_statements(self, nodes: list[ast.stmt]) -> list[Statement]:
        statements = []
        for node in nodes:
            statements += self._statements(node)
            if isinstance(node, Jump):
                break
        return statements

    def _statements(self, node: ast.stmt) -> list[Statement]:
        """Returns a statement in its normal form, which is empty if it has no bearing."""
        read = self._expressions
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._definition(node)
            case ast.ImportFrom(module) if module in read.own_modules:
                pass
            case ast.Import() | ast.ImportFrom():
                for name, imported in bound_by(node):
                    first, *rest = str(imported).split(".")
                    read.imported[name] = [first, *(f"{VARIABLE}.{part}" for part in rest)]
            case ast.Global(names) | ast.Nonlocal(names):
                self._liveness.used_elsewhere.update(VARIABLE + name for name in names)
            case ast.Pass() | ast.Delete([ast.Name()]) | ast.AnnAssign(value=None):
                pass
            case ast.Assign(targets, value):
                return self._read_assignment(node, targets, read.tokens(value), value)
            case ast.AnnAssign(target, _, value):
                return self._read_assignment(node, [target], read.tokens(value), value)
            case ast.AugAssign(target, operator, value):
                return self._read_assignment(
                    node, [target], read.operation(target, operator, value)
                )
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name))) as call) if (
                name in self._liveness.containers
            ):
                sets = frozenset([VARIABLE + name])
                return [Statement(_phrase_at_node(read.tokens(call), node), sets=sets)]
            case ast.Expr(value) if _is_decoration(value):
                pass
            case ast.Expr(value) | ast.Assert(value):
                return [Statement(_phrase_at_node(read.tokens(value), node), _has_effect(value))]
            case ast.If(test, body, orelse) if (truth := _fixed_truth(test)) is not None:
                return self._reachable_statements(body if truth else orelse)
            case ast.If(
                ast.Compare(ast.Name("__name__")) | ast.Compare(_, _, [ast.Name("__name__")])
            ):
                return self._reachable_statements(node.body + node.orelse)
            case ast.If(test, body, orelse):
                condition = read.condition(test)
                blocks = [self._reachable_statements(body), self._reachable_statements(orelse)]
                blocks = blocks[::-1] if condition.is_negated else blocks
                head = _phrase_at_node(["if", *condition.tokens], test)
                return [Statement(head, _has_effect(test), blocks=blocks)]
            case ast.While(test) if _fixed_truth(test) is False:
                pass
            case _:
                return [self._other(node)]
        return []

    def _definition(self, node: Definition) -> None:
        """Reads a function or a class as a run of its own."""
        read = self._expressions
        outer, read.order = read.order, {}
        read.variable(f".{node.name}", ast.Store())
        is_class = isinstance(node, ast.ClassDef)
        details = node.bases if isinstance(node, ast.ClassDef) else node.args.args
        tokens = ["class" if is_class else "def", read.variable(node.name, ast.Store())]
        head = Phrase([*tokens, *read.all(details), ":"], node.lineno, node.lineno)
        self._add_run([head], node.body, is_class)
        read.order = outer

    def _read_assignment(
        self, node: ast.stmt, targets: list[ast.expr], value: list[str], raw: ast.expr | None = None
    ) -> list[Statement]:
        """Returns an assignment as a statement, or nothing if it assigns a thing to itself."""
        if (left := self._expressions.all(targets)) == value:
            return []
        parts = [p for t in targets for p in (t.elts if isinstance(t, ast.Tuple) else [t])]
        names = [self._variable_set_by(part) for part in parts]
        if isinstance(raw, _CONTAINERS):
            self._liveness.containers.update(variables_in(parts))
        sets = frozenset(VARIABLE + name for name in names if name)
        return [Statement(_phrase_at_node([*left, "=", *value], node), None in names, sets)]

    def _variable_set_by(self, target: ast.expr) -> str | None:
        match target:
            case ast.Name(name):
                return name
            case ast.Subscript(ast.Name(name)) if name in self._liveness.containers:
                return name
        return None

    def _other(self, node: ast.stmt | ast.ExceptHandler | ast.match_case) -> Statement:
        """Reads any other statement. A compound one is needed only if its body is."""
        heads: list[ast.AST] = []
        blocks = []
        for _, value in ast.iter_fields(node):
            match value:
                case [ast.stmt(), *_]:
                    blocks.append(self._reachable_statements(value))
                case [ast.ExceptHandler() | ast.match_case(), *_]:
                    blocks.append([self._other(clause) for clause in value])
                case [ast.AST(), *_]:
                    heads += value
                case ast.AST():
                    heads.append(value)
        tokens = [type(node).__name__, *self._expressions.all(heads)]
        start = node.pattern if isinstance(node, ast.match_case) else node
        head = (
            Phrase(tokens, start.lineno, start.lineno) if blocks else _phrase_at_node(tokens, start)
        )
        return Statement(head, not blocks, blocks=blocks)


def _phrase_at_node(
    tokens: list[str], node: ast.stmt | ast.expr | ast.excepthandler | ast.pattern
) -> Phrase:
    return Phrase(tokens, node.lineno, node.end_lineno or node.lineno)


def _is_decoration(expression: ast.expr) -> bool:
    """Returns whether this is a docstring, a sleep, or a print that shows no word."""
    match expression:
        case ast.Constant() | ast.Call(ast.Name("sleep") | ast.Attribute(_, "sleep")):
            return True
        case ast.Call(
            ast.Name("print"), [] | [ast.BinOp(ast.Constant(str()), ast.Mult(), ast.Constant())]
        ):
            return True
        case ast.Call(ast.Name("print"), [ast.Constant(str(text))]):
            return not any(map(str.isalnum, text))
    return False


def _fixed_truth(test: ast.expr) -> bool | None:
    match test:
        case ast.Constant(value):
            return bool(value)
        case ast.Compare(ast.Constant(int(left)), [sign], [ast.Constant(int(right))]):
            return isinstance(sign, _TRUE_SIGNS[(left > right) - (left < right)])
    return None


def _has_effect(expression: ast.expr) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom | ast.Await)
        or (isinstance(node, ast.Call) and getattr(node.func, "id", "") not in _WITHOUT_EFFECT)
        for node in ast.walk(expression)
    )


def _flatten_to_phrases(body: list[Statement]) -> Iterator[Phrase]:
    """Yields the statements' phrases in order, with "end" after each block."""
    for statement in body:
        head, blocks = statement.phrase, [block for block in statement.blocks if block]
        if head.tokens[0] == "if" and not statement.blocks[0]:
            head = head._replace(tokens=["if", "not", *head.tokens[1:]])
        yield head
        for block in blocks:
            *others, last = _flatten_to_phrases(block)
            yield from [*others, last._replace(tokens=[*last.tokens, "end"])]
