"""Runs the student's modules: whole, as Python would, or leniently to get at the functions."""

import ast
import builtins
import contextlib
import copy
import importlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

from .. import scopes, trees
from ..stubs import UNREADABLE, is_stub
from ..wire import Message
from . import libraries, source
from .crashes import Unreadable, describe
from .prints import FileTexts, Prints
from .rounding import NOTE, WithNotes
from .source import Broken
from .stand_ins import StandIns


@dataclass(frozen=True)
class Statement:
    """Holds one top-level statement, compiled and ready to run."""

    code: CodeType
    file: str
    line: int
    names: list[str]
    quick: bool
    defines: bool
    stub: bool
    demo: bool


class SourceFile:
    """Holds one of the student's modules, and compiles it whole or statement by statement."""

    def __init__(self, path: str, name: str, text: str, stand_ins: StandIns) -> None:
        self.path, self.name, self.text = path, name, text
        self._error: SyntaxError | None = None
        self._parts: list[ast.stmt | Broken] = []
        try:
            parts: Sequence[ast.stmt | Broken] = source.parse(text, path)
        except SyntaxError as error:
            self._error, parts = error, list(source.split(text, path))
        self._own = [part for part in parts if isinstance(part, ast.stmt)]
        for part in parts:
            self._parts += [part] if isinstance(part, Broken) else stand_ins.rewrite([part])
        self.statements = [part for part in self._parts if isinstance(part, ast.stmt)]
        self._stand_ins = stand_ins
        self._compiled: dict[int, list[Statement | Broken]] = {}  # by the id of each part

    def changed(self, first: int, last: int, text: str) -> "SourceFile":
        """Returns a copy with `text` for lines `first` to `last`. Only those are compiled anew."""
        touched = [
            part
            for part in self._own
            if source.first_line(part) <= last and first <= (part.end_lineno or 0)
        ]
        start, end = source.first_line(touched[0]), touched[-1].end_lineno or 0
        lines = self.text.split("\n")
        chunk = "\n".join([*lines[start - 1 : first - 1], text, *lines[last:end]])
        new = self._stand_ins.rewrite(source.parse(chunk, self.path, start))
        old = [
            at
            for at, part in enumerate(self._parts)
            if isinstance(part, ast.stmt) and start <= part.lineno <= end
        ]
        other = copy.copy(self)
        other._parts = [*self._parts[: old[0]], *new, *self._parts[old[-1] + 1 :]]
        other.statements = [part for part in other._parts if isinstance(part, ast.stmt)]
        other._compiled = dict(self._compiled)
        for cached in ("whole", "steps", "texts"):
            vars(other).pop(cached, None)
        return other

    @cached_property
    def demo_lines(self) -> set[int]:
        return source.demo_lines(
            [own for part in self.statements for own in source.without_guard(part)]
        )

    @cached_property
    def methods(self) -> dict[str, bool]:
        """Returns whether each method, named as in Account.withdraw, is still a stub."""
        return {
            f"{top.name}.{inner.name}": is_stub(inner)
            for top in self.statements
            if isinstance(top, ast.ClassDef)
            for inner in top.body
            if isinstance(inner, ast.FunctionDef)
        }

    def outline(self) -> Message:
        """Returns the tree of what parses, and the syntax error of each function that does not."""
        broken = {
            name: describe(part.error, {self.path: self.name})
            for part in self._parts
            if isinstance(part, Broken)
            for name in part.names or [""]
        }
        error = self._error and describe(self._error, {self.path: self.name})
        tree = trees.flattened(ast.Module(self._own, []))
        return {"tree": tree, "broken": broken, "error": error}

    @cached_property
    def whole(self) -> CodeType:
        if self._error:
            raise self._error
        return source.compile_tree(self.statements, self.path)

    @cached_property
    def noting_rounding(self) -> CodeType:
        """Returns the whole file compiled so that it reports each number that it rounds."""
        tree = WithNotes().visit(ast.Module(source.parse(self.text, self.path), []))
        return source.compile_tree(cast(ast.Module, tree).body, self.path)

    @cached_property
    def texts(self) -> FileTexts:
        return FileTexts(self.name, self.statements)

    @cached_property
    def steps(self) -> list[Statement | Broken]:
        """Returns the top-level statements, each compiled by itself or marked as broken."""
        for before, part in zip([ast.Pass(), *self._parts], self._parts, strict=False):
            if id(part) not in self._compiled:
                self._compiled[id(part)] = list(self._compile_steps(part, before))
        return [step for part in self._parts for step in self._compiled[id(part)]]

    def _compile_steps(self, part: ast.stmt | Broken, before: Any) -> Iterator[Statement | Broken]:
        """Compiles one top-level statement, or those under a `__main__` guard."""
        if isinstance(part, Broken):
            yield part
            return
        for statement in source.without_guard(part):
            names = scopes.names_bound(statement)
            try:
                code = source.compile_tree([statement], self.path, lazy_annotations=True)
            except SyntaxError as error:
                # A return at the margin was meant as the end of the function above it.
                meant = isinstance(statement, ast.Return) and isinstance(before, ast.FunctionDef)
                yield Broken(error, scopes.names_bound(before) if meant else names)
                continue
            line = statement.lineno
            traits = (
                source.is_quick(statement),
                source.defines(statement),
                is_stub(statement),
            )
            yield Statement(code, self.name, line, names, *traits, line in self.demo_lines)


