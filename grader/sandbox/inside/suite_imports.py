"""Lets a suite's `import` load the student's file leniently, where Python's own way has failed."""

import builtins
import os
import sys
from collections.abc import Callable, Collection
from functools import partial
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, NoReturn

import pytest

from ..wire import Message
from .crashes import Unreadable
from .loader import Loader, Statement


class SuiteImports:
    """Loads the student's modules, whose paths are `theirs`, in the way that `request` says."""

    def __init__(
        self,
        request: Message,
        loader: Loader,
        theirs: Collection[str],
        admit: Callable[[Statement], bool],
        send: Callable[[Message], None],
    ) -> None:
        self.collecting = True
        self.absent: set[str] = set()  # names that were lent to the suite's import line
        self._request = request
        self._loader = loader
        self._unloaded = set(theirs)
        self._admit = admit
        self._send = send
        self._keyboard, self._input = sys.stdin, builtins.input
        self._exec_module = SourceFileLoader.exec_module
        # A finder would miss `spec_from_file_location`, so the loader itself is patched.
        setattr(SourceFileLoader, "exec_module", lambda own, module: self._load(own, module))  # noqa: B010
        loader.step_aside()

    def _load(self, own: SourceFileLoader, module: ModuleType) -> None:
        """Runs a module. A student's first import is lenient if asked, or else is reported."""
        path = os.path.abspath(own.path)
        if path not in self._unloaded or module.__name__ == "__main__" or self._is_under_test(path):
            self._exec_module(own, module)
        elif self._request["leniently"]:
            self._unloaded.remove(path)
            self._load_leniently(module, path)
        else:
            self._send({"importing": True})
            self._exec_module(own, module)
            self._unloaded.remove(path)
            self._send({"importing": False, "has_demo": bool(self._loader.file(path).demo_lines)})

    def _is_under_test(self, path: str) -> bool:
        """Returns whether a test imports the file to see what running it does."""
        types_input = (
            builtins.input is not self._input or "pytest" not in type(sys.stdin).__module__
        )
        outlines = self._request["outlines"]
        outline = outlines.get(self._loader.file(path).name) or outlines[self._loader.main_name]
        return types_input or (outline["is_script"] and not self.collecting)

    def _load_leniently(self, module: ModuleType, path: str) -> None:
        """Loads a module statement by statement. What it lacks raises only when it is used."""
        stdin, sys.stdin = sys.stdin, self._keyboard
        module.__file__ = path
        try:
            self._loader.exec_leniently(module, self._admit)
        finally:
            sys.stdin = stdin
        has_demo = {"has_demo": bool(self._loader.file(path).demo_lines)}
        self._send({"statement": {}, "crashes": self._loader.crashes, **has_demo})
        for crash in self._loader.crashes:
            if crash.get("syntax") and crash["file"] == self._loader.file(path).name:
                for name in crash["leaves_undefined"]:
                    vars(module).setdefault(name, _function_raising_unreadable(crash, path))
        if outline := self._request["outlines"].get(self._loader.file(path).name):
            vars(module).setdefault("__getattr__", partial(self._lend, outline["names"]))

    def _lend(self, names: Collection[str], name: str) -> Callable[..., Any]:
        """Lets the import of a missing function succeed, so that only its own tests are lost."""
        if not self.collecting or name not in names:
            raise AttributeError(f"your file has nothing called {name}")
        self.absent.add(name)
        return lambda *args, **named: self.report_absent(name)

    def report_absent(self, name: str) -> NoReturn:
        pytest.fail(f"There is no function or class called {name}.")


def _function_raising_unreadable(crash: Message, path: str) -> Callable[..., Any]:
    def function(*args: Any, **named: Any) -> NoReturn:
        raise Unreadable(crash["message"], path, crash["line"])

    return function
