"""Runs the solution, or a copy of it with a planted bug, on one case."""

import ast
import contextlib
import functools
import importlib
import math
import os
import re
import sys
from dataclasses import dataclass, field
from types import CodeType, GeneratorType, ModuleType
from typing import Any

from ..values.numbers import is_number
from .instrumenting import TRACE_NAME, Instrumenter, StepCounter
from .scripted_io import Script, ScriptedIO
from .trace import Site, StopRun, Trace

SOLUTION_FILE = "<solution>"  # the file name in the frames of the running program
_MODULE_NAME = "solution_under_test"
_DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
)
_LIBRARIES = {"np": "numpy", "pd": "pandas"}


@dataclass
class Behaviour:
    """Holds what a program did in one case. Two are equal if no check could tell them apart."""

    results: list[Any] = field(default_factory=list)  # one for each statement of the case
    screen: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    ending: str = ""  # empty if it finished, and else "waiting", "endless", "status" or "crash"
    refused: list[int] = field(default_factory=list, compare=False)  # where it raised on purpose
    crash: str = field(default="", compare=False)  # the exception that ended it, in words
    held_negative: bool = field(default=False, compare=False)  # An object had a negative attribute.


class ObjectName(str):
    """Stands for a result that is no plain value, by the name of its class."""

    def __repr__(self) -> str:
        return f"Object({self!s})"


def comparable(value: Any, depth: int = 0) -> Any:
    """Returns a copy of a value. Two copies are equal if `agree` takes their values as the same."""
    if type(value) is bool:
        return repr(value), bool
    if isinstance(value, int | str | bytes | range | None) or depth > 6:
        return value
    if isinstance(value, float):
        return "nan" if math.isnan(value) else float(f"{value:.9g}")
    if isinstance(value, dict):
        return {key: comparable(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [comparable(item, depth + 1) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if _is_own_object(value) or isinstance(value, GeneratorType) or callable(value):
        return ObjectName(type(value).__name__)
    return set(value) if isinstance(value, set) else (repr(value),)


def _is_own_object(value: Any) -> bool:
    """Returns whether the value belongs to a class that the running program defines."""
    return type(value).__module__ == _MODULE_NAME


def _has_negative_attribute(thing: Any) -> bool:
    values = getattr(thing, "__dict__", {}).values() if _is_own_object(thing) else ()
    return any(is_number(value) and value < 0 for value in values)


@functools.lru_cache(maxsize=4096)
def _compile_case_line(line: str) -> tuple[str, CodeType]:
    """Returns the name that one statement of a case assigns, if any, and the code of its value."""
    if re.match(r"for |\w+\.\w+ = ", line):
        return "", compile(line, "<case>", "exec")
    name, equals, rest = line.partition(" = ")
    is_named = bool(equals) and name.isidentifier()
    return name if is_named else "", compile(rest if is_named else line, "<case>", "eval")


def _compile_statements(statements: list[ast.stmt]) -> CodeType:
    tree = ast.fix_missing_locations(ast.Module(statements, []))
    return compile(tree, SOLUTION_FILE, "exec", dont_inherit=True)


class Runner:
    """Runs one program on many cases. Unless it `is_traced`, its runs only count their steps."""

    def __init__(self, source: str, is_traced: bool) -> None:
        tree = ast.parse(source)
        self.sites: list[Site] = []
        self._is_traced = is_traced
        self._raising_lines: set[int] = set()
        if is_traced:
            for node in ast.walk(tree):
                if isinstance(node, ast.Raise | ast.Assert):
                    self._raising_lines.update(range(node.lineno, (node.end_lineno or 0) + 1))
            instrumenter = Instrumenter(tree)
            instrumenter.visit(tree)
            self.sites = instrumenter.sites
        else:
            StepCounter().visit(tree)
        self._statements = tree.body
        self._files_at_start = set(os.listdir())
        self._may_write_files = "open" in source or "import" in source
        used = {short: name for short, name in _LIBRARIES.items() if name in source}
        self._libraries: dict[str, Any] = {s: importlib.import_module(n) for s, n in used.items()}
        self._libraries["new_turtle"] = lambda: importlib.import_module("turtle").Turtle()

    @functools.cached_property
    def _whole_program(self) -> CodeType:
        return _compile_statements(self._statements)

    @functools.cached_property
    def _each_definition(self) -> list[CodeType]:
        definitions = (one for one in self._statements if isinstance(one, _DEFINITIONS))
        return [_compile_statements([one]) for one in definitions]

    def run(self, lines: list[str], inputs: ScriptedIO, trace: Trace) -> Behaviour:
        """Runs the statements of a case or, without any, the whole program."""
        behaviour, program = Behaviour(), ModuleType(_MODULE_NAME)
        sys.modules[_MODULE_NAME] = program
        vars(program).update({TRACE_NAME: trace, "__file__": os.path.abspath("program.py")})
        ScriptedIO.current = inputs
        inputs.put_first_files()
        try:
            if lines:
                self._load_definitions(program, trace)
                ScriptedIO.current = inputs
                self._run_lines(lines, {"program": program, **self._libraries}, behaviour)
            else:
                program.__name__ = "__main__"
                inputs.used.args = inputs.command_line()
                sys.argv = ["program.py", *inputs.used.args]
                exec(self._whole_program, vars(program))
        except SystemExit as stop:
            behaviour.ending = "status" if stop.code else ""
        except StopRun:
            behaviour.ending = "waiting" if inputs.is_waiting else "endless"
        except Exception as error:
            behaviour.ending, behaviour.crash = "crash", f"{type(error).__name__}: {error}"
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        behaviour.screen = "".join(inputs.screen)
        if self._may_write_files:
            behaviour.files = inputs.collect_files(self._files_at_start)
        return behaviour

    def _load_definitions(self, program: ModuleType, trace: Trace) -> None:
        """Defines the functions, classes and constants, and leaves out the main program."""
        ScriptedIO.current = ScriptedIO(Script())
        vars(program)[TRACE_NAME] = Trace(trace.sites, 100_000)
        for code in self._each_definition:
            with contextlib.suppress(Exception, StopRun, SystemExit):
                exec(code, vars(program))
        vars(program)[TRACE_NAME] = trace

    def _run_lines(self, lines: list[str], names: dict[str, Any], behaviour: Behaviour) -> None:
        """Runs a case's statements. An exception is a result if the solution raises it itself."""
        for number, line in enumerate(lines):
            name, code = _compile_case_line(line)
            try:
                names[name] = eval(code, names)
                behaviour.results.append(comparable(names[name]))
                if self._is_traced and any(map(_has_negative_attribute, names.values())):
                    behaviour.held_negative = True
            except Exception as error:
                if self._is_traced and not self._was_raised_on_purpose(error):
                    raise
                behaviour.results.append(ObjectName(f"raised {type(error).__name__}"))
                behaviour.refused.append(number)
                if name:  # The later lines need what this one was to make.
                    return

    def _was_raised_on_purpose(self, error: Exception) -> bool:
        """Returns whether the exception comes from a `raise` or an `assert` of the solution's."""
        place = error.__traceback__
        while place and place.tb_next:
            place = place.tb_next
        in_solution = place and place.tb_frame.f_code.co_filename == SOLUTION_FILE
        return bool(place and in_solution and place.tb_lineno in self._raising_lines)
