"""Loads an assignment's checks and known mistakes."""

import builtins
import datetime
import linecache
import random
import sys
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from ..course.assignment import Assignment
from ..errors import AuthorError, GraderError
from ..judging.objects.handle import length
from ..judging.vocabulary.check import Declarations, being_loaded, check


def handed_in() -> None:  # A row without any check would mean that no program came.
    """Hand in a program, which is marked by hand."""


class LoadedChecks(Declarations):
    """Holds the checks and known mistakes of one assignment, whose files may import one another."""

    def __init__(self, assignment: Assignment, constants: Mapping[str, Any]) -> None:
        modules = assignment.solution.files.keys() - assignment.program_names
        super().__init__(assignment.program_names, bool(assignment.files), modules)
        self._assignment = assignment
        self._constants = constants
        self._modules: dict[str, ModuleType] = {}
        self._steady = {
            "random": _random_module(self.chance),
            "datetime": _datetime_module(assignment.today),
        }
        token = being_loaded.set(self)
        try:
            for name in ("checks", "hidden", "mistakes"):
                if name in assignment.modules:
                    self._load_module_once(name)
            if assignment.by_hand and not (self.checks or assignment.suites):
                check(points=0)(handed_in)
        except Exception as error:
            raise GraderError(f"{self.locate(error)}: {_describe_error(error)}") from None
        finally:
            being_loaded.reset(token)
        if not (self.checks or assignment.suites):
            raise GraderError(f"{assignment.folder / 'checks.py'} has no function with @check.")

    def locate(self, error: BaseException) -> str:
        """Names the file and line of the assignment's own code at which `error` arose."""
        places = [
            (line.filename, line.lineno) for line in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        own = [place for place in places if Path(place[0]).parent == self._assignment.folder]
        return "{}, line {}".format(*own[-1]) if own else str(self._assignment.folder)

    def _load_module_once(self, name: str) -> ModuleType:
        if name not in self._modules:
            # The name includes the assignment, since every one has a module called checks.
            module = ModuleType(f"assignment {self._assignment.name} {name}")
            module.__file__ = str(self._assignment.folder / f"{name}.py")
            vars(module)["__builtins__"] = vars(builtins) | {
                "__import__": self._import_for_checks,
                "len": length,
            }
            if name == "mistakes":  # a mistake may use a constant as a parameter's default
                vars(module).update(self._constants)
            self._modules[name] = sys.modules[module.__name__] = module
            source, file = self._assignment.modules[name], module.__file__
            # A failed assert quotes its line, also on a machine that lacks the file.
            linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
            outside, self.in_hidden = self.in_hidden, self.in_hidden or name == "hidden"
            exec(compile(source, file, "exec"), vars(module))
            self.in_hidden = outside
        return self._modules[name]

    def _import_for_checks(self, name: str, *args: Any, **options: Any) -> ModuleType:
        if name in self._assignment.modules:
            return self._load_module_once(name)
        return self._steady.get(name) or __import__(name, *args, **options)


def _random_module(chance: random.Random) -> ModuleType:
    """Makes a seeded `random`, so that a check draws the same cases for every student and kit."""
    module = ModuleType("random")
    vars(module).update({n: getattr(chance, n, getattr(random, n)) for n in random.__all__})
    return module


def _datetime_module(today: datetime.date) -> ModuleType:
    """Makes a `datetime` in which a check finds the same day as the programs do."""
    noon = datetime.datetime.combine(today, datetime.time(12))

    def now(tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return noon.replace(tzinfo=datetime.UTC).astimezone(tz) if tz else noon

    def with_methods(real: type, **methods: Callable[..., Any]) -> type:
        class MakesReal(type):
            def __call__(cls, *args: Any, **named: Any) -> Any:
                return real(*args, **named)

            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, real)

        return MakesReal(real.__name__, (real,), {n: staticmethod(m) for n, m in methods.items()})

    module = ModuleType("datetime")
    vars(module).update(
        {name: getattr(datetime, name) for name in datetime.__all__},
        date=with_methods(datetime.date, today=lambda: today),
        datetime=with_methods(datetime.datetime, now=now, today=now, utcnow=now),
    )
    return module


def _describe_error(error: Exception) -> str:
    if isinstance(error, AuthorError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
