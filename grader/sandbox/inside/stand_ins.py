"""Puts the solution's recorded answers in the place of a helper that is known to be wrong."""

import ast
import builtins
from collections import Counter
from typing import Any

from .. import nested, wire
from ..names import bound, parameters_of, plain
from ..wire import Message
from .draws import Draws

_HOOK = "__stand_in__"


class StandIns:
    """Replays answers. `recorded` has each function's replays, and which of them fit each call."""

    def __init__(self, recorded: Message, draws: Draws) -> None:
        self.used: set[str] = set()
        self.called: set[str] = set()  # since the program was loaded
        self._draws = draws
        self._names = {plain(name): name for name in recorded}
        self._tables = recorded
        self._turns: Counter[tuple[str, str]] = Counter()

    def install(self) -> None:
        """Adds the stand-ins as built-ins, so that they also answer for a missing helper."""
        vars(builtins)[_HOOK] = self._make_stand_in
        for name in self._names.values():
            vars(builtins).setdefault(name, self._make_stand_in(name, None))

    def rewrite(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Swaps each helper right after its definition, before a list can capture it."""
        if not self._names:
            return statements
        rewritten = []
        for statement in statements:
            rewritten.append(statement)
            if isinstance(statement, (ast.If, ast.Try, ast.While, ast.With)):
                statement.body = self.rewrite(statement.body)
            own = _function_name(statement)
            if name := self._names.get(plain(own)):
                [swap] = ast.parse(f"{own} = {_HOOK}({name!r}, {own})").body
                rewritten.append(ast.increment_lineno(swap, statement.lineno - 1))
        return rewritten

    def _make_stand_in(self, name: str, original: Any) -> Any:
        """Returns a function that replays recorded calls, and leaves others to the original."""
        if original is not None and not callable(original):
            return original

        def stand_in(*args: Any, **named: Any) -> Any:
            table = self._tables[name]
            # A student may have renamed the parameters, and then calls them by those names.
            fits = named.keys() <= set(table["parameters"])
            given, key = bound(
                table["parameters"] if fits else parameters_of(original), args, named
            )
            if numbers := table["calls"].get(key):
                self.used.add(name)
                self.called.add(name)
                number = numbers[self._turns[name, key] % len(numbers)]
                self._turns[name, key] += 1
                return self._replay_outcome(table["replays"][number], given, original)
            if original is None:
                raise NameError(f"name {name!r} is not defined", name=name)
            return original(*args, **named)

        stand_in.__name__ = getattr(original, "__name__", name)
        return stand_in

    def _replay_outcome(self, outcome: Message, given: list[Any], original: Any) -> Any:
        """Prints, changes arguments, and returns or raises as the solution's function did."""
        self._draws.draws += outcome["draws"]
        print(outcome["screen"], end="")
        for argument, after in zip(given, wire.decode(outcome["changed"]), strict=False):
            nested.overwrite(argument, after)
        names = vars(builtins) | getattr(original, "__globals__", {})
        for kind in outcome["raised"]:
            if kind in names:
                raise names[kind](outcome["error"])
        return wire.decode(outcome["value"])


def _function_name(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() | ast.Name()):
            return name
    return ""
