"""Finds the code that a rule is about: the whole program, or one function, class or method."""

import ast
import builtins
from dataclasses import dataclass, replace
from itertools import chain

from ...results import Status
from ...sandbox import scopes
from ...sandbox.names import plain
from ...sandbox.replies import Contents, Crash, Definition, Position
from ...sandbox.scopes import Scope, module_scope
from ...sandbox.stubs import UNREADABLE, is_stub
from ..answers.key import AnswerKey
from ..running import crashes
from ..running.failure import Failure
from ..running.lookup import own_name
from ..running.session import Session
from .meanings import Meanings
from .survey import Survey


@dataclass(frozen=True)
class Subject:
    """Holds the code that a rule is about. `path` is like Account.withdraw, or "" for all."""

    session: Session
    key: AnswerKey
    path: str
    meanings: Meanings
    scopes: list[Scope]  # what the path stands for; the first is its definition

    def survey(self) -> Survey:
        """Returns what this code uses, with its methods and the helpers that it reaches."""
        roots = [one for scope in self.scopes for one in _scope_and_methods(scope)]
        if not self.path:
            roots = [one for top in self.meanings.modules.values() for one in top.all_within()]
        return Survey(self.meanings, roots, self._asked_name)

    def _asked_name(self, own: Scope) -> str:
        """Returns the solution's name for one of the student's functions, or "" if it has none.

        A function that the student added, such as their own `max`, is not the one that a rule
        names.
        """
        if own.owner:
            return own.name if f"{own.owner.name}.{own.name}" in self.key.methods else ""
        asked = (*self.key.functions, *self.key.classes)
        names = (name for name in asked if plain(name) == plain(own.name))
        return next((name for name in names if not hasattr(builtins, name)), "")

    def documented(self) -> list[Scope]:
        """Returns the scopes of the subject that have a docstring. Its helpers do not count."""
        own = self.scopes[:1] if self.path else self.scopes[0].all_within()
        kinds = ast.Module | scopes.Definition
        return [one for one in own if isinstance(one.node, kinds) and ast.get_docstring(one.node)]


def find_subject(session: Session, key: AnswerKey, path: str) -> Subject:
    """Finds code by a path such as Account.withdraw, or "" for all. Absent code fails."""
    meanings = Meanings(_modules(session))
    main = meanings.modules[_module_name(session.program.main)]
    if not path:
        for module in meanings.modules.values():
            if error := session.parsed()[module.file].error:
                raise crashes.crashed(error, session.program)
        return Subject(session, key, path, meanings, [main])
    name, *members = path.split(".")
    found = _top_level(session, key, meanings, name)
    for member in members:
        found = [
            one for kind in found for one in meanings.member(kind, member) if isinstance(one, Scope)
        ]
    if not found:
        raise Failure(f"Your file has no code of its own for {path}.", Status.MISSING, final=True)
    subject = Subject(session, key, path, meanings, found)
    _require_readable(subject)
    return subject


def _top_level(session: Session, key: AnswerKey, meanings: Meanings, name: str) -> list[Scope]:
    """Finds a top-level definition as loading would: in the main file first, in any spelling."""
    homes = {
        own: module for module in reversed(meanings.modules.values()) for own in module.bindings
    }
    parsed = [session.parsed()[module.file] for module in meanings.modules.values()]
    broken = {own: crash for file in parsed for own, crash in file.broken.items()}
    functions = {
        own: Definition((), _is_empty(homes[own], own)) for own in homes if own not in broken
    }
    errors = tuple(replace(crash, leaves_undefined=(own,)) for own, crash in broken.items())
    contents = Contents(functions, (), errors, (), {}, False)
    own = own_name(name, key.noun_for(name), contents, session.program, key.functions)
    return [one for one in meanings.of_name(own, homes[own]) if isinstance(one, Scope)]


def _is_empty(module: Scope, name: str) -> bool:
    return any(isinstance(one, Scope) and is_stub(one.node) for one in module.bindings[name])


def _modules(session: Session) -> dict[str, Scope]:
    """Returns the main file and the student's modules that it imports, directly or not."""
    program, parsed = session.program, session.parsed()
    files = {_module_name(file): file for file in parsed if file not in program.given}
    modules: dict[str, Scope] = {}
    pending = [_module_name(program.main)]
    for name in pending:
        if name in files and name not in modules:
            if (tree := parsed[files[name]].tree) is None:
                raise too_large()
            modules[name] = module_scope(files[name], tree)
            for scope in modules[name].all_within():
                for binding in chain.from_iterable(scope.bindings.values()):
                    if isinstance(binding, str):
                        pending += [binding, binding.rpartition(".")[0]]
    return modules


def too_large() -> Failure:
    message = "Your code is too long or too deeply nested for its rules to be checked."
    return Failure(message, doubtful=True, doubt="its code is past the limits", final=True)


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _scope_and_methods(scope: Scope) -> list[Scope]:
    return [scope, *scope.inner.values()] if scope.is_class else [scope]


def _require_readable(subject: Subject) -> None:
    """Raises the syntax error of any method of the subject that does not parse."""
    for scope in (one for own in subject.scopes for one in _scope_and_methods(own)):
        match getattr(scope.node, "body", None):
            case [ast.Raise(ast.Call(ast.Name(name), [message, _, line]))] if name == UNREADABLE:
                place = Position(scope.file, ast.literal_eval(line))
                error = Crash("SyntaxError", ast.literal_eval(message), place, syntax=True)
                raise crashes.crashed(error, subject.session.program)
