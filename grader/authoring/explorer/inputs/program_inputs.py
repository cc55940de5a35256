"""Makes up the answers, draws, command line and files of a run, as the solution asks for them."""

import ast
import inspect
import re
import sys
from collections.abc import Mapping
from typing import Any

from ..running.runner import SOLUTION_FILE
from ..running.scripted_io import END_OF_INPUT, HUNDREDTHS, Population, Script, ScriptedIO
from ..usage.reader import usage_in
from ..usage.usage import ITEM, Usage
from ..values.choices import Choice, Length
from ..values.numbers import Number
from ..values.shapes import Items
from ..values.sources import ValueChooser, ValueSource
from .answers import Answer
from .command_line import command_line_of
from .data_files import DataFile, file_name_for
from .example_texts import example_texts_in, remarks_in

_MOST_ANSWERS = 40
_WORD = re.compile(r"[^\W\d_]+")


class ProgramInputs:
    """Holds a source for each prompt, draw, argument and file that the solution was seen to use."""

    def __init__(self, source: str, tree: ast.Module, samples: Mapping[str, str]) -> None:
        self.most_answers = _MOST_ANSWERS
        self.answers: dict[object, Answer] = {}  # by the prompt, or by an argument's position
        self.samples = dict(samples)  # the texts of data files, by name
        self.arguments = command_line_of(tree)
        self._tree = tree
        # With several prompts, it is not known which of them an example is for.
        self._remarks = remarks_in(source) if ast.unparse(tree).count("input(") == 1 else ""
        self._constants = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        texts = (one for one in self._constants if isinstance(one, str))
        self._words_in_code = {word for text in texts for word in _WORD.findall(text)}
        # A sample is there from the start, since the solution may first ask whether it exists.
        named = (name for name in samples if name in self._constants)
        self.files = {name: DataFile(name, samples[name], tree) for name in named}
        self._draws: dict[Population, ValueSource] = {HUNDREDTHS: Number(0.01, 0.99, 2, 0, 0.99)}
        self._omits_option = Choice([True, False])
        extra = 2 if "argv[1:]" in ast.unparse(tree) else 0
        self._argument_count = Length(len(self.arguments), len(self.arguments) + extra)
        statements = (node for node in ast.walk(tree) if isinstance(node, ast.Expr))
        self._pauses = {one.lineno for one in statements if ast.unparse(one).startswith("input(")}

    @property
    def facts_learned(self) -> int:
        """Counts the files and prompts that runs have shown so far."""
        return len(self.files_named_in_code) + len(self.answers)

    @property
    def files_named_in_code(self) -> list[str]:
        return [name for name in self.files if name in self._constants and "://" not in name]

    def _spare_sample(self, label: str = "") -> str:
        """Returns a sample that the code does not name, and if it can one that the label does."""
        spare = [name for name in self.samples if name not in self._constants]
        return max(spare, key=lambda name: name[:6].lower() in label.lower(), default="")

    def source_for_prompt(self, prompt: str, run: ScriptedIO) -> Answer | None:
        """Returns the source for the prompt that is open now, or None if that is only a pause."""
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != SOLUTION_FILE:
            frame = frame.f_back
        if frame.f_lineno in self._pauses:
            return None
        # One prompt in two places is one question, and so is one with a name or a number in it.
        fixed_words = [word for word in _WORD.findall(prompt) if word in self._words_in_code]
        place = frame.f_code.co_name, frame.f_lasti
        key = " ".join(fixed_words) or re.sub(r"\w", "", prompt) or place
        if key not in self.answers:
            self.answers[key] = self._new_answer(prompt, run)
        drawn = [one for values in run.used.draws.values() for one in values]
        words = [one.strip() for one in (*run.used.files.values(), *drawn) if isinstance(one, str)]
        self.answers[key].secret_word = next(filter(str.isalpha, reversed(words)), "")
        return self.answers[key]

    def _new_answer(self, prompt: str, run: ScriptedIO) -> Answer:
        """Returns the source for a new prompt, with any answers that the file's docstring shows."""
        screen = "".join(run.screen).rpartition(END_OF_INPUT)[2]
        label = prompt.strip() or screen.strip().rpartition("\n")[2]
        secret = next((one for one in run.used.draws if isinstance(one, range)), None)
        answer = Answer(label, screen, self._usage_of_open_prompt(), secret)
        for line in map(str.strip, (ast.get_docstring(self._tree) or "").splitlines()):
            if label and line.startswith(label):
                answer.add_sample(line.removeprefix(label).strip())
        for text in [] if answer.samples else example_texts_in(self._remarks, prompt):
            answer.add_sample(text)
        return answer

    def _usage_of_open_prompt(self) -> Usage:
        """Returns how the answer is used by the outermost caller that is handed it as it is."""
        own = (one.positions for one in inspect.stack(0) if one.filename == SOLUTION_FILE)
        places = [(one.end_lineno, one.end_col_offset) for one in own if one]
        usages = [usage for at in places if (usage := usage_in(self._tree).answers.get(at))]
        piped = usage_in(self._tree).attributes["stdin"][ITEM].note("typed")
        return next((one for one in usages if one.is_converted), [piped, *usages][-1])

    def source_for_argument(self, position: int) -> Answer:
        position = min(position, len(self.arguments) - 1)
        if position not in self.answers:
            name, usage, choices, _ = self.arguments[position]
            answer = self.answers[position] = Answer(name, "", usage.note("typed"))
            answer.is_typed, answer.options, answer.is_menu = False, list(choices), bool(choices)
        return self.answers[position]

    def source_for_draw(self, population: Population) -> ValueSource:
        has_traits = len(self._draws) < 4  # A deck that shrinks has a new population at each draw.
        return self._draws.setdefault(population, Choice(population, has_traits))

    def source_for_file(self, name: str) -> DataFile:
        if name not in self.files:
            # A file whose name the code is given is like any sample that the code does not name.
            like = name if name in self._constants or name in self.samples else self._spare_sample()
            self.files[name] = DataFile(name, self.samples.get(like), self._tree)
        return self.files[name]

    def make_command_line(self, chooser: ValueChooser) -> list[str]:
        args: list[str] = []
        for position in range(chooser.take(self._argument_count) if self.arguments else 0):
            name, _, _, has_value = self.arguments[min(position, len(self.arguments) - 1)]
            if name.startswith("-"):
                if chooser.take(self._omits_option):
                    continue
                args.append(name)
            if has_value:
                args.append(self.make_answer(self.source_for_argument(position), chooser))
        return args

    def make_answer(self, answer: Answer, chooser: ValueChooser) -> str:
        """Returns what is typed. Where the solution opens the answer, that is one file's name."""
        if answer.usage.has("opens", "creates") and not answer.is_menu:
            label = f"{answer.prompt} {answer.usage.label}"
            spare = self._spare_sample(label) if answer.usage.has("opens") else ""
            name = spare or file_name_for(answer.usage, self._tree)
            answer.options, answer.is_menu = answer.samples[:1] or [name], True
        return answer.make(chooser)


