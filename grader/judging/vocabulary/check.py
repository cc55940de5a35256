"""`@check` and `@mistake` declare an assignment's checks and its known mistakes."""

import inspect
import math
import random
import sys
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from ...errors import AuthorError

F = TypeVar("F", bound=Callable[..., Any])

_ARGUMENTS = ("student", "solution")


@dataclass(frozen=True)
class Check:
    """Holds a function that was declared with `@check`, with its points and its goal."""

    id: str
    goal: str
    points: Decimal
    hidden: bool
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    chance: random.Random  # The assignment's own `import random` draws from this.
    needs: tuple[str, ...] = ()  # the checks that must pass for it to earn anything

    def run(self, **available: object) -> None:
        self.chance.seed(self.id)
        chance_in_use.set(self.chance)
        self.function(**{name: available[name] for name in self.arguments})


@dataclass(frozen=True)
class Mistake:
    """Describes a known mistake: a wrong version of `target`, or a `change` to the solution."""

    id: str
    target: str
    hint: str
    where: str
    change: tuple[str, str] | None = None


class Declarations:
    """Collects the checks and mistakes that an assignment's files declare while they load."""

    def __init__(self) -> None:
        self.checks: dict[str, Check] = {}
        self.mistakes: dict[str, Mistake] = {}
        self.chance = random.Random(0)
        self.in_hidden = False  # This is true while hidden.py, or a module it imports, loads.


chance_in_use: ContextVar[random.Random] = ContextVar("chance")
being_loaded: ContextVar[Declarations | None] = ContextVar("loading", default=None)


def check(
    points: float | None = None, needs: Iterable[Callable[..., Any]] = ()
) -> Callable[[F], F]:
    """Declares a check. The function's name is its id, and the docstring is shown to students."""
    if isinstance(points, bool) or not isinstance(points, (int, float)):
        raise AuthorError("a check needs its points, as in @check(points=5).")
    if points < 0 or not math.isfinite(points):
        raise AuthorError(f"a check cannot be worth {points} points.")

    def declare(function: F) -> F:
        name = function.__name__
        arguments = tuple(inspect.signature(function).parameters)
        for parameter in arguments:
            if parameter not in _ARGUMENTS:
                raise AuthorError(f"{name} may ask for student and solution, not for {parameter}.")
        if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
            raise AuthorError(f"{name} must be a plain function, or its body would never run.")
        if rubric := being_loaded.get():
            if name in rubric.checks:
                raise AuthorError(f"there is already a check named {name}.")
            goal = " ".join((function.__doc__ or "").split())
            hidden = rubric.in_hidden or function.__module__.endswith(" hidden")
            worth = Decimal(str(points))
            needed = _needed(needs, hidden, rubric)
            rubric.checks[name] = Check(
                name, goal, worth, hidden, function, arguments, rubric.chance, needed
            )
        return function

    return declare


def _needed(needs: Iterable[object], hidden: bool, rubric: Declarations) -> tuple[str, ...]:
    declared = {id(check.function): check for check in rubric.checks.values()}
    given = list(needs) if isinstance(needs, Iterable) else [None]
    if not all(id(function) in declared for function in given):
        raise AuthorError("needs= takes a list of earlier checks, as in needs=[uses_recursion].")
    needed = [declared[id(function)] for function in given]
    for other in needed:
        if other.hidden and not hidden:
            raise AuthorError(f"a public check cannot need {other.id}, which is hidden.")
    return tuple(dict.fromkeys(other.id for other in needed))


def mistake(function: str, *, hint: str) -> Callable[[F], F]:
    """Declares a wrong version of the solution's `function`. The decorated name is its id."""

    def declare(wrong: F) -> F:
        code = wrong.__code__
        _declare(
            Mistake(
                wrong.__name__, function, hint, f"{code.co_filename}, line {code.co_firstlineno}"
            )
        )
        return wrong

    return declare


def mistake_in_program(name: str, *, hint: str, change: tuple[str, str]) -> None:
    """Declares a wrong version of the whole solution, made by replacing a piece of its text."""
    if isinstance(change, str) or [type(text) for text in change] != [str, str]:
        raise AuthorError('change= takes the old text and the new, as in change=("<=", "<").')
    caller = sys._getframe(1)
    where = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
    _declare(Mistake(name, "", hint, where, (change[0], change[1])))


def _declare(mistake: Mistake) -> None:
    if rubric := being_loaded.get():
        if mistake.id in rubric.mistakes:
            raise AuthorError(f"there is already a mistake named {mistake.id}.")
        rubric.mistakes[mistake.id] = mistake
