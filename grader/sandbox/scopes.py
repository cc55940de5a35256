"""Finds the scopes of a program, and the names that its code binds, uses and imports.

The guest's loader uses this as well as the worker, so it needs only the standard library.
"""

import ast
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeGuard

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
Jump = ast.Return | ast.Raise | ast.Break | ast.Continue

_NOT_CODE = ("annotation", "returns", "type_params")


@dataclass(eq=False)
class Scope:
    """Stands for a module, class or function. `code` lists its own nodes with their parents."""

    file: str
    node: ast.AST
    outer: "Scope | None"
    code: list[tuple[ast.AST, ast.AST]] = field(default_factory=list)
    inner: "dict[ast.AST, Scope]" = field(default_factory=dict)
    # A name is bound to a definition, to the full name of an import, to an assigned expression or
    # to a parameter. None stands for any other binding.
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
        """Returns the class, if this scope is a method."""
        return self.outer if self.outer and self.outer.is_class else None

    def has_decorator(self, *names: str) -> bool:
        decorators = getattr(self.node, "decorator_list", ())
        return any(getattr(one, "id", getattr(one, "attr", "")) in names for one in decorators)

    def home_of(self, name: str) -> "Scope":
        """Returns the scope in which Python looks the name up, which is at last the module."""
        home = self
        while home.outer and (name not in home.bindings or (home.is_class and home is not self)):
            home = home.outer
        return home

    def all_within(self) -> list["Scope"]:
        scopes = [self]
        for scope in scopes:
            scopes += scope.inner.values()
        return scopes


def module_scope(file: str, tree: ast.Module) -> Scope:
    pending = [module := Scope(file, tree, None)]
    while pending:
        _collect_code_and_bindings(scope := pending.pop())
        pending += scope.inner.values()
    return module


def names_bound(statement: ast.stmt) -> list[str]:
    """Returns the names that a statement binds in the scope where it stands."""
    _collect_code_and_bindings(scope := Scope("", ast.Module([statement], []), None))
    return list(scope.bindings)


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def variables_in(nodes: Iterable[ast.AST]) -> list[str]:
    return [node.id for node in nodes if isinstance(node, ast.Name)]


def variables_set(nodes: Iterable[ast.AST]) -> list[str]:
    return variables_in(filter(is_stored, nodes))


def is_bare_constant(statement: ast.AST) -> bool:
    """Returns whether the statement is a docstring, `...` or another constant by itself."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def children_of(node: ast.AST, without: Container[str]) -> Iterator[ast.AST]:
    """Yields the child nodes, except those in the fields of these names."""
    for name, value in ast.iter_fields(node):
        if name not in without:
            values = value if isinstance(value, list) else [value]
            yield from (child for child in values if isinstance(child, ast.AST))


def parameter_names(function: Function | None) -> list[str]:
    return [parameter.arg for parameter in function.args.args] if function else []


def blocks_of(statement: ast.stmt) -> list[list[ast.stmt]]:
    """Returns the lists of statements directly under a compound statement."""
    clauses = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
    return [block for block in [*blocks, *(clause.body for clause in clauses)] if block]


def is_main_guard(statement: ast.AST) -> TypeGuard[ast.If]:
    match statement:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
            | ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")])
        ):
            return True
    return False


def imported_modules(statements: list[ast.stmt]) -> Iterator[str]:
    """Yields every module that the statements may import, also from inside a function."""
    pending = statements[::-1]
    while pending:
        match statement := pending.pop():
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield from [module, *(f"{module}.{alias.name}" for alias in names)]
        pending += (inner for block in blocks_of(statement) for inner in block)


def _collect_code_and_bindings(scope: Scope) -> None:
    pending = [(child, scope.node) for child in _children(scope.node)][::-1]
    elsewhere: list[str] = []
    while pending:
        node, parent = pending.pop()
        scope.code.append((node, parent))
        if isinstance(node, Definition | ast.Lambda):
            _add_inner_scope(scope, node, parent)
            continue
        if isinstance(node, ast.Global | ast.Nonlocal):
            elsewhere += node.names
        for name, binding in bound_by(node, parent):
            scope.bindings[name].append(binding)
        pending += [(child, node) for child in _children(node)][::-1]
    for name in elsewhere if scope.outer else ():
        scope.bindings.pop(name, None)


def _add_inner_scope(scope: Scope, node: ast.AST, parent: ast.AST) -> None:
    inner = scope.inner[node] = Scope(scope.file, node, scope)
    name = setter_of(inner.name) if inner.has_decorator("setter", "deleter") else inner.name
    if parent is scope.node:  # an unconditional definition replaces every earlier binding
        scope.bindings.pop(name, None)
    scope.bindings[name].append(inner)


def setter_of(name: str) -> str:
    """Returns the name under which a property's setter is bound, apart from its getter."""
    return f"{name} ="


def bound_by(
    node: ast.AST, parent: ast.AST | None = None
) -> Iterator[tuple[str, str | ast.AST | None]]:
    """Yields each name that one node binds, with its binding. Definitions are left to `Scope`."""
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
    """Yields the child nodes, except annotations and code that can never run."""
    unreached = ""
    if isinstance(node, ast.If | ast.IfExp | ast.While) and isinstance(node.test, ast.Constant):
        unreached = "orelse" if node.test.value else "body"
    for name, value in ast.iter_fields(node):
        if name not in (*_NOT_CODE, unreached):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield child
                if isinstance(child, Jump):
                    break
