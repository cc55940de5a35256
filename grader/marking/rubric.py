"""`@check` and `@mistake`, and loading the files that use them."""

import builtins
import inspect
import linecache
import math
import random
import sys
import traceback
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..course.assignment import Assignment
from ..errors import GraderError

F = TypeVar("F", bound=Callable[..., Any])

_ARGUMENTS = ("student", "solution")


@dataclass(frozen=True)
class Check:
    id: str
    goal: str
    points: Decimal
    hidden: bool
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    chance: random.Random  # behind the assignment's own `import random`

    def run(self, **available: object) -> None:
        self.chance.seed(self.id)
        self.function(**{name: available[name] for name in self.arguments})


@dataclass(frozen=True)
class Mistake:
    id: str
    target: str
    hint: str
    where: str


class Rubric:
    """The checks and known mistakes of one assignment. Its files may import one another."""

    def __init__(self, assignment: Assignment, constants: Mapping[str, Any]) -> None:
        self.checks: dict[str, Check] = {}
        self.mistakes: dict[str, Mistake] = {}
        self._assignment = assignment
        self._constants = constants
        self._modules: dict[str, ModuleType] = {}
        self.chance = random.Random(0)
        self._random = _random_module(self.chance)
        token = _loading.set(self)
        try:
            for name in ("checks", "hidden", "mistakes"):
                if name in assignment.modules:
                    self._module(name)
        except Exception as error:
            raise GraderError(f"{self.locate(error)}: {_describe(error)}") from None
        finally:
            _loading.reset(token)
        if not self.checks and not assignment.suite:
            raise GraderError(f"{assignment.folder / 'checks.py'} has no function with @check.")

    def locate(self, error: BaseException) -> str:
        """The file and line of the assignment's own code at which `error` arose."""
        places = [
            (line.filename, line.lineno) for line in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        own = [place for place in places if Path(place[0]).parent == self._assignment.folder]
        return "{}, line {}".format(*own[-1]) if own else str(self._assignment.folder)

    def _module(self, name: str) -> ModuleType:
        if name not in self._modules:
            # Not under its own name: every assignment has a module called checks.
            module = ModuleType(f"assignment {self._assignment.name} {name}")
            module.__file__ = str(self._assignment.folder / f"{name}.py")
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            if name == "mistakes":  # a wrong version may have one as a parameter's default
                vars(module).update(self._constants)
            self._modules[name] = sys.modules[module.__name__] = module
            source, file = self._assignment.modules[name], module.__file__
            # A failed assert quotes its line, also on a machine that lacks the file.
            linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
            exec(compile(source, file, "exec"), vars(module))
        return self._modules[name]

    def _import(self, name: str, *args: Any, **options: Any) -> ModuleType:
        if name in self._assignment.modules:
            return self._module(name)
        if name == "random":
            return self._random
        return __import__(name, *args, **options)


def _random_module(chance: random.Random) -> ModuleType:
    """Cases that a check draws at random must be the same for every student, and in the kit."""
    module = ModuleType("random")
    vars(module).update({n: getattr(chance, n, getattr(random, n)) for n in random.__all__})
    return module


_loading: ContextVar[Rubric | None] = ContextVar("loading", default=None)


class AuthorError(Exception):
    """A check or mistake is declared wrongly."""


def _describe(error: Exception) -> str:
    if isinstance(error, AuthorError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def check(points: float | None = None) -> Callable[[F], F]:
    """Declare a check. Its name is its id, and its docstring the goal that students read."""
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
        if rubric := _loading.get():
            if name in rubric.checks:
                raise AuthorError(f"there is already a check named {name}.")
            goal = " ".join((function.__doc__ or "").split())
            hidden = function.__module__.endswith(" hidden")
            worth = Decimal(str(points))
            rubric.checks[name] = Check(
                name, goal, worth, hidden, function, arguments, rubric.chance
            )
        return function

    return declare


def mistake(function: str, *, hint: str) -> Callable[[F], F]:
    """Declare a known wrong version of the solution's `function`. Its name is its id."""

    def declare(wrong: F) -> F:
        name, code = wrong.__name__, wrong.__code__
        if rubric := _loading.get():
            if name in rubric.mistakes:
                raise AuthorError(f"there is already a mistake named {name}.")
            where = f"{code.co_filename}, line {code.co_firstlineno}"
            rubric.mistakes[name] = Mistake(name, function, hint, where)
        return wrong

    return declare
