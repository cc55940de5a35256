"""Makes up the answers, draws, arguments and files of a run, as the solution asks for them."""

import ast
import re
import sys
from collections.abc import Mapping
from typing import Any

from .answers import END_OF_INPUT, Answer, unpacked_splits
from .data_files import DataFile
from .picks import Picks
from .slots import Choice, Count
from .tracing import FILE
from .world import Population, Script, World

MOST_ANSWERS = 40


class Setting:
    """Holds a slot for each prompt, draw, argument and file that the solution was seen to use."""

    def __init__(self, tree: ast.Module, samples: Mapping[str, str]) -> None:
        self.most_answers = MOST_ANSWERS
        self.answers: dict[object, Answer] = {}
        self.files: dict[str, DataFile] = {}
        self.samples = dict(samples)  # the texts of data files, by name
        self._tree = tree
        self._texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        self._unpacked = unpacked_splits(tree)
        self._draws: dict[Population, Choice] = {}
        self._transcript = (ast.get_docstring(tree) or "").splitlines()
        self._command_line = _command_line(tree)
        self.takes_arguments = bool(self._command_line)
        self._switch = Choice([True, False])
        more = 2 if "argv[1:]" in ast.unparse(tree) else 0
        self._count = Count(len(self._command_line), len(self._command_line) + more)
        statements = (node for node in ast.walk(tree) if isinstance(node, ast.Expr))
        self._pauses = {one.lineno for one in statements if ast.unparse(one).startswith("input(")}

    @property
    def version(self) -> int:
        """Grows whenever a run has taught something about the inputs."""
        return len(self.named_files) + sum(1 + one.version for one in self.answers.values())

    @property
    def named_files(self) -> list[str]:
        return [name for name in self.files if name in self._texts]

    def answer_to(self, prompt: str, world: World) -> Answer | None:
        """Returns the slot for the prompt that is open now, or None if that is only a pause."""
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != FILE:
            frame = frame.f_back
        if frame.f_lineno in self._pauses:
            return None
        # One prompt in two places, before a loop and inside it, is one question.
        key = re.sub(r"\d+", "", prompt) or f"line {frame.f_lineno}"
        if key not in self.answers:
            screen = "".join(world.screen).rpartition(END_OF_INPUT)[2]
            label = prompt.strip() or screen.strip().rpartition("\n")[2]
            answer = self.answers[key] = Answer(label, screen, self._unpacked)
            ranges = [one for one in world.used.draws if isinstance(one, range)]
            answer.drawn = ranges[0] if ranges else None
            shown = (line.strip().partition(label) for line in self._transcript if label)
            answer.samples = [rest.strip() for before, found, rest in shown if found and not before]
            answer.relearn()
        return self.answers[key]

    def argument(self, position: int) -> Answer:
        position = min(position, len(self._command_line) - 1)
        if position not in self.answers:
            answer = self.answers[position] = Answer(self._command_line[position][0], "", {})
            answer.can_end = False
            answer.options = list(self._command_line[position][1])
            answer.is_menu = bool(answer.options)
        return self.answers[position]

    def arguments(self, picks: Picks) -> list[str]:
        if not self.takes_arguments:
            return []
        args: list[str] = []
        for position in range(picks.take(self._count)):
            name, _, has_value = self._command_line[min(position, len(self._command_line) - 1)]
            if name.startswith("-"):
                if picks.take(self._switch):
                    continue
                args.append(name)
            if has_value:
                args.append(self.typed_at(self.argument(position), picks))
        return args

    def typed_at(self, answer: Answer, picks: Picks) -> str:
        is_read, is_written = answer.is_used_to("open"), answer.is_used_to("create")
        if (is_read or is_written) and not answer.is_menu:
            ending = "csv" if "csv" in ast.unparse(self._tree) else "txt"
            sample = next(iter(self.samples), f"data.{ending}")
            answer.options = answer.samples[:1] or [sample if is_read else f"result.{ending}"]
            answer.is_menu = True
        return answer.typed(answer.make(picks))

    def draw_from(self, population: Population) -> Choice:
        return self._draws.setdefault(population, Choice(population, len(self._draws) < 3))

    def file(self, name: str) -> DataFile:
        if name not in self.files:
            self.files[name] = DataFile(name, self.samples.get(name), self._tree)
        return self.files[name]


def _command_line(tree: ast.Module) -> list[tuple[str, list[str], bool]]:
    """Lists the arguments: each one's name, its choices, and whether it has a value."""
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(_, "add_argument"), [*_, ast.Constant(str(name))]):
                named = {one.arg: one.value for one in node.keywords}
                listed = getattr(named.get("choices"), "elts", [])
                choices = [str(one.value) for one in listed if isinstance(one, ast.Constant)]
                found.append((name, choices, "action" not in named))
    code = ast.unparse(tree)
    positions = [int(at) for at in re.findall(r"argv\[(\d)(?::\])?", code)]
    names = {int(at): name for name, at in re.findall(r"(\w+) = [\w(.]*argv\[(\d)", code)}
    return found or [(names.get(at, ""), [], True) for at in range(1, max([0, *positions]) + 1)]


class MadeUpWorld(World):
    """Gives a run whatever the slots of its setting pick."""

    def __init__(self, setting: Setting, picks: Picks) -> None:
        super().__init__(Script())
        self._setting, self._picks = setting, picks

    def begin(self) -> None:
        # A right program may read a file at its start, which the solution reads only on demand.
        for name in self._setting.named_files:
            self.lay(name)

    def next_answer(self, prompt: str) -> str | None:
        if len(self.used.answers) >= self._setting.most_answers:
            return None
        answer = self._setting.answer_to(prompt, self)
        return self._setting.typed_at(answer, self._picks) if answer else ""

    def next_draw(self, population: Population) -> Any:
        return self._picks.take(self._setting.draw_from(population))

    def content(self, name: str) -> str | None:
        return self._setting.file(name).make(self._picks)

    def arguments(self) -> list[str]:
        return self._setting.arguments(self._picks)

    def take_files(self, kept: set[str]) -> dict[str, bytes]:
        written = super().take_files(kept)
        for name, data in written.items():
            # What the solution adds to a file shows what an earlier run would have left there.
            if data and (file := self._setting.files.get(name)) and file.is_guessed:
                file.take_sample(data.decode(errors="replace"), name)
        return written


class ExampleWorld(World):
    """Runs one of the instructor's scripts, and keeps each input as an example for its slot."""

    def __init__(self, setting: Setting, given: Script) -> None:
        super().__init__(given)
        self._setting = setting
        setting.samples = given.files | setting.samples

    def next_answer(self, prompt: str) -> str | None:
        text, answer = super().next_answer(prompt), self._setting.answer_to(prompt, self)
        return _kept(answer, text) if answer and text not in (None, END_OF_INPUT) else text

    def arguments(self) -> list[str]:
        args = self.given.args
        if any(arg.startswith("-") for arg in args) or not self._setting.takes_arguments:
            return args
        return [_kept(self._setting.argument(at), arg) for at, arg in enumerate(args)]


def _kept(answer: Answer, text: Any) -> str:
    answer.samples.append(text)
    answer.relearn()
    return answer.typed(text)
