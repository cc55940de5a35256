"""`@check` and `@mistake` declare an assignment's checks and its known mistakes."""

import inspect
import math
import random
import re
import sys
from collections.abc import Callable, Container, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, TypeVar

from ...errors import AuthorError
from ...results import CheckResult, Status
from ...text import listed

F = TypeVar("F", bound=Callable[..., Any])

_ARGUMENTS = ("student", "solution")
_ID = re.compile(r"\w[\w.-]{0,99}")  # An id heads a column, and is typed in commands.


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
    file: str = ""  # the file of a lab that it is about
    partial: bool = False
    bonus: bool = False
    helper: bool = False  # The handout may not ask for the function or class that it is about.
    guess: bool = False  # The handout may not allow its inputs.

    @property
    def as_passed(self) -> CheckResult:
        declared = self.id, self.goal, Status.PASSED, self.points, self.hidden
        return CheckResult(*declared, file=self.file, bonus=self.bonus)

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
    file: str = ""  # the file of a lab that it is made in


class Declarations:
    """Collects the checks and mistakes that an assignment's files declare while they load."""

    def __init__(self, files: Sequence[str], is_lab: bool, modules: Container[str] = ()) -> None:
        self.modules = modules  # the solution's files that students do not hand in
        self._files, self._is_lab = files, is_lab
        self.checks: dict[str, Check] = {}
        self.mistakes: dict[str, Mistake] = {}
        self.chance = random.Random(0)
        self.in_hidden = False  # This is true while hidden.py, or a module it imports, loads.

    def file_named(self, file: str | None) -> str:
        """Returns the file of a lab that `file=` means. Outside a lab, it returns no name."""
        name = self._files[0] if file is None else re.sub(r"\.ipynb$", ".py", str(file))
        if name not in self._files:
            choices = listed(self._files, "or")
            more = "" if self._is_lab else " For several, list them as `files` in assignment.toml."
            raise AuthorError(f"file= can be {choices}, and not {file!r}.{more}")
        return name if self._is_lab else ""


chance_in_use: ContextVar[random.Random] = ContextVar("chance")
being_loaded: ContextVar[Declarations | None] = ContextVar("loading", default=None)


def check(
    points: float | None = None,
    needs: Iterable[Callable[..., Any]] = (),
    *,
    file: str | None = None,
    partial: bool = False,
    bonus: bool = False,
    helper: bool = False,
    guess: bool = False,
    name: str | None = None,
) -> Callable[[F], F]:
    """Declares a check. Its id is `name` or the function's, and students see the docstring."""
    if isinstance(points, bool) or not isinstance(points, (int, float)):
        raise AuthorError("a check needs its points, as in @check(points=5).")
    if points < 0 or not math.isfinite(points):
        raise AuthorError(f"a check cannot be worth {points} points.")
    if not all(isinstance(flag, bool) for flag in (partial, bonus, helper, guess)):
        raise AuthorError("partial=, bonus=, helper= and guess= are True or False.")
    if name is not None and not (isinstance(name, str) and _ID.fullmatch(name)):
        raise AuthorError(f"name= takes up to 100 letters, digits, _, - and dots, not {name!r}.")

    def declare(function: F) -> F:
        id = name or function.__name__
        arguments = _arguments_of(function, id)
        if rubric := being_loaded.get():
            if id in rubric.checks:
                advice = "" if name else " In a loop, give each its own with name=."
                raise AuthorError(f"there is already a check named {id}.{advice}")
            goal = " ".join((function.__doc__ or "").split())
            hidden = rubric.in_hidden or function.__module__.endswith(" hidden")
            rubric.checks[id] = Check(
                *(id, goal, Decimal(str(points)), hidden, function, arguments, rubric.chance),
                needs=_needed(needs, hidden, rubric),
                file=rubric.file_named(file),
                partial=partial,
                bonus=bonus,
                helper=helper,
                guess=guess,
            )
        return function

    return declare


def _arguments_of(function: Callable[..., Any], id: str) -> tuple[str, ...]:
    """Returns which of `student` and `solution` a check asks for. Any other needs a default."""
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if name not in _ARGUMENTS and parameter.default is parameter.empty:
            raise AuthorError(f"{id} may ask for student and solution, not for {name}.")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise AuthorError(f"{id} must be a plain function, or its body would never run.")
    return tuple(name for name in parameters if name in _ARGUMENTS)


def _needed(needs: Iterable[object], hidden: bool, rubric: Declarations) -> tuple[str, ...]:
    """Checks the value of `needs=`, and returns the ids of those checks."""
    declared = {id(check.function) for check in rubric.checks.values()}
    given = list(needs) if isinstance(needs, Iterable) else [None]
    if not all(id(function) in declared for function in given):
        raise AuthorError("needs= takes a list of earlier checks, as in needs=[uses_recursion].")
    needed = [
        one for function in given for one in rubric.checks.values() if one.function is function
    ]
    for other in needed:
        if other.hidden and not hidden:
            raise AuthorError(f"a public check cannot need {other.id}, which is hidden.")
    return tuple(dict.fromkeys(other.id for other in needed))


def mistake(function: str, *, hint: str, file: str | None = None) -> Callable[[F], F]:
    """Declares a wrong version of the solution's `function`. The decorated name is its id."""

    def declare(wrong: F) -> F:
        code = wrong.__code__
        where = f"{code.co_filename}, line {code.co_firstlineno}"
        _register_mistake(Mistake(wrong.__name__, function, hint, where), file)
        return wrong

    return declare


def mistake_in_program(
    name: str, *, hint: str, change: tuple[str, str], file: str | None = None
) -> None:
    """Declares a wrong version of the whole solution, made by replacing a piece of its text."""
    if isinstance(change, str) or [type(text) for text in change] != [str, str]:
        raise AuthorError('change= takes the old text and the new, as in change=("<=", "<").')
    caller = sys._getframe(1)
    where = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
    _register_mistake(Mistake(name, "", hint, where, (change[0], change[1])), file)


def _register_mistake(mistake: Mistake, file: str | None) -> None:
    if rubric := being_loaded.get():
        if mistake.id in rubric.mistakes:
            raise AuthorError(f"there is already a mistake named {mistake.id}.")
        own = file if file and file in rubric.modules else rubric.file_named(file)
        rubric.mistakes[mistake.id] = replace(mistake, file=own)
