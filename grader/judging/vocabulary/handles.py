"""Defines the `student` and `solution` objects that a check receives."""

import copy
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...sandbox import nested, wire
from ...sandbox.replies import Outcome
from ..answers.key import AnswerKey
from ..objects.handle import ObjectHandle
from ..objects.steps import Steps
from ..running.batch import Batch
from ..running.evidence import RecentCall
from ..running.failure import Failure
from ..running.runner import Runner
from ..running.session import Session
from ..running.values import show
from .recent import calls_as_cases

_EXACT = (Decimal, Fraction)


class Function:
    """Calls a function in a guest. It returns handles only if the solution's returns objects."""

    def __init__(self, name: str, steps: Steps) -> None:
        self.name = name
        self.runner = steps.runner
        self.steps = steps
        self._key = steps.key

    def __call__(self, *args: Any, **named: Any) -> Any:
        if self.takes_steps((args, named)):
            return self.handle()(*args, **named)
        batch = Batch(self.name, [args], named)
        outcome = self.once(batch)
        if outcome.crash:
            error = self.runner.crashed(batch, 0, outcome)
            if isinstance(error, Failure) and isinstance(self.runner, Session):
                evidence = self.runner.evidence
                made = evidence.calls[-1][0]
                error.cases = calls_as_cases(evidence, made, 0, lambda again: not again.crash)
            raise error
        return outcome.value

    def takes_steps(self, arguments: Any) -> bool:
        """Returns whether objects go in or come out, so that the call must go through `Steps`."""
        return self.name in self._key.gives_objects or bool(nested.found(arguments, ObjectHandle))

    def handle(self) -> Any:
        return self.steps.find(self.name, "function")

    def once(self, batch: Batch) -> Outcome:
        """Makes the batch's one call, and keeps it among the calls that feedback shows."""
        # Values are copied, so that a check which changes them does not change the recording.
        [recorded] = self.runner.call(replace(batch, cases=[copied(batch.cases[0])]))
        outcome = replace(recorded, value=self.value_of(recorded), changed=copied(recorded.changed))
        if isinstance(self.runner, Session):
            self.runner.evidence.recent_calls.append(recent_call(batch.show(), outcome))
        return outcome

    def value_of(self, outcome: Outcome) -> Any:
        """Returns a copy of the result, with floats for Decimals unless the solution's has them.

        For the solution, it also notes in the key whether it gives objects or exact numbers.
        """
        if self.runner.is_solution:
            if nested.found(outcome.value, wire.Opaque):
                self._key.gives_objects.add(self.name)
            if nested.found(outcome.value, _EXACT):
                self._key.gives_exact_numbers.add(self.name)
        if self.name in self._key.gives_exact_numbers:
            return copied(outcome.value)
        return nested.replaced(copied(outcome.value), _EXACT, _as_float_if_in_range)


def _as_float_if_in_range(number: Decimal | Fraction) -> Any:
    try:
        return float(number)
    except OverflowError:
        return number


def copied(value: Any) -> Any:
    return value if value is None or type(value) is int else copy.deepcopy(value)


def recent_call(shown_call: str, outcome: Outcome) -> RecentCall:
    return RecentCall(f"{shown_call} {what_it_did(outcome)}", not outcome.crash, outcome.value)


def what_it_did(outcome: Outcome) -> str:
    return f"raised {outcome.crash.title}" if outcome.crash else f"returned {show(outcome.value)}"


@dataclass(frozen=True)
class ProgramHandle:
    """Stands for a program. Its own fields start with `_`, since all else is the program's.

    The solution's handle is equal from check to check, so `functools.cache` can use it as a key.
    """

    _runner: Runner
    _steps: Steps = field(compare=False)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        key = self._steps.key
        noun = key.noun_for(name)
        if self._runner is key and key.is_constant(name):
            return copied(key.constant(name))
        if noun == "function":
            return Function(name, self._steps)
        return self._steps.find(name, noun)


def handle_for(runner: Runner, key: AnswerKey) -> ProgramHandle:
    return ProgramHandle(runner, Steps(runner, key))
