"""The `student` and `solution` that a check receives."""

import copy
from dataclasses import dataclass, replace
from typing import Any

from ..answers.key import AnswerKey
from ..running.batch import Batch
from ..running.runner import Runner
from ..running.session import Session
from ..running.values import show
from ..sandbox.replies import Outcome


class Function:
    """A function in a guest. Calling it gives a plain value."""

    def __init__(self, name: str, runner: Runner) -> None:
        self.name = name
        self.runner = runner

    def __call__(self, *args: Any, **named: Any) -> Any:
        batch = Batch(self.name, [args], named)
        outcome = self.once(batch)
        if outcome.crash:
            raise self.runner.crashed(batch, 0, outcome)
        return outcome.value

    def once(self, batch: Batch) -> Outcome:
        # Copies, because what a check does to its values must not change what is recorded.
        [recorded] = self.runner.call(replace(batch, cases=[copied(batch.cases[0])]))
        outcome = replace(recorded, value=copied(recorded.value), changed=copied(recorded.changed))
        if isinstance(self.runner, Session):
            self.runner.evidence.recent_calls.append(f"{batch.show()} {what_it_did(outcome)}")
        return outcome


def copied(value: Any) -> Any:
    return value if value is None or type(value) is int else copy.deepcopy(value)


def what_it_did(outcome: Outcome) -> str:
    return f"raised {outcome.crash.kind}" if outcome.crash else f"returned {show(outcome.value)}"


@dataclass(frozen=True)
class ProgramHandle:
    """Every public attribute is one of the program's, so ours start with an underscore.

    The solution's is equal from check to check, so `functools.cache` can keep what it gave.
    """

    _runner: Runner

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if isinstance(self._runner, AnswerKey) and name not in self._runner.functions:
            return copied(self._runner.constant(name))
        return Function(name, self._runner)
