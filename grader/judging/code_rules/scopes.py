"""Splits syntax trees into scopes: the code of each, and what it binds each name to."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_NOT_CODE = ("annotation", "returns", "type_params")


@dataclass(eq=False)
class Scope:
    """A module, class or function. `code` has its own nodes, each with its parent."""

    file: str
    node: ast.AST
    outer: "Scope | None"
    code: list[tuple[ast.AST, ast.AST]] = field(default_factory=list)
    inner: "dict[ast.AST, Scope]" = field(default_factory=dict)
    # A definition, an imported name in full, an assigned expression, a parameter, or else None.
    bindings: "dict[str, list[Scope | str | ast.AST | None]]" = field(
        default_factory=lambda: defaultdict(list)
    )

    @property
    def name(self) -> str:
        return str(getattr(self.node, "name", ""))

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @property
    def owner(self) -> "Scope | None":
        """The class of a method."""
        return self.outer if self.outer and self.outer.is_class else None

    def has_decorator(self, *names: str) -> bool:
        decorators = getattr(self.node, "decorator_list", ())
        return any(getattr(one, "id", getattr(one, "attr", "")) in names for one in decorators)

    def all_within(self) -> list["Scope"]:
        scopes = [self]
        for scope in scopes:
            scopes += scope.inner.values()
        return scopes


def module_scope(file: str, tree: ast.Module) -> Scope:
    pending = [module := Scope(file, tree, None)]
    while pending:
        _fill(scope := pending.pop())
        pending += scope.inner.values()
    return module


def _fill(scope: Scope) -> None:
    pending = [(child, scope.node) for child in _children(scope.node)][::-1]
    elsewhere: list[str] = []
    while pending:
        node, parent = pending.pop()
        scope.code.append((node, parent))
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            _define(scope, node, parent)
            continue
        if isinstance(node, ast.Global | ast.Nonlocal):
            elsewhere += node.names
        for name, binding in _bound(node, parent):
            scope.bindings[name].append(binding)
        pending += [(child, node) for child in _children(node)][::-1]
    for name in elsewhere if scope.outer else ():
        scope.bindings.pop(name, None)


def _define(scope: Scope, node: ast.AST, parent: ast.AST) -> None:
    inner = scope.inner[node] = Scope(scope.file, node, scope)
    name = setter_of(inner.name) if inner.has_decorator("setter", "deleter") else inner.name
    if parent is scope.node:  # whatever had the name before is gone for certain
        scope.bindings.pop(name, None)
    scope.bindings[name].append(inner)


def setter_of(name: str) -> str:
    return f"{name} ="


def _bound(node: ast.AST, parent: ast.AST) -> Iterator[tuple[str, str | ast.AST | None]]:
    match node:
        case ast.Name(name, ast.Store()):
            has_value = isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr)
            yield name, getattr(parent, "value", None) if has_value else None
        case ast.arg(name):
            yield name, node
        case ast.Import(names):
            for alias in names:
                top = alias.name.partition(".")[0]
                yield alias.asname or top, alias.name if alias.asname else top
        case ast.ImportFrom(module, names):
            for alias in names:
                yield alias.asname or alias.name, f"{module or ''}.{alias.name}".strip(".*")
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            yield name, None


def _children(node: ast.AST) -> Iterator[ast.AST]:
    """Without annotations, and without code that can never run."""
    unreached = ""
    if isinstance(node, ast.If | ast.IfExp | ast.While) and isinstance(node.test, ast.Constant):
        unreached = "orelse" if node.test.value else "body"
    for name, value in ast.iter_fields(node):
        if name not in (*_NOT_CODE, unreached):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield child
                if isinstance(child, _JUMPS):
                    break
