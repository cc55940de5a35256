"""Holds the solution, or a version of it with a bug, ready to be run on a case."""

import ast
import contextlib
import functools
import importlib
import os
import sys
from dataclasses import dataclass, field
from types import CodeType, GeneratorType, ModuleType
from typing import Any

from .tracing import FILE, TRACE, StepCounter, Stop, Trace, Tracer, compiled, tables_in
from .world import Script, World

_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign
_DEFINITIONS |= ast.AnnAssign
_PLAIN = (bool, int, str, bytes, type(None), range)
_LIBRARIES = {"np": "numpy", "pd": "pandas"}
_MODULE = "solution_under_test"


@dataclass
class Case:
    """Holds one case. Each line is a statement, and without any the whole program is run."""

    script: Script = field(default_factory=Script)
    lines: list[str] = field(default_factory=list)


@dataclass
class Conduct:
    """Holds what a program did in one case. Two are equal if no check could tell them apart."""

    results: list[Any] = field(default_factory=list)  # of each line
    screen: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    ending: str = ""  # empty if it finished, and else "waiting", "endless", "status" or "crash"
    refused: list[int] = field(default_factory=list, compare=False)  # lines that raised on purpose
    accident: str = field(default="", compare=False)  # the crash, in words
    was_negative: bool = field(default=False, compare=False)  # An object held a negative number.


class Object(str):
    """Stands for a result that is no plain value, by the name of its class."""

    def __repr__(self) -> str:
        return f"Object({self!s})"


def plain(value: Any, depth: int = 0) -> Any:
    """Returns a copy that is equal for values that `agree` takes for the same."""
    if type(value) is bool:
        return repr(value), bool
    if isinstance(value, _PLAIN) or depth > 6:
        return value
    if isinstance(value, float):
        return float(f"{value:.9g}") if value == value else "nan"
    if isinstance(value, dict):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [plain(item, depth + 1) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if type(value).__module__ == _MODULE or isinstance(value, GeneratorType) or callable(value):
        return Object(type(value).__name__)
    return set(value) if isinstance(value, set) else (repr(value),)


def _is_negative(thing: Any) -> bool:
    values = getattr(thing, "__dict__", {}).values() if type(thing).__module__ == _MODULE else ()
    return any(type(value) in (int, float) and value < 0 for value in values)


@functools.lru_cache(maxsize=4096)
def _compiled_line(line: str) -> tuple[str, CodeType]:
    if line.startswith("for "):
        return "", compile(line, "<case>", "exec")
    name, equals, rest = line.partition(" = ")
    is_named = bool(equals) and name.isidentifier()
    return name if is_named else "", compile(rest if is_named else line, "<case>", "eval")


class Version:
    """Runs one version of the solution. With `traced`, its runs report all that they do."""

    def __init__(self, source: str, traced: bool) -> None:
        tree = ast.parse(source)
        nodes = list(ast.walk(tree)) if traced else []
        raises = (node for node in nodes if isinstance(node, ast.Raise | ast.Assert))
        self._raises = {n for one in raises for n in range(one.lineno, (one.end_lineno or 0) + 1)}
        self._is_traced = traced
        tracer = Tracer(tables_in(tree) if traced else set())
        body = (tracer if traced else StepCounter()).visit(tree).body
        self.sites = tracer.sites
        self._body: list[ast.stmt] = body
        self._kept = set(os.listdir())
        self._has_files = any(sign in source for sign in ("open", "import"))
        used = {short: name for short, name in _LIBRARIES.items() if name in source}
        self._libraries: dict[str, Any] = {s: importlib.import_module(n) for s, n in used.items()}
        self._libraries["new_turtle"] = lambda: importlib.import_module("turtle").Turtle()

    @functools.cached_property
    def _whole(self) -> CodeType:
        return compiled(self._body)

    @functools.cached_property
    def _definitions(self) -> list[CodeType]:
        return [compiled([one]) for one in self._body if isinstance(one, _DEFINITIONS)]

    def run(self, lines: list[str], world: World, trace: Trace) -> Conduct:
        """Runs the statements of a case or, without any, the whole program."""
        conduct, program = Conduct(), ModuleType(_MODULE)
        sys.modules[_MODULE] = program
        vars(program).update({TRACE: trace, "__file__": os.path.abspath("program.py")})
        World.current = world
        world.begin()
        try:
            if lines:
                self._load(program, trace)
                World.current = world
                self._take(lines, {"program": program, **self._libraries}, conduct)
            else:
                program.__name__ = "__main__"
                world.used.args = world.arguments()
                sys.argv = ["program.py", *world.used.args]
                exec(self._whole, vars(program))
        except SystemExit as stop:
            conduct.ending = "status" if stop.code else ""
        except Stop:
            conduct.ending = "waiting" if world.is_waiting else "endless"
        except Exception as error:
            conduct.ending, conduct.accident = "crash", f"{type(error).__name__}: {error}"
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        conduct.screen = "".join(world.screen)
        conduct.files = world.take_files(self._kept) if self._has_files else {}
        return conduct

    def _load(self, program: ModuleType, trace: Trace) -> None:
        """Defines the functions, classes and constants, and leaves out the main program."""
        World.current = World(Script())
        vars(program)[TRACE] = Trace(trace.sites, 100_000)
        for code in self._definitions:
            with contextlib.suppress(Exception, Stop, SystemExit):
                exec(code, vars(program))
        vars(program)[TRACE] = trace

    def _take(self, lines: list[str], names: dict[str, Any], conduct: Conduct) -> None:
        """Runs each line. An exception is a result if the solution raises it on purpose."""
        for number, line in enumerate(lines):
            name, code = _compiled_line(line)
            try:
                names[name] = eval(code, names)
                conduct.results.append(plain(names[name]))
                conduct.was_negative |= self._is_traced and any(map(_is_negative, names.values()))
            except Exception as error:
                if self._is_traced and not self._is_deliberate(error):
                    raise
                conduct.results.append(Object(f"raised {type(error).__name__}"))
                conduct.refused.append(number)
                if name:  # The later lines need what this one was to make.
                    return

    def _is_deliberate(self, error: Exception) -> bool:
        place = error.__traceback__
        while place and place.tb_next:
            place = place.tb_next
        in_solution = place and place.tb_frame.f_code.co_filename == FILE
        return bool(place and in_solution and place.tb_lineno in self._raises)
