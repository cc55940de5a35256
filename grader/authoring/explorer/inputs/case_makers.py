"""Makes the statements of the cases for a whole program, a function or a class."""

import ast
import builtins
import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..running.runner import Behaviour, ObjectName
from ..running.scripted_io import Script
from ..values.choices import Choice, Length, Repeats
from ..values.from_labels import label_words
from ..values.shapes import WrittenCall, WrittenCode
from ..values.sources import ValueChooser
from .classes import ClassInterface, is_generator, is_getter
from .example_calls import Arguments
from .signatures import Signature

_ABOUT_EMPTY_INPUT = r"\b(is|are) empty|\ban empty (list|str|dict|tuple|text)|None (if|when) there"


@dataclass
class CaseMaker:
    """Makes the cases of a whole program, which need no statements. Subclasses make the others."""

    name: str
    signatures: list[Signature]
    kind: str = "scripts"  # or "calls" or "stories"
    names_empty_input: bool = False  # The docstring says what is due for one.

    def make_lines(self, chooser: ValueChooser) -> list[str]:
        """Returns the statements of a new case."""
        return []

    def lines_for_example_script(self) -> list[str]:
        """Returns the statements with which one of the instructor's own scripts is run."""
        return []

    def effects_of(self, behaviour: Behaviour) -> object:
        """Returns all that a run gave and showed, without the arguments of a lone call."""
        is_a_lone_call = self.signatures and self.kind != "stories"
        results = behaviour.results[1:2] if is_a_lone_call else behaviour.results
        return results, behaviour.screen, behaviour.files

    def outcome_of(self, behaviour: Behaviour) -> object:
        """Returns what a run gave, apart from what it was given."""
        return behaviour.results, behaviour.screen, behaviour.files

    def has_trivial_result(self, behaviour: Behaviour) -> bool:
        """Returns whether a call gave a result such as 0, an empty list, True or False."""
        result = repr(behaviour.results[1]) if self.kind == "calls" else "None"
        return not re.search(r"[^\W0]", re.sub(r"True|False|<class 'bool'>|set", "", result))

    def learn_returned_classes(self, lines: list[str], behaviour: Behaviour) -> bool:
        """Notes which calls return objects, so that later cases ask those for their state.

        Returns whether it has noted anything new.
        """
        return False

    def write_case(self, lines: list[str], script: Script, behaviour: Behaviour) -> list[str]:
        """Returns a case as one expression for `on=`, or as the lines of a story."""
        return _story_lines(lines, behaviour) if self.kind == "stories" else [script.as_python()]


def _story_lines(lines: list[str], behaviour: Behaviour) -> list[str]:
    """Writes a case as the body of a story, which returns the values of its last queries."""
    lines = lines[: len(behaviour.results)]
    refused_midway = [number for number in behaviour.refused if number < len(lines) - 1]
    queries: list[str] = []
    for line, result in zip(lines[::-1], behaviour.results[::-1], strict=True):
        if result is None or "Object(" in repr([result]) or re.match(r"\w+ = |for ", line):
            break
        queries.insert(0, line)
    steps = [
        f"with suppress(Exception): {line}" if number in refused_midway else line
        for number, line in enumerate(lines[: len(lines) - len(queries)])
    ]
    return [*steps, f"return {', '.join(queries)}"] if queries else steps


class FunctionCaseMaker(CaseMaker):
    """Makes the cases of a function: tuples, unless it has a dialogue or deals with objects."""

    def __init__(
        self, signature: Signature, classes: dict[str, ClassInterface], is_helper: bool
    ) -> None:
        super().__init__(signature.node.name, [signature], "calls")
        self.signature = signature
        docstring = ast.get_docstring(signature.node) or ""
        self.names_empty_input = bool(re.search(_ABOUT_EMPTY_INPUT, docstring))
        self._keeps_to_examples = is_helper and signature.has_enough_examples
        self._classes = classes
        self._result_queries = ["list(result)"] if is_generator(signature.node) else []

    def make_lines(self, chooser: ValueChooser) -> list[str]:
        if self._keeps_to_examples:
            return self.lines_for(self.signature.pick_example(chooser))
        return self.lines_for(self.signature.make_arguments(chooser))

    def lines_for_example_script(self) -> list[str]:
        return self.lines_for(next(iter(self.signature.examples), ()))

    def lines_for(self, args: Arguments) -> list[str]:
        """Returns statements that call the function, and then look at its result and arguments."""
        if self.kind != "stories" and not self._result_queries and "program." not in repr(args):
            return [f"args = {args!r}", f"program.{self.name}(*args)", "args"]
        self.kind = "stories"
        named = {one.arg: arg for one, arg in zip(self.signature.parameters, args, strict=False)}
        call = f"program.{self.name}({', '.join(named)})"
        argument_queries = [
            query.format(name)
            for name, arg in named.items()
            if isinstance(arg, WrittenCall) and arg.function.startswith("program.")
            for query in self._classes[arg.function.removeprefix("program.")].queries
        ]
        given = [f"{name} = {arg!r}" for name, arg in named.items()]
        called = f"result = {call}" if self._result_queries else call
        return [*given, called, *self._result_queries, *argument_queries]

    def outcome_of(self, behaviour: Behaviour) -> object:
        if self.kind != "calls":
            return super().outcome_of(behaviour)
        before, result, after = behaviour.results
        return "its argument" if before[:1] == (result,) else result, before != after and after

    def learn_returned_classes(self, lines: list[str], behaviour: Behaviour) -> bool:
        if self.kind != "calls" or len(behaviour.results) < 2 or self._result_queries:
            return False
        result, owner = behaviour.results[1], "result"
        if isinstance(result, list) and result:
            result, owner = result[0], "result[0]"
        if isinstance(result, ObjectName) and result in self._classes:
            self._result_queries = [query.format(owner) for query in self._classes[result].queries]
        return bool(self._result_queries)

    def write_case(self, lines: list[str], script: Script, behaviour: Behaviour) -> list[str]:
        if self.kind == "stories":
            return _story_lines(lines, behaviour)
        args = lines[0].removeprefix("args = ")
        return [script.as_python(args) if self.kind == "scripts" else args]


