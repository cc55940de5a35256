"""Runs a student's tests with pytest, on a module that another guest serves."""

import ast
import contextlib
import functools
import importlib
import os
import re
import reprlib
import sys
import unittest
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import pytest

from ...wire import Message
from ..state import GuestState
from .remote import Peer

_OPTIONS = (
    "-x -qq -p no:cacheprovider -p no:faulthandler --capture=sys --tb=no --rootdir=. --confcutdir=."
)
_MOST_CALLS = 6
_ASSERTS = re.compile(r"\bassert|\braises\(")


class _Tests(Peer):
    """Sends the tests' requests to the module, and notes the running test's last calls.

    `is_unusual` says that the test did something that may work otherwise across two processes, such
    as patching a library.
    """

    def __init__(self, state: GuestState, libraries: list[str]) -> None:
        super().__init__(state.channel, "t")
        self.calls: list[tuple[Any, ...]] = []
        self.is_unusual = False
        self._is_in_call = False
        self._libraries = {}
        for name in libraries:
            with contextlib.suppress(ImportError):  # It is another module of the solution's.
                library = importlib.import_module(name)
                self._libraries[library] = dict(vars(library))
        self.actions["library"] = self.imported

    def ask(self, action: str, /, *args: Any, **named: Any) -> Any:
        """Asks the module's guest, and keeps the latest calls and their results for feedback."""
        if action != "call" or self._is_in_call:
            return super().ask(action, *args, **named)
        given = [
            *map(_short_repr, args[1:]),
            *(f"{n}={_short_repr(value)}" for n, value in named.items()),
        ]
        self._is_in_call = True
        try:
            did = f"returned {_short_repr(value := super().ask(action, *args, **named))}"
        except BaseException as error:
            did = f"raised {type(error).__name__}"
            self.is_unusual |= isinstance(error, PermissionError)
            raise
        finally:
            self._is_in_call = False
            self.calls = [*self.calls[1 - _MOST_CALLS :], (args[0], given, did)]
        return value

    def calls_in_words(self) -> list[str]:
        return [
            f"{getattr(function, '__name__', 'It')}({', '.join(given)}) {did}"
            for function, given, did in self.calls
        ]

    def changes_to_send(self) -> Message:
        """Adds the names that the tests have patched in libraries to what the module is told."""
        patched = [
            [library.__name__, name]
            for library, before in self._libraries.items()
            for name, value in before.items()
            if vars(library).get(name) is not value and library is not sys
        ]
        self.is_unusual |= bool(patched)
        return super().changes_to_send() | {"patched": patched}

    def import_path_of(self, thing: Any) -> tuple[str, str] | None:
        is_built_in = isinstance(thing, type) and thing.__module__ == "builtins"
        return ("builtins", thing.__name__) if is_built_in else None

    def imported(self, module: str, name: str) -> Any:
        """Returns a class or module that the other guest names, or else a placeholder."""
        with contextlib.suppress(ImportError, AttributeError):
            found = importlib.import_module(module)
            return functools.reduce(getattr, name.split("."), found) if name else found
        return {"function": type(_short_repr), "method": type(self.ask)}.get(name) or type(
            name, (), {}
        )


class _Brief(reprlib.Repr):
    """Shows a value without running any code of the module's."""

    def repr_instance(self, x: Any, level: int) -> str:
        return repr(x) if type(x) in (float, bool, type(None)) else f"<{type(x).__name__}>"


def _short_repr(value: Any) -> str:
    shown = _Brief()
    shown.maxstring = 80
    return shown.repr(value)


def _module(name: str, names: list[str], peer: _Tests) -> ModuleType:
    """Returns a module whose attributes are those of the real one in the other guest."""

    class Module(ModuleType):
        """Stands for the module. Its own special attributes stay here."""

        def __getattr__(self, attribute: str) -> Any:
            if attribute.startswith("__"):
                raise AttributeError(attribute)
            try:
                return peer.ask("getattr", None, attribute)
            except AttributeError:
                raise AttributeError(f"module {name!r} has no attribute {attribute!r}") from None

        def __setattr__(self, attribute: str, value: Any) -> None:
            peer.ask("setattr", None, attribute, value)

        def __delattr__(self, attribute: str) -> None:
            peer.ask("delattr", None, attribute)

        def __dir__(self) -> list[str]:
            return names

    module = Module(name)
    added = ("print", "input", "open")
    vars(module)["__all__"] = [one for one in names if one[0] != "_" and one not in added]
    return module


