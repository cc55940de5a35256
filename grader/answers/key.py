"""The answer key: all that marking needs to know of the solution, as plain data."""

from dataclasses import dataclass, field
from typing import Any

from ..running.batch import Batch
from ..running.values import stable_repr
from ..sandbox.replies import Outcome
from ..sandbox.wire import Message

Named = tuple[str, str]  # a known mistake's id and hint
Known = dict[str, Named]  # by behaviour


class NoAnswerError(BaseException):
    """The key was recorded without this call. It must slip past an author's broad `except`."""


@dataclass(eq=False)
class Key:
    """This one only looks things up. `Reference` asks the solution for what it lacks."""

    functions: frozenset[str]
    constants: dict[str, Any]
    answers: dict[str, dict[str, Outcome]] = field(default_factory=dict)  # by script and case
    subjects: dict[str, frozenset[str]] = field(default_factory=dict)  # what each check calls
    # By whether hidden checks went into them, and by function. The student kit has the others.
    stand_ins: dict[bool, dict[str, Message]] = field(default_factory=dict)
    known: dict[str, Known] = field(default_factory=dict)  # by check
    _batches: dict[tuple[str, bytes], list[Outcome]] = field(default_factory=dict)

    def call(self, batch: Batch) -> list[Outcome]:
        script = stable_repr((batch.name, batch.named, batch.dice or (), batch.answers or ()))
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

    def constant(self, name: str) -> Any:
        if name not in self.constants:
            raise NoAnswerError(name)
        return self.constants[name]

    def known_mistakes(self, check: str) -> Known:
        return self.known.get(check, {})

    def recognise(self, check: str, behaviour: str) -> Named | None:
        return self.known_mistakes(check).get(behaviour)
