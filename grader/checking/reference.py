"""The solution's constants and answers. It runs in a guest of its own, and each call once."""

from dataclasses import replace
from typing import Any

from ..sandbox import wire
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..sandbox.replies import Outcome
from ..sandbox.wire import Message
from . import explain
from .batches import Batch
from .failure import Failure
from .session import Session

_MAX_REPLAYS = 300  # of one call that rolls dice


class SolutionError(Exception):
    """The solution could not answer. That is never a student's failure."""


class Reference:
    def __init__(self, sandbox: Sandbox, solution: Program) -> None:
        self._session = Session(sandbox, solution)
        self._answers: dict[str, dict[str, Outcome]] = {}
        self._batches: dict[tuple[str, bytes], list[Outcome]] = {}
        self._recorded: dict[str, dict[str, tuple[Any, list[Outcome]]]] = {}
        self._stand_ins: dict[str, list[Any]] = {}
        try:
            guest, contents = self._session.load()
            if contents.crashes:
                raise explain.crashed(contents.crashes[0], solution, "Loading it")
        except Failure as failure:
            raise SolutionError(failure.message) from None
        self.functions = frozenset(contents.functions)
        request, budget = {"do": "constants"}, self._session.budget
        encoded = guest.ask(request, budget, lambda reply: dict(reply["constants"]))
        values = {name: wire.decode(data) for name, data in encoded.items()}
        self.constants = {n: v for n, v in values.items() if not isinstance(v, wire.Opaque)}

    def call(self, batch: Batch) -> list[Outcome]:
        script = repr((batch.name, batch.named, batch.dice or (), batch.answers or ()))
        if batch.snapshot is None:
            return self._look_up(batch, script)
        if (key := (script, batch.snapshot)) not in self._batches:
            self._batches[key] = self._look_up(batch, script)
        return self._batches[key]

    def _look_up(self, batch: Batch, script: str) -> list[Outcome]:
        answers = self._answers.setdefault(script, {})
        keys = [repr(args) for args in batch.cases]
        new = {key: args for key, args in zip(keys, batch.cases, strict=True) if key not in answers}
        if new:
            self._session.budget.renew()
            try:
                outcomes = self._session.call(replace(batch, cases=list(new.values())))
            except Failure as failure:
                raise SolutionError(f"in the solution, {failure.message}") from None
            answers.update(zip(new, outcomes, strict=True))
        return [answers[key] for key in keys]

    def finish_recording(self, calls: list[tuple[Batch, list[Outcome]]]) -> None:
        """Keep the solution's answers to `calls` and to its own calls so far, for stand-ins."""
        for batch, outcomes in [*calls, *self._session.evidence.calls]:
            if not batch.screens:
                continue
            recorded = self._recorded.setdefault(batch.name, {})
            for case, outcome in zip(batch.cases, outcomes, strict=True):
                args = [*case, *batch.named.values()]
                replays = recorded.setdefault(repr(args), (args, []))[1]
                if not outcome.prompts and len(replays) < (_MAX_REPLAYS if outcome.draws else 1):
                    replays.append(outcome)
        self.close()

    def stand_in(self, name: str) -> list[Any]:
        if name not in self._stand_ins:
            calls = self._recorded.get(name, {}).values()
            self._stand_ins[name] = [[wire.encode(a), list(map(_replay, r))] for a, r in calls]
        return self._stand_ins[name]

    def close(self) -> None:
        """Ends the guest. A call that has no answer yet starts another."""
        self._session.close()


def _replay(outcome: Outcome) -> Message:
    return {
        "value": wire.encode(outcome.value),
        "changed": wire.encode(list(outcome.changed or ())),
        "screen": outcome.screen,
        "draws": outcome.draws,
        "raised": outcome.crash and outcome.crash.kind,
        "error": outcome.crash and outcome.crash.message,
    }