class KeywordCaseMaker(FunctionCaseMaker):
    """Makes the cases of a function with `**keywords`, which only its own `calls` can show."""

    def __init__(
        self, signature: Signature, classes: dict[str, ClassInterface], calls: Sequence[str]
    ) -> None:
        super().__init__(signature, classes, is_helper=False)
        self.kind = "stories"
        # An empty text stands for a call that is made up, and has no keywords.
        made_up = (
            [""] * len(calls) if signature.parameters and not signature.node.args.vararg else []
        )
        self._call = Choice([*calls, *made_up])

    def make_lines(self, chooser: ValueChooser) -> list[str]:
        call = chooser.take(self._call)
        return [f"program.{call}"] if call else super().make_lines(chooser)


class ClassCaseMaker(CaseMaker):
    """Makes the cases of a class. Each makes an object, calls methods, and asks for its state.

    If `only` names any methods, the cases use no others.
    """

    def __init__(
        self, interface: ClassInterface, classes: dict[str, ClassInterface], only: Sequence[str]
    ) -> None:
        super().__init__(interface.node.name, list(interface.signatures.values()), "stories")
        self.interface, self._classes = interface, classes
        self._variable = _variable_name_for(interface.node.name)
        self._queries = [
            query
            for query in interface.queries
            if not only or any(re.search(rf"\b{name.strip('_')}\b", query) for name in only)
        ]
        actions = (name for name, node in interface.methods.items() if not is_getter(node))
        self._actions = [name for name in actions if not only or name in only]
        # An object that starts empty is taken to be filled by its first method, such as `add`.
        starts_empty = not interface.signatures["__init__"].parameters
        self._filling = [name for name in self._actions if starts_empty and name[0] != "_"][:1]
        self._next_action, self._action_count = Choice(self._actions), Length(0, 5)
        constants = re.findall(r"[=<>%] ([1-9]\d|[5-9]|100)\b", ast.unparse(interface.node))
        self._repeats = Repeats([*map(int, constants)])
        self._has_second_object, self._asks_twice = Choice([False, True]), Choice([False, True])
        self._returned_classes: dict[str, ClassInterface] = {}  # by the method's name
        self._method_on_line: dict[str, str] = {}  # in the latest case

    def make_lines(self, chooser: ValueChooser) -> list[str]:
        lines, self._method_on_line = [f"{self._variable} = {self.interface.make(chooser)!r}"], {}
        count = chooser.take(self._action_count) if self._actions else 0
        actions = [chooser.take(self._next_action) for _ in range(count)]
        for method in actions:
            lines += self._lines_calling(method, chooser)
        chooser.patterns.update(("twice", one) for one, then in pairwise(actions) if one == then)
        objects = [self._variable]
        # To ask a second time shows whether asking wrongly changes the object.
        if chooser.take(self._asks_twice):
            objects.append(self._variable)
            chooser.patterns.add(("asks twice", chooser.is_typical))
        # A second object shows whether all objects wrongly share one list.
        if self._actions and chooser.take(self._has_second_object):
            objects.append("other")
            chooser.patterns.update(("other after", method) for method in actions)
            lines.append(f"other = {self.interface.make(chooser)!r}")
        return lines + [query.format(name) for name in objects for query in self._queries]

    def _lines_calling(self, method: str, chooser: ValueChooser) -> list[str]:
        """Returns statements that call a method, and ask any object that it gives for its state."""
        args, before, after = self.interface.signatures[method].make_arguments(chooser), [], []
        made_by = args[0].function if args and isinstance(args[0], WrittenCall) else ""
        given = self._classes.get(made_by.removeprefix("program."))
        filling = self._filling if given is self.interface else []
        if given and (filling or method[0] != "_"):
            # One of its own class is filled first. The method may change it, as a transfer does.
            before = [f"given = {args[0]!r}"]
            for name in 2 * filling:
                own = self.interface.signatures[name].make_arguments(chooser)
                before.append(self.interface.write_call(name, "given", own))
            args = (WrittenCode("given"), *args[1:])
            queries = self._queries if given is self.interface else given.queries
            after = [query.format("given") for query in queries]
        line = self.interface.write_call(method, self._variable, args)
        self._method_on_line[line] = method
        if line.endswith("()") and (times := chooser.take(self._repeats)) > 1:
            line = f"for _ in range({times}): {line}"
        elif (returned := self._returned_classes.get(method)) and returned.queries:
            line, after = f"result = {line}", [q.format("result") for q in returned.queries] + after
        return [*before, line, *after]

    def learn_returned_classes(self, lines: list[str], behaviour: Behaviour) -> bool:
        known = len(self._returned_classes)
        for line, result in zip(lines, behaviour.results, strict=False):
            method = self._method_on_line.get(line)
            if method and isinstance(result, ObjectName) and result in self._classes:
                self._returned_classes.setdefault(method, self._classes[result])
        return len(self._returned_classes) > known


def _variable_name_for(class_name: str) -> str:
    """Returns the name that a person would give an object, such as `account` for BankAccount."""
    word = label_words(class_name).split()[-1]
    is_taken = keyword.iskeyword(word) or word in (
        "program",
        "result",
        "other",
        "given",
        *vars(builtins),
    )
    return f"my_{word}" if is_taken else word
