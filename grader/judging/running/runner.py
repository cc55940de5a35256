"""Says what a check can ask of a program, whether it is the student's or the solution."""

from collections.abc import Sequence
from typing import Any, Protocol

from ...sandbox.inputs import Inputs
from ...sandbox.replies import Outcome
from ...sandbox.run import Transcript
from .batch import Batch
from .step import Step


class Runner(Protocol):
    """A `Session` runs the student's program. An `AnswerKey` answers for the solution."""

    is_solution: bool

    def step(self, step: Step, source: str) -> Outcome:
        """Takes a step with objects, after those before it. `source` shows the step as code."""

    def call(self, batch: Batch) -> list[Outcome]:
        """Makes the calls, and returns one outcome for each case."""

    def run(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None = None) -> Transcript:
        """Runs the whole program, or one call, up to the first prompt that has no answer."""

    def answer(self, run: Transcript, text: str) -> Transcript:
        """Types an answer, and lets the run go on to its next prompt."""

    def crashed(self, batch: Batch, case: int, outcome: Outcome) -> BaseException:
        """Returns what to raise for a call that crashed."""

    def why_ended(self, run: Transcript) -> BaseException | None:
        """Returns what to raise for a run that crashed or was stopped, and else None."""
