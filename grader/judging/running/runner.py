"""What a check can ask of a program, be it the student's or the solution."""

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
        """What comes of that step with objects, after those before it. `source` words it."""

    def call(self, batch: Batch) -> list[Outcome]:
        """One outcome for each case."""

    def run(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None = None) -> Transcript:
        """The whole program, or one call, up to the first prompt that has no answer."""

    def answer(self, run: Transcript, text: str) -> Transcript:
        """That run, taken on to its next prompt."""

    def crashed(self, batch: Batch, case: int, outcome: Outcome) -> BaseException:
        """What to raise for a call that crashed."""

    def why_ended(self, run: Transcript) -> BaseException | None:
        """What to raise for a run that crashed or was stopped."""