class MadeUpIO(ScriptedIO):
    """Gives a run new inputs, which the sources in `inputs` make up as they are needed."""

    def __init__(self, inputs: ProgramInputs, chooser: ValueChooser) -> None:
        super().__init__(Script())
        self._inputs, self._chooser = inputs, chooser
        self._previous: Answer | None = None

    def next_answer(self, prompt: str) -> str | None:
        if len(self.used.answers) >= self._inputs.most_answers:
            return None
        answer = self._inputs.source_for_prompt(prompt, self)
        previous, self._previous = self._previous, answer
        if answer and previous and isinstance(answer.parts, Items) and not answer.options:
            # A count says how many values the next line has, and all rows of a table are alike.
            before = self.used.answers[-1]
            if previous is answer or (previous.is_count and before.isdigit()):
                size = len(re.findall(r"[\w.]+", before)) if previous is answer else int(before)
                return str(answer.parts.make_of_length(max(1, size), self._chooser))
        return self._inputs.make_answer(answer, self._chooser) if answer else ""

    def next_draw(self, population: Population) -> Any:
        return self._chooser.take(self._inputs.source_for_draw(population))

    def file_text(self, name: str) -> str | bytes | None:
        return self._inputs.source_for_file(name).make(self._chooser)

    def command_line(self) -> list[str]:
        return self._inputs.make_command_line(self._chooser)

    def put_first_files(self) -> None:
        # A right program may read a file at its start, which the solution reads only on demand.
        for name in self._inputs.files_named_in_code:
            self.put_file(name)

    def collect_files(self, kept: set[str]) -> dict[str, bytes]:
        written = super().collect_files(kept)
        for name, file in self._inputs.files.items():
            file.is_read |= name in self.files_read
            if data := written.get(name):
                file.learn_from_written(data.decode(errors="replace"), name, self.used)
        return written


class ExampleIO(ScriptedIO):
    """Gives a run one of the instructor's scripts, and keeps each input as a sample in `inputs`."""

    def __init__(self, inputs: ProgramInputs, given: Script) -> None:
        super().__init__(given)
        self._inputs = inputs
        own = {name: str(text) for name, text in (given.files | given.web).items()}
        inputs.samples = own | inputs.samples

    def next_answer(self, prompt: str) -> str | None:
        text, answer = super().next_answer(prompt), self._inputs.source_for_prompt(prompt, self)
        if answer and text is not None and text != END_OF_INPUT:
            answer.add_sample(text)
        return text

    def command_line(self) -> list[str]:
        args, inputs = self.given.args, self._inputs
        if inputs.arguments and not any(arg.startswith("-") for arg in args):
            for at, arg in enumerate(args):
                inputs.source_for_argument(at).add_sample(arg)
        return args
