"""Defines what a check can be about: the program, a function or a class. Each makes its cases."""

import ast
import builtins
import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .classes import ClassUse, only_looks, yields
from .picks import Picks
from .shapes import Made
from .signatures import Signature
from .slots import Choice, Count, Repeats
from .solution import Case, Conduct, Object
from .words import words_of


@dataclass
class Subject:
    """Is the whole program, unless a subclass makes it something else."""

    name: str
    signatures: list[Signature]
    kind: str = "scripts"  # or "calls" or "stories"

    def lines(self, picks: Picks) -> list[str]:
        return []

    def lines_of_an_example(self) -> list[str]:
        return []

    def changes_by_the_way(self, conduct: Conduct) -> bool:
        return False

    def learn(self, conduct: Conduct) -> bool:
        """Returns whether a run has shown that the cases must be made otherwise."""
        return False

    def written(self, case: Case, conduct: Conduct) -> list[str]:
        """Returns the case as one expression for `on=`, or as the lines of a story."""
        return [case.script.source()]


def _story(case: Case, conduct: Conduct) -> list[str]:
    lines = case.lines[: len(conduct.results)]
    goes_on = [number for number in conduct.refused if number < len(lines) - 1]
    asked: list[str] = []
    for line, result in zip(lines[::-1], conduct.results[::-1], strict=True):
        if result is None or "Object(" in repr([result]) or re.match(r"\w+ = |for ", line):
            break
        asked.insert(0, line)
    steps = [
        f"with suppress(Exception): {line}" if number in goes_on else line
        for number, line in enumerate(lines[: len(lines) - len(asked)])
    ]
    return [*steps, f"return {', '.join(asked)}"] if asked else steps


class Function(Subject):
    """Is one function. Its cases are tuples, unless it has a dialogue or deals with objects."""

    def __init__(self, signature: Signature, classes: dict[str, ClassUse], is_helper: bool) -> None:
        super().__init__(signature.node.name, [signature], "calls")
        self.keeps_to_examples = is_helper and signature.has_enough_examples
        self._classes = classes
        self._views = ["list(result)"] if yields(signature.node) else []

    def lines(self, picks: Picks) -> list[str]:
        return self.lines_for(self.signatures[0].make(picks, self.keeps_to_examples))

    def lines_of_an_example(self) -> list[str]:
        return self.lines_for(next(iter(self.signatures[0].examples), ()))

    def changes_by_the_way(self, conduct: Conduct) -> bool:
        """Returns whether a call changed a list only on its way to the result, as a sort may."""
        if self.kind != "calls" or "in place" in (ast.get_docstring(self.signatures[0].node) or ""):
            return False
        before, result, after = conduct.results
        return bool(before != after and isinstance(result, list | dict | set))

    def lines_for(self, args: tuple[Any, ...]) -> list[str]:
        if not self._views and "program." not in repr(args):
            return [f"args = {args!r}", f"program.{self.name}(*args)", "args"]
        self.kind = "stories"
        named = {p.arg: arg for p, arg in zip(self.signatures[0].parameters, args, strict=False)}
        call = f"program.{self.name}({', '.join(named)})"
        after = [
            view.format(name)
            for name, arg in named.items()
            if isinstance(arg, Made) and arg.maker.startswith("program.")
            for view in self._classes[arg.maker.removeprefix("program.")].views
        ]
        given = [f"{name} = {arg!r}" for name, arg in named.items()]
        return [*given, f"result = {call}" if self._views else call, *self._views, *after]

    def learn(self, conduct: Conduct) -> bool:
        result = conduct.results[1] if self.kind == "calls" and conduct.results[1:] else None
        if isinstance(result, list) and result and isinstance(result[0], Object):
            result, owner = result[0], "result[0]"
        else:
            owner = "result"
        if isinstance(result, Object) and result in self._classes and not self._views:
            self._views = [view.format(owner) for view in self._classes[result].views]
            return bool(self._views)
        return False

    def written(self, case: Case, conduct: Conduct) -> list[str]:
        if self.kind == "stories":
            return _story(case, conduct)
        args = case.lines[0].removeprefix("args = ")
        return [case.script.source(args) if self.kind == "scripts" else args]


class Class(Subject):
    """Is one class. A case makes an object, calls some methods, and asks how it then stands."""

    def __init__(self, use: ClassUse, classes: dict[str, ClassUse], only: Sequence[str]) -> None:
        super().__init__(use.node.name, list(use.signatures.values()), "stories")
        self.tries_all = False  # Each case calls every method, to tell whether the shapes fit.
        self.use, self._classes = use, classes
        word = words_of(use.node.name).split()[-1]
        is_taken = keyword.iskeyword(word) or word in (
            *vars(builtins),
            "program",
            "result",
            "other",
        )
        self._variable = f"my_{word}" if is_taken else word

        def is_wanted(text: str) -> bool:
            return not only or any(re.search(rf"\b{name.strip('_')}\b", text) for name in only)

        self._views = [view for view in use.views if is_wanted(view)]
        self._commands = [
            name
            for name, node in use.methods.items()
            if not (len(node.args.args) == 1 and only_looks(node)) and (not only or name in only)
        ]
        self._command, self._length = Choice(self._commands), Count(0, 5)
        constants = re.findall(r"[=<>%] ([1-9]\d|[5-9]|100)\b", ast.unparse(use.node))
        self._times = Repeats([*map(int, constants)])
        self._has_second = Choice([False, True])
        self._gives: dict[str, ClassUse] = {}  # the class of the object that a method returns
        self._called: list[str] = []

    def lines(self, picks: Picks) -> list[str]:
        own, use = self._variable, self.use
        lines, self._called = [f"{own} = {use.make(picks)!r}"], [""]
        commands = [*self._commands, *self._commands]
        if commands and not self.tries_all:
            commands = [picks.take(self._command) for _ in range(picks.take(self._length))]
        for command in commands:
            line = use.form(command, own, use.signatures[command].make(picks))
            if line.endswith("()") and (times := picks.take(self._times)) > 1:
                line = f"for _ in range({times}): {line}"
            given = self._gives.get(command)
            asked = (
                [f"result = {line}", *(v.format("result") for v in given.views)]
                if given
                else [line]
            )
            lines += asked
            self._called += [command, *("" for _ in asked[1:])]
        owners = [own]
        if self._commands and picks.take(self._has_second):  # Two objects must not share a list.
            owners.append("other")
            lines.append(f"{owners[1]} = {use.make(picks)!r}")
        return lines + [view.format(owner) for owner in owners for view in self._views]

    def learn(self, conduct: Conduct) -> bool:
        gives = {
            command: self._classes[result]
            for command, result in zip(self._called, conduct.results, strict=False)
            if command not in ("", *self._gives)
            and isinstance(result, Object)
            and result in self._classes
        }
        self._gives |= gives
        return bool(gives)

    def written(self, case: Case, conduct: Conduct) -> list[str]:
        return _story(case, conduct)
