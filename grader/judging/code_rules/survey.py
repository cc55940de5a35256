"""Finds all that a piece of code uses, in itself and in the helpers that it can reach."""

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ...sandbox.scopes import Import, Scope
from .meanings import Meaning, Meanings
from .own_text import RUNNERS, TextFlow

_CONSTRUCTS: dict[tuple[type, ...], tuple[str, ...]] = {
    (ast.For, ast.AsyncFor): ("for", "loop"),
    (ast.While,): ("while", "loop"),
    (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp): ("loop",),
    (ast.ClassDef,): ("class",),
    (ast.Try, ast.TryStar): ("try",),
    (ast.With, ast.AsyncWith): ("with",),
    (ast.Global,): ("global",),
}
WORDS = ("loop", "for", "while", "recursion", "class", "try", "with", "global", "docstring")
_ONLY_NAME_A_CLASS = ("isinstance", "issubclass", "super")


@dataclass(frozen=True)
class Use:
    """Marks one place that uses something. `sure` is false if it may never be reached."""

    scope: Scope
    node: ast.AST
    sure: bool = True


@dataclass(frozen=True, eq=False)
class _Call:
    """Describes a call, which leads to one of `choices` or, if `may_be_other`, to none of them."""

    scope: Scope
    node: ast.AST
    choices: list[Scope]
    may_be_other: bool = False


