"""Holds an assignment as plain data, so that it can be sent to any worker."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from ..intake.parts import exercise_in
from ..results import HandItem
from ..sandbox.program import DEFAULT_DAY, Limits, Program
from ..sandbox.scopes import imported_modules


@dataclass(frozen=True)
class Assignment:
    """Holds everything that grading needs to know of one assignment."""

    name: str
    title: str
    limits: Limits
    solution: Program
    folder: Path
    modules: Mapping[str, str]  # the source of checks.py and its neighbours, by module name
    data: Mapping[str, bytes] = field(default_factory=dict)  # the folder's other files, by path
    suite: str | None = None
    given: Mapping[str, bytes] = field(default_factory=dict)  # files that students get
    kit_suite: str | None = None
    requires: tuple[str, ...] = ()
    # This is left out of the `repr`, and so of the digest: a new rubric needs no regrading.
    by_hand: tuple[HandItem, ...] = field(default=(), repr=False)
    # The data files that the solution may need. marking/choosing_files.py finds out which it does,
    # and moves those into `solution`. Samples are handed out, but scripts bring their own.
    offered: Mapping[str, bytes] = field(default_factory=dict)
    samples: Mapping[str, bytes] = field(default_factory=dict)
    today: date = DEFAULT_DAY  # for the programs and the checks
    files: tuple[str, ...] = ()  # A lab's `solution` has all of these, and runs the first.

    @property
    def program_names(self) -> tuple[str, ...]:
        return self.files or (self.solution.main,)

    def solution_of(self, file: str) -> Program:
        """Returns the solution of one file of a lab or, for no name, the whole solution."""
        return exercise_in(self.solution, file, self.files)

    @property
    def suites(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.suite, self.kit_suite])))

    def moved(self, folder: Path) -> "Assignment":
        """Writes the data files to `folder`, for checks on a machine that lacks the course."""
        for name, content in self.data.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return replace(self, folder=folder)

    def public(self) -> "Assignment":
        """Returns the assignment without its hidden checks and its private suite."""
        modules = {name: text for name, text in self.modules.items() if name != "hidden"}
        return replace(self, modules=modules, suite=None)


def with_imports(modules: Mapping[str, str], names: list[str]) -> dict[str, str]:
    """Returns the named modules of an assignment, and those of its modules that they import."""
    found: dict[str, str] = {}
    while names:
        if (name := names.pop(0)) in modules and name not in found:
            found[name] = modules[name]
            names += imported_modules(ast.parse(found[name]).body)
    return found
