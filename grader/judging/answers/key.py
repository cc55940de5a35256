"""Defines the answer key, which is all that marking knows of the solution, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...sandbox.inputs import Inputs
from ...sandbox.program import Program
from ...sandbox.replies import Outcome
from ...sandbox.run import Transcript
from ...sandbox.wire import Message
from ..running.batch import Batch
from ..running.step import Step
from ..running.values import stable_repr

Named = tuple[str, str]  # a known mistake's id and hint
Known = dict[str, Named]  # by behaviour
Versions = tuple[Program, dict[Named, Program]]  # a right module, and one for each known mistake


class SolutionError(Exception):
    """Says that the solution could not answer, which is never a student's failure."""


class NoAnswerError(BaseException):
    """Says that the key lacks a call. An author's `except Exception` must not catch this."""


@dataclass(eq=False)
class AnswerKey:
    """Looks up the solution's recorded answers. Only the subclass `LiveKey` runs the solution."""

    functions: frozenset[str]
    constants: dict[str, Any]
    answers: dict[str, dict[str, Outcome]] = field(default_factory=dict)  # by script and case
    functions_called: dict[str, frozenset[str]] = field(default_factory=dict)  # by check
    # The outer key says whether hidden checks' calls are included. A student's kit has only False.
    stand_ins: dict[bool, dict[str, Message]] = field(default_factory=dict)
    known: dict[str, Known] = field(default_factory=dict)  # by check
    runs: dict[str, Transcript] = field(default_factory=dict)  # by their inputs
    steps: dict[str, Outcome] = field(default_factory=dict)  # by their keys
    nouns: dict[str, str] = field(default_factory=dict)  # "class" or "variable", by name
    methods: frozenset[str] = frozenset()  # those with a body, such as Account.withdraw
    # These name the functions that were seen to return objects, and Decimals or Fractions.
    gives_objects: set[str] = field(default_factory=set)
    gives_exact_numbers: set[str] = field(default_factory=set)
    tested: dict[str, set[str]] = field(default_factory=dict)  # by each check that runs own tests
    is_solution: bool = True
    _batches: dict[tuple[str, bytes], list[Outcome]] = field(default_factory=dict)

    @property
    def classes(self) -> set[str]:
        return {name for name, noun in self.nouns.items() if noun == "class"}

    def noun_for(self, name: str) -> str:
        return self.nouns.get(name, "function")

    def step(self, step: Step, source: str) -> Outcome:
        if step.key not in self.steps:
            self.steps[step.key] = self._run_solution_step(step, source)
        return self.steps[step.key]

    def _run_solution_step(self, step: Step, source: str) -> Outcome:
        raise NoAnswerError(source)

    def call(self, batch: Batch) -> list[Outcome]:
        """Returns the solution's outcome for each case of the batch."""
        script = stable_repr((batch.name, batch.named, batch.inputs))
        if batch.snapshot is None:
            return self._look_up(batch, script)
        if (key := (script, batch.snapshot)) not in self._batches:
            self._batches[key] = self._look_up(batch, script)
        return self._batches[key]

    def _look_up(self, batch: Batch, script: str) -> list[Outcome]:
        answers = self.answers.setdefault(script, {})
        keys = list(map(stable_repr, batch.cases))
        new = {key: args for key, args in zip(keys, batch.cases, strict=True) if key not in answers}
        if new:
            answers.update(zip(new, self._work_out(batch, list(new.values())), strict=True))
        return [answers[key] for key in keys]

    def _work_out(self, batch: Batch, cases: list[Any]) -> list[Outcome]:
        raise NoAnswerError(batch.name)

    def run(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None = None) -> Transcript:
        if (key := stable_repr((inputs, call))) not in self.runs:
            self.runs[key] = self._run_solution(inputs, call)
        return replace(self.runs[key], inputs=inputs, call=call)

    def answer(self, run: Transcript, text: str) -> Transcript:
        return self.run(run.inputs.and_answer(text), run.call)

    def _run_solution(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None) -> Transcript:
        raise NoAnswerError(call[0] if call else "program")

    def versions_of(self, module: str) -> Versions:
        """Returns the code that a student's tests are run on, which no recording has."""
        raise NoAnswerError(module)

    def crashed(self, batch: Batch, case: int, outcome: Outcome) -> SolutionError:
        kind = outcome.crash and outcome.crash.title
        return SolutionError(f"the solution's {batch.show(case)} raised {kind}")

    def why_ended(self, run: Transcript) -> SolutionError | None:
        if crash := run.crash:
            return SolutionError(f"the solution raised {crash.title}: {crash.message}")
        return None

    def is_constant(self, name: str) -> bool:
        """Returns whether `name` is a constant or unknown. `constant` raises if it is unknown."""
        return name in self.constants or not (name in self.functions or name in self.nouns)

    def constant(self, name: str) -> Any:
        if name not in self.constants:
            raise NoAnswerError(name)
        return self.constants[name]

    def known_mistakes(self, check: str) -> Known:
        return self.known.get(check, {})

    def recognise(self, check: str, behaviour: str) -> Named | None:
        return self.known_mistakes(check).get(behaviour)