class _Plugin:
    """Notes which tests there are, how many pass, and the first failure."""

    def __init__(self, state: GuestState, peer: _Tests, seed: str) -> None:
        self.report: Message = {"passed": 0}
        self.collected: set[int] = set()  # the first lines of the tests
        self._state, self._peer, self._seed = state, peer, seed
        self._test = ""

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Notes the line of each test that pytest has collected."""
        self.collected = {(item.location[1] or 0) + 1 for item in items}

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        """Starts each test with no remembered calls and with the same random draws."""
        self._test, self._peer.calls, self._peer.is_unusual = nodeid.partition("::")[2], [], False
        self._state.draws.reset(self._seed)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Counts the tests that pass, and notes the first that fails."""
        self.report["passed"] += report.when == "call" and report.passed
        if report.failed:
            self.report.setdefault("failed", self._test)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        """Notes the exception that ended a test or the collection."""
        if call.excinfo:
            self.note(call.excinfo.value)

    def note(self, error: BaseException) -> None:
        """Records an exception, if it is the first, with the test and the calls that led to it."""
        if isinstance(error, pytest.Collector.CollectError):
            error = error.__cause__ or error
        if "crash" not in self.report:
            self.report |= {"failed": self._test, "is_unusual": self._peer.is_unusual}
            self.report |= {"calls": self._peer.calls_in_words(), "crash": self._state.crash(error)}
            if isinstance(error, pytest.FixtureLookupError):
                self.report["fixture"] = str(error.argname)


def _never_run(source: str, collected: set[int]) -> Iterator[list[Any]]:
    """Yields each function that asserts but is neither a test nor used, with the reason."""
    with contextlib.suppress(SyntaxError, ValueError):
        tree = ast.parse(source)
        used = {getattr(n, "id", None) or getattr(n, "attr", None) for n in ast.walk(tree)}
        for owner in (n for n in ast.walk(tree) if isinstance(n, ast.Module | ast.ClassDef)):
            functions = [one for one in owner.body if isinstance(one, ast.FunctionDef)]
            for at, function in enumerate(functions):
                lines = {function.lineno, *(one.lineno for one in function.decorator_list)}
                if lines & collected or not _ASSERTS.search(ast.unparse(function)):
                    continue
                if function.name in (later.name for later in functions[at + 1 :]):
                    yield [function.name, function.lineno, "twin"]
                elif function.name.startswith("test") and isinstance(owner, ast.ClassDef):
                    yield [function.name, function.lineno, "class"]
                elif function.name not in used and "fixture" not in ast.unparse(function):
                    yield [function.name, function.lineno, "name"]


def serve(state: GuestState, request: Message) -> Message:
    """Runs pytest on the student's file, and reports what passed, failed and never ran."""
    state.begin(request["seed"], playing=False)
    state.console.script((), str, piped="")
    state.loader.step_aside()
    peer, name = _Tests(state, request["libraries"]), request["module"]
    sys.modules[name] = _module(name, request["names"], peer)
    plugin, spare = _Plugin(state, peer, request["seed"]), state.workspace.folder.parent
    (settings := spare / "pytest.ini").write_text("[pytest]\n")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    main, file = pytest.main, state.loader.main_name
    with open(file, encoding="utf-8", errors="replace") as own:
        source = own.read()
    # A file that starts its own tests, even without a guard, must not do so while it is collected.
    vars(pytest)["main"] = vars(unittest)["main"] = lambda *args, **options: 0
    try:
        main(
            [*_OPTIONS.split(), "-c", str(settings), f"--basetemp={spare / 'tests'}", file],
            [plugin],
        )
    except SystemExit as error:
        plugin.note(error)
    return plugin.report | {"never_run": list(_never_run(source, plugin.collected))}
