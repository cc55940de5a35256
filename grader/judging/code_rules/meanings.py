"""Follows a name through imports, aliases and classes to what it stands for."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from ...sandbox.scopes import Scope, is_stored, setter_of

# A name means one of the program's own scopes, or something outside it, such as "math.sqrt".
Meaning = Scope | str

_MAX_MEANINGS = 50
_BUILT_IN_VALUES = (
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr),
    *(ast.ListComp, ast.SetComp, ast.DictComp),
)
_BUILT_IN_METHODS = frozenset(name for kind in (list, dict, set, str) for name in dir(kind))


class Meanings:
    """Resolves names in a program, whose `modules` are keyed by the names that import them."""

    def __init__(self, modules: dict[str, Scope]) -> None:
        self.modules = modules
        self._known: dict[tuple[Scope, str], list[Meaning]] = {}
        self._methods: dict[str, list[Scope]] = defaultdict(list)
        # This has every value that is assigned to a variable or attribute of each name.
        self._assigned: dict[str, list[tuple[ast.expr, Scope]]] = defaultdict(list)
        for scope in (scope for module in modules.values() for scope in module.all_within()):
            for name, bindings in scope.bindings.items() if scope.is_class else ():
                self._methods[name] += (one for one in bindings if isinstance(one, Scope))
            for node, parent in scope.code:
                if (
                    is_stored(node)
                    and isinstance(parent, ast.Assign | ast.AnnAssign)
                    and parent.value
                ):
                    self._assigned[_last_name(node)].append((parent.value, scope))

    def of(self, node: ast.AST | None, scope: Scope) -> list[Meaning]:
        """Returns all that an expression in that scope may stand for."""
        return list(islice(dict.fromkeys(self._resolve_expression(node, scope)), _MAX_MEANINGS))

    def _resolve_expression(self, node: ast.AST | None, scope: Scope) -> Iterator[Meaning]:
        """Yields each function, class or imported name that the expression may stand for."""
        match node:
            case ast.Name(name):
                yield from self.of_name(name, scope)
            case ast.Attribute(value, name) | ast.Call(
                ast.Name("getattr"), [value, ast.Constant(str(name)), *_]
            ):
                for base in self.of(value, scope):
                    yield from self.member(base, name)
            case ast.Call(
                ast.Name("__import__") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(name)), *_],
            ):
                yield from self.imported(name)
            case ast.Call(ast.Name("super")):  # super(C, self) does not stand for C
                pass
            case ast.Lambda() if node in scope.inner:
                yield scope.inner[node]
            # A function may be kept in a table, or be wrapped by a call.
            case ast.List(parts) | ast.Tuple(parts) | ast.Dict(values=parts) | ast.Call(args=parts):
                yield from (meaning for part in parts for meaning in self.of(part, scope))

    def of_name(self, name: str, scope: Scope) -> list[Meaning]:
        """Returns all that the name may stand for in that scope, by any of its bindings."""
        home = scope.home_of(name)
        if (home, name) not in self._known:
            self._known[home, name] = []  # Without this, `sorted = sorted` would never resolve.
            bindings = home.bindings.get(name, ())
            found = [one for binding in bindings for one in self._resolve_binding(binding, home)]
            self._known[home, name] = (
                found[:_MAX_MEANINGS] if name in home.bindings else self._unbound(name, home)
            )
        return self._known[home, name]

    def _resolve_binding(self, binding: Scope | str | ast.AST | None, home: Scope) -> list[Meaning]:
        if isinstance(binding, Scope):
            return [binding]
        return self.imported(binding) if isinstance(binding, str) else self.of(binding, home)

    def _unbound(self, name: str, module: Scope) -> list[Meaning]:
        """Returns what a name that the module never assigns may be: a star import or a built-in."""
        starred = [one for star in module.bindings.get("*", ()) for one in self.imported(str(star))]
        own = [one for one in starred if isinstance(one, Scope) and name in one.bindings]
        if not own and hasattr(builtins, name):
            return [f"builtins.{name}"]
        return [found for one in own or starred for found in self.member(one, name)]

    def imported(self, name: str) -> list[Meaning]:
        """Returns what an import of this dotted name gives, be it the program's own or not."""
        module, _, last = name.rpartition(".")
        if name in self.modules:
            return [self.modules[name]]
        return self.member(self.modules[module], last) if module in self.modules else [name]

    def member(self, base: Meaning, name: str) -> list[Meaning]:
        """Returns what `base.name` may be, for a module or for a class with its bases."""
        if isinstance(base, str):
            return self.imported(f"{base}.{name}"[-200:])
        if base.outer is None:
            return self.of_name(name, base) if name in base.bindings else []
        for kind in self._extend_with_ancestors([base] if base.is_class else []):
            if name in kind.bindings:
                return self.of_name(name, kind)
        return []

    def _extend_with_ancestors(self, classes: list[Scope]) -> list[Scope]:
        for kind in classes:
            classes += [base for base in self._direct_bases(kind) if base not in classes]
        return classes

    def _direct_bases(self, kind: Scope) -> list[Scope]:
        bases = getattr(kind.node, "bases", ())
        return _only_classes(one for base in bases for one in self.of(base, kind.outer or kind))

    def is_assigned(self, name: str) -> bool:
        return name in self._assigned

    def methods_for(self, node: ast.Attribute, scope: Scope) -> tuple[list[Scope], bool]:
        """Returns the program's methods that an attribute may be, and whether it may be another."""
        name = setter_of(node.attr) if isinstance(node.ctx, ast.Store) else node.attr
        if not self._methods.get(name):
            return [], True
        classes = self._classes_of(node.value, scope)
        if classes is None:
            return self._methods[name], name in _BUILT_IN_METHODS
        found = (one for kind in classes for one in self.member(kind, name))
        methods = list(dict.fromkeys(one for one in found if isinstance(one, Scope)))
        return methods, not methods

    def _classes_of(self, value: ast.expr, scope: Scope) -> list[Scope] | None:
        """Returns the program's classes that a value may have.

        The list is empty for a value of a built-in class. None means that the code does not tell.
        """
        match value:
            case ast.Call(ast.Name("super")):
                return self._direct_bases(scope.owner) if scope.owner else []
            case ast.Name("self" | "cls" as name) if owner := scope.home_of(name).owner:
                return [owner]
        sources = self._assigned.get(_last_name(value), [(value, scope)])[:_MAX_MEANINGS]
        calls = [(made.func, at) for made, at in sources if isinstance(made, ast.Call)]
        classes = _only_classes(one for called, at in calls for one in self.of(called, at))
        return classes if classes or any(_is_built_in(made) for made, _ in sources) else None


def _only_classes(meanings: Iterable[Meaning]) -> list[Scope]:
    return [one for one in meanings if isinstance(one, Scope) and one.is_class]


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "id", getattr(node, "attr", None)) or id(node))


def _is_built_in(value: ast.expr) -> bool:
    match value:
        case ast.Constant(str()) | ast.Call(
            ast.Name("list" | "dict" | "set" | "str" | "sorted" | "input")
        ):
            return True
    return isinstance(value, _BUILT_IN_VALUES)