class Loader:
    """Loads the student's main file, and serves as the import hook for their other modules."""

    def __init__(self, files: list[SourceFile], main: str) -> None:
        self.main_name = main
        self.files = files
        self.modules: list[ModuleType] = []
        self.crashes: list[Message] = []
        self.stubs: set[str] = set()
        self.loaded: list[SourceFile] = []
        self._files = {file.path: file for file in files}
        self._names = {file.path: file.name for file in files}
        self._main = next(file for file in files if file.name == main)
        self._admit: Callable[[Statement], bool] | None = None
        self._notes_rounding = False
        self._change: list[Any] | None = None
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        vars(builtins)[UNREADABLE] = Unreadable

    def change(self, change: list[Any] | None) -> None:
        """Replaces lines in later loads and runs. `change` is [file, first, last, text] or None."""
        if change != self._change:
            files = (
                file.changed(*change[1:]) if change and file.name == change[0] else file
                for file in self.files
            )
            self._files, self._change = {file.path: file for file in files}, change
            self._main = self._files[self._main.path]

    def step_aside(self) -> None:
        """Leaves the student's modules to Python's own import."""
        sys.meta_path.remove(self)

    @cached_property
    def _imported_libraries(self) -> list[str]:
        own = {PurePath(name).parts[0].removesuffix(".py") for name in self._names.values()}
        named = (name for file in self.files for name in scopes.imported_modules(file.statements))
        return [name for name in named if name.partition(".")[0] not in own]

    @property
    def may_leave_state(self) -> bool:
        """Returns whether a run may leave something in a library, where the next would meet it."""
        is_unnamed = any("__import__" in file.text for file in self.files)
        return is_unnamed or any(map(libraries.may_remember, self._imported_libraries))

    def preload_packages(self) -> None:
        """Imports the program's libraries ahead of time, so that no check pays for them."""
        files, wanted = self.files, list(self._imported_libraries)
        if any(name.startswith("numpy") for name in wanted):
            wanted.append("numpy.random")
        if "pandas" in wanted and any(".plot" in f.text or ".hist" in f.text for f in files):
            wanted.append("matplotlib.pyplot")
        for name in dict.fromkeys(wanted):
            if name.partition(".")[0] not in libraries.ACT_ON_IMPORT:
                with contextlib.suppress(Exception, SystemExit):  # The student's import reports it.
                    importlib.import_module(name)

    def note_rounding(self, note: Callable[[Any], Any] | None) -> None:
        """Has later scripts pass each number that they round to `note`, unless that is None."""
        self._notes_rounding = note is not None
        if note:
            vars(builtins)[NOTE] = note

    def run_as_script(self) -> None:
        self._admit = None
        sys.modules["__main__"] = module = self._new_main("__main__")
        self.exec_module(module)

    def load_leniently(self, admit: Callable[[Statement], bool]) -> None:
        """Runs each top-level statement that `admit` accepts, and goes on after any that fails."""
        self._admit = admit
        self.modules, self.loaded, self.crashes, self.stubs = [], [], [], set()
        sys.argv = [self._main.name]
        name = PurePath(self._main.name).stem
        if name in sys.modules or name in sys.stdlib_module_names:
            name = "submission"
        sys.modules[name] = module = self._new_main(name)
        self.exec_module(module)

    def exec_leniently(self, module: ModuleType, admit: Callable[[Statement], bool]) -> None:
        self._admit = admit
        self.exec_module(module)

    @property
    def by_path(self) -> Mapping[str, SourceFile]:
        return self._files

    def file(self, path: str) -> SourceFile:
        return self._files[path]

    def new_prints(self, most_writes: int) -> Prints:
        return Prints(lambda path: self._files[path].texts, self._main.texts, most_writes)

    def _new_main(self, name: str) -> ModuleType:
        module = ModuleType(name)
        module.__file__ = self._main.path
        # A lab's file keeps its folder in its name only where it imports by way of that.
        module.__package__ = self._main.name.rpartition("/")[0] or None
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin in self._files:
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Runs a module whole or, when loading leniently, one admitted statement at a time."""
        file = self._files[str(module.__file__)]
        if self._admit is None:
            exec(file.noting_rounding if self._notes_rounding else file.whole, vars(module))
            return
        self.modules.append(module)
        self.loaded.append(file)
        for step in file.steps:
            if isinstance(step, Broken):
                self._record_crash(step.error, step.names)
                for name in step.names:
                    vars(module).pop(name, None)  # an earlier stub must not answer for it
            elif self._admit(step):
                self._run(step, vars(module))
        # Each statement ran as a module of its own, so any bare string has overwritten `__doc__`.
        module.__doc__ = ast.get_docstring(ast.Module(file.statements, []), clean=False)

    def _run(self, step: Statement, namespace: dict[str, object]) -> None:
        """Runs a statement, notes a crash or a stub, and restores a function that it overwrote."""
        before = {name: namespace.get(name) for name in step.names}
        try:
            exec(step.code, namespace)
        except MemoryError:
            raise
        except Exception as error:
            self._record_crash(error, step.names)
        except BaseException:  # exit(), or a prompt that we left unanswered
            pass
        for name, function in before.items():
            # `score = score(dice)` in the main program must not hide the function from checks.
            if isinstance(function, FunctionType | type) and not callable(namespace.get(name)):
                namespace[name] = function
        if step.stub:
            self.stubs.update(step.names)
        elif step.defines:
            self.stubs.difference_update(step.names)

    def _record_crash(self, error: Exception, names: list[str]) -> None:
        if len(self.crashes) < 100:
            self.crashes.append(describe(error, self._names) | {"leaves_undefined": names})