class Survey:
    """Collects all that the `roots`, and the helpers that they reach, use.

    A call of one of the student's functions counts as a use of the name that `asked_name` gives it.
    """

    def __init__(
        self, meanings: Meanings, roots: list[Scope], asked_name: Callable[[Scope], str]
    ) -> None:
        self.imports: dict[str, list[Use]] = defaultdict(list)
        self._meanings = meanings
        self._roots = roots
        self._asked_name = asked_name
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._calls: dict[Scope, list[_Call]] = {}
        pending = list(roots)
        while pending:
            if (scope := pending.pop()) not in self._calls:
                self._calls[scope] = list(self._read(scope))
                pending += (choice for call in self._calls[scope] for choice in call.choices)
        self._sure = self._surely_reached()

    def uses_of(self, entry: str) -> list[Use]:
        """Returns the uses of a construct or a name: the sure ones first, and then by line."""
        if entry == "recursion":
            uses = self._recursion(sure=True) or self._recursion(sure=False)
        else:
            uses = [Use(use.scope, use.node, use.scope in self._sure) for use in self._uses[entry]]
        return sorted(uses, key=lambda use: (not use.sure, getattr(use.node, "lineno", 0)))

    def runs_own_text(self) -> list[Use]:
        """Returns the places that may run code which stands in a text, where no rule sees it."""
        uses = [use for name in RUNNERS for use in self._uses[name]]
        flow = TextFlow(self._meanings.modules.values() if uses else ())
        calls: dict[ast.AST, ast.Call] = {
            node.func: node
            for use in uses
            for node, _ in use.scope.code
            if isinstance(node, ast.Call)
        }
        return [use for use in uses if use.node not in calls or flow.may_be_own(calls[use.node])]

    def _read(self, scope: Scope) -> Iterator[_Call]:
        """Notes all that one scope uses, and yields its calls to the program's own functions."""
        if scope.is_class:
            self._record_uses(["class"], scope, scope.node)
            for name in ("__init__", "__post_init__"):
                yield from self._follow(self._meanings.member(scope, name), scope, scope.node)
        ignored: set[ast.AST] = set()
        for node, parent in scope.code:
            for kinds, words in _CONSTRUCTS.items():
                if isinstance(node, kinds):
                    self._record_uses(words, scope, node)
            if parent in ignored or _only_names(node, parent):
                ignored.add(node)
            elif isinstance(node, Import):
                self._note_import(node, scope)
            elif isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Lambda):
                yield from self._read_reference(node, parent, scope)

    def _read_reference(self, node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[_Call]:
        """Notes what a name, attribute or dynamic import uses, and yields own calls."""
        is_called = isinstance(parent, ast.Call) and parent.func is node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.Call):
            match node:
                case ast.Call(ast.Name("getattr"), [_, ast.Constant(str(name)), *_]):
                    self._record_uses([f".{name}"], scope, node)
                case ast.Call(ast.Name("__import__") | ast.Attribute(attr="import_module")):
                    pass
                case _:
                    return
        meanings = self._meanings.of(node, scope) if is_read else []
        if isinstance(node, ast.Name) and is_called and self._is_built_in(node.id, scope):
            meanings = meanings or [f"builtins.{node.id}"]
        if isinstance(parent, ast.Attribute):  # as in Account.count, which makes no account
            meanings = [one for one in meanings if isinstance(one, str) or one.outer is None]
        yield from self._follow(meanings, scope, node)
        if isinstance(node, ast.Attribute) and not any(isinstance(one, Scope) for one in meanings):
            yield from self._read_attribute(node, is_called, scope)

    def _is_built_in(self, name: str, scope: Scope) -> bool:
        """Returns whether a call may mean the built-in, as it does in `max = max(a, b)`."""
        bindings = scope.home_of(name).bindings.get(name, ())
        return hasattr(builtins, name) and not any(isinstance(one, ast.arg) for one in bindings)

    def _read_attribute(
        self, node: ast.Attribute, is_called: bool, scope: Scope
    ) -> Iterator[_Call]:
        """Notes a use of `.name`, and yields calls to own methods that it may stand for."""
        methods, may_be_other = self._meanings.methods_for(node, scope)
        is_data = not is_called and self._meanings.is_assigned(node.attr)
        if is_data or isinstance(node.ctx, ast.Store):
            methods = [one for one in methods if one.has_decorator("property", "setter")]
        elif may_be_other or any(map(self._asked_name, methods)):
            self._record_uses([f".{node.attr}"], scope, node)
        if methods:
            yield _Call(scope, node, methods, may_be_other)

    def _follow(self, meanings: Iterable[Meaning], scope: Scope, node: ast.AST) -> Iterator[_Call]:
        """Notes each meaning of a name as a use, and yields a call for each that is a function."""
        for meaning in meanings:
            if isinstance(meaning, str):
                self._record_uses(_entries_for(meaning), scope, node)
            elif meaning.outer is None:
                self._record_uses([meaning.file.removesuffix(".py")], scope, node)
            else:
                if (name := self._asked_name(meaning)) and self._roots != [meaning]:
                    self._record_uses([f".{name}" if meaning.owner else name], scope, node)
                yield _Call(scope, node, [meaning])

    def _note_import(self, node: Import, scope: Scope) -> None:
        names = [alias.name for alias in node.names]
        for name in [node.module or ""] if isinstance(node, ast.ImportFrom) else names:
            for module in _modules_in(name):
                self.imports[module].append(Use(scope, node))

    def _record_uses(self, entries: Iterable[str], scope: Scope, node: ast.AST) -> None:
        for entry in entries:
            self._uses[entry].append(Use(scope, node))

    def _surely_reached(self) -> set[Scope]:
        """Returns the scopes that the roots reach through calls that have only one meaning."""
        reached, pending = set(), list(self._roots)
        while pending:
            if (scope := pending.pop()) not in reached:
                reached.add(scope)
                sure = (c for c in self._calls[scope] if len(c.choices) == 1 and not c.may_be_other)
                pending += (call.choices[0] for call in sure)
        return reached

    def _recursion(self, sure: bool) -> list[Use]:
        """Finds a recursive call, by striking out every function whose calls all come to an end."""
        calls = [call for own in self._calls.values() for call in own]
        if sure:  # A call is not surely recursive if any of its meanings comes to an end.
            calls = [call for call in calls if not call.may_be_other]
        else:
            calls = [_Call(c.scope, c.node, [one]) for c in calls for one in c.choices]
        open_calls, count = dict.fromkeys(calls), Counter(call.scope for call in calls)
        leading_to = defaultdict(list)
        for call in calls:
            for choice in call.choices:
                leading_to[choice].append(call)
        ended = [scope for scope in self._calls if not count[scope]]
        for scope in ended:
            for call in leading_to[scope]:
                if open_calls.pop(call, True) is None:
                    count[call.scope] -= 1
                    if not count[call.scope]:
                        ended.append(call.scope)
        onward = {call.scope: call for call in reversed(open_calls)}
        seen = set()
        for call in (onward[root] for root in self._roots if root in onward):
            while call not in seen:  # The first call that comes up twice is a part of the cycle.
                seen.add(call)
                call = onward[call.choices[0]]
            return [Use(call.scope, call.node, sure)]
        return []


def _only_names(node: ast.AST, parent: ast.AST) -> bool:
    """Returns whether a class is only named, as in `isinstance(x, str)` or `type(x) == str`."""
    match parent:
        case ast.Call(ast.Name(name), args) if name in _ONLY_NAME_A_CLASS:
            return node in (args if name == "super" else args[1:])
        case ast.Compare(ast.Call(ast.Name("type")), comparators=others):
            return node in others
    return False


def _modules_in(name: str) -> list[str]:
    """Lists a module and the packages that hold it: a.b gives a and a.b."""
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def _entries_for(name: str) -> list[str]:
    """Lists what a name counts as a use of: math.sqrt counts as math, math.sqrt and sqrt."""
    return list({*_modules_in(name.removeprefix("builtins.")), name.rpartition(".")[2]} - {*WORDS})
