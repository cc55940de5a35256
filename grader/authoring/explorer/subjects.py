"""Defines what a check can be about: the program, a function or a class. Each makes its cases."""

import ast
import builtins
import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .classes import ClassUse, is_getter, yields
from .picks import Picks
from .shapes import Made
from .signatures import Signature
from .slots import Choice, Count, Repeats
from .solution import Case, Conduct, Object
from .words import words_of


@dataclass
class Subject:
    """Makes the cases of a whole program, which need no lines. Its subclasses make the others."""

    name: str
    signatures: list[Signature]
    kind: str = "scripts"  # or "calls" or "stories"
    tries_all: bool = False  # Each case of a class calls every method, to tell whether shapes fit.

    def lines(self, picks: Picks) -> list[str]:
        """Returns the statements of a new case."""
        return []

    def lines_of_an_example(self) -> list[str]:
        return []

    def outcome(self, conduct: Conduct) -> object:
        """Returns what a run gave, apart from what it was given."""
        return conduct.results, conduct.screen, conduct.files

    def gives_nothing(self, conduct: Conduct) -> bool:
        """Returns whether a call gave a result such as 0, an empty list, True or False."""
        result = repr(conduct.results[1]) if self.kind == "calls" else "None"
        return not re.search(r"[^\W0]", re.sub(r"True|False|<class 'bool'>|set", "", result))

    def learn(self, conduct: Conduct) -> bool:
        """Returns whether a run has shown that the cases must be made otherwise."""
        return False

    def written(self, case: Case, conduct: Conduct) -> list[str]:
        """Returns the case as one expression for `on=`, or as the lines of a story."""
        return _story(case, conduct) if self.kind == "stories" else [case.script.source()]


def _story(case: Case, conduct: Conduct) -> list[str]:
    """Writes a case as the body of a story, which returns the values of its last questions."""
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
    """Makes the cases of a function: tuples, unless it has a dialogue or deals with objects."""

    def __init__(self, signature: Signature, classes: dict[str, ClassUse], is_helper: bool) -> None:
        super().__init__(signature.node.name, [signature], "calls")
        self.keeps_to_examples = is_helper and signature.has_enough_examples
        self._classes = classes
        self._views = ["list(result)"] if yields(signature.node) else []

    def lines(self, picks: Picks) -> list[str]:
        return self.lines_for(self.signatures[0].make(picks, self.keeps_to_examples))

    def lines_of_an_example(self) -> list[str]:
        return self.lines_for(next(iter(self.signatures[0].examples), ()))

    def outcome(self, conduct: Conduct) -> object:
        if self.kind != "calls":
            return super().outcome(conduct)
        before, result, after = conduct.results
        return "its argument" if before[:1] == (result,) else result, before != after and after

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
        result: Any = conduct.results[1] if self.kind == "calls" and conduct.results[1:] else None
        is_list = isinstance(result, list) and result
        result, owner = (result[0], "result[0]") if is_list else (result, "result")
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
    """Makes the cases of a class. Each makes an object, calls methods, and asks for its state."""

    def __init__(self, use: ClassUse, classes: dict[str, ClassUse], only: Sequence[str]) -> None:
        super().__init__(use.node.name, list(use.signatures.values()), "stories")
        self.use, self._classes = use, classes
        word = words_of(use.node.name).split()[-1]
        is_taken = keyword.iskeyword(word) or word in (
            "program",
            "result",
            "other",
            *vars(builtins),
        )
        self._variable = f"my_{word}" if is_taken else word

        def is_wanted(text: str) -> bool:
            return not only or any(re.search(rf"\b{name.strip('_')}\b", text) for name in only)

        self._views = [view for view in use.views if is_wanted(view)]
        commands = (name for name, node in use.methods.items() if not is_getter(node))
        self._commands = [name for name in commands if not only or name in only]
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
            views = self._gives[command].views if command in self._gives else []
            asked = [f"result = {line}", *(v.format("result") for v in views)] if views else [line]
            lines += asked
            self._called += [command, *("" for _ in asked[1:])]
        owners = [own]
        if self._commands and picks.take(self._has_second):  # Two objects must not share a list.
            owners.append("other")
            picks.patterns.update(("other after", command) for command in commands)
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
