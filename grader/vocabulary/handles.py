"""The `student` and `solution` that a check receives."""

import copy
from dataclasses import dataclass, replace
from typing import Any

from ..answers.key import Key
from ..answers.live_key import SolutionError
from ..running.batch import Batch
from ..running.session import Session
from ..running.values import show
from ..sandbox.replies import Outcome


class Function:
    """A function in a guest. Calling it gives a plain value."""

    def __init__(self, name: str, party: Session | Key) -> None:
        self.name = name
        self.party = party

    def __call__(self, *args: Any, **named: Any) -> Any:
        batch = Batch(self.name, [args], named)
        outcome = self.once(batch)
        if outcome.crash is None:
            return outcome.value
        if isinstance(self.party, Session):
            raise self.party.crashed(batch, 0, outcome)
        raise SolutionError(f"the solution's {batch.show()} raised {outcome.crash.kind}")

    def once(self, batch: Batch) -> Outcome:
        # Copies, because what a check does to its values must not change what is recorded.
        [recorded] = self.party.call(replace(batch, cases=[copied(batch.cases[0])]))
        outcome = replace(recorded, value=copied(recorded.value), changed=copied(recorded.changed))
        if isinstance(self.party, Session):
            self.party.evidence.trail.append(f"{batch.show()} {what_it_did(outcome)}")
        return outcome


def copied(value: Any) -> Any:
    return value if value is None or type(value) is int else copy.deepcopy(value)


def what_it_did(outcome: Outcome) -> str:
    return f"raised {outcome.crash.kind}" if outcome.crash else f"returned {show(outcome.value)}"


class Student:
    """Every public attribute is a function of the student's, so ours start with an underscore."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __getattr__(self, name: str) -> Function:
        if name.startswith("__"):
            raise AttributeError(name)
        return Function(name, self._session)


@dataclass(frozen=True)
class Solution:
    """Equal from check to check, so that `functools.cache` can keep what is derived from it."""

    _key: Key

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in self._key.functions:
            return Function(name, self._key)
        return copied(self._key.constant(name))
