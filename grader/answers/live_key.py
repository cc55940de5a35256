"""The key that has the solution at hand. It runs in a guest of its own, and each call once."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..running import crashes as explain
from ..running.batch import Batch
from ..running.failure import Failure
from ..running.session import Session
from ..sandbox import wire
from ..sandbox.box import Sandbox
from ..sandbox.names import call_key
from ..sandbox.program import Program
from ..sandbox.replies import Outcome
from ..sandbox.wire import Message
from .key import Key, Known, Named

Calls = list[tuple[Batch, list[Outcome]]]
Learn = Callable[[str], Iterator[tuple[str, Named]]]

_MAX_REPLAYS = 300  # of one call that rolls dice


class SolutionError(Exception):
    """The solution could not answer. That is never a student's failure."""


class Reference(Key):
    def __init__(self, sandbox: Sandbox, solution: Program, learn: Learn) -> None:
        """`learn` finds out how the known mistakes behave in a check, on first need."""
        self._session = Session(sandbox, solution)
        self._learn = learn
        self.constants_read: set[str] = set()
        try:
            guest, contents = self._session.load()
            # A program without a guard meets Enter at its prompts here, and may well crash on it.
            asks = re.search(rb"\binput\(|\bstdin\b", solution.files[solution.main])
            for crash in contents.crashes:
                if crash.syntax or crash.missing_package or not asks:
                    raise explain.crashed(crash, solution, "Loading it")
        except Failure as failure:
            raise SolutionError(failure.message) from None
        request, budget = {"do": "constants"}, self._session.budget
        encoded = guest.ask(request, budget, lambda reply: dict(reply["constants"]))
        values = {name: wire.decode(data) for name, data in encoded.items()}
        constants = {n: v for n, v in values.items() if not isinstance(v, wire.Opaque)}
        super().__init__(frozenset(contents.functions), constants)

    def _work_out(self, batch: Batch, cases: list[Any]) -> list[Outcome]:
        self._session.budget.renew()
        try:
            return self._session.call(replace(batch, cases=cases))
        except Failure as failure:
            raise SolutionError(f"in the solution, {failure.message}") from None

    def constant(self, name: str) -> Any:
        if name not in self.constants:
            raise AttributeError(f"the solution has no function or constant called {name}")
        self.constants_read.add(name)
        return self.constants[name]

    def known_mistakes(self, check: str) -> Known:
        if check not in self.known:
            self.known[check] = dict(reversed(list(self._learn(check))))  # the first wins
        return self.known[check]

    def recognise(self, check: str, behaviour: str) -> Named | None:
        """Tries no more mistakes than it must, as each takes a guest."""
        return next((named for seen, named in self._learn(check) if seen == behaviour), None)

    def record_stand_ins(self, calls: Calls, hidden: bool) -> None:
        """Keep the solution's answers to `calls`, and to its own calls so far."""
        self.stand_ins[hidden] = _StandIns([*calls, *self._session.evidence.calls])

    def close(self) -> None:
        """Ends the guest. A call that has no answer yet starts another."""
        self._session.close()


class _StandIns(dict[str, Message]):
    """Works out each function's table on first need, as few students need any."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def __missing__(self, name: str) -> Message:
        calls: dict[str, list[int]] = {}
        numbers: dict[Outcome, int] = {}  # calls that went alike share an outcome
        replays: list[Message] = []
        for batch, outcomes in self._calls:
            if batch.name != name or not batch.screens:
                continue
            for case, outcome in zip(batch.cases, outcomes, strict=True):
                fitting = calls.setdefault(call_key([*case, *batch.named.values()]), [])
                if not outcome.prompts and len(fitting) < (_MAX_REPLAYS if outcome.draws else 1):
                    if outcome not in numbers:
                        numbers[outcome] = len(replays)
                        replays.append(_replay(outcome))
                    fitting.append(numbers[outcome])
        self[name] = {"calls": calls, "replays": replays}
        return self[name]


def _replay(outcome: Outcome) -> Message:
    return {
        "value": wire.encode(outcome.value),
        "changed": wire.encode(list(outcome.changed or ())),
        "screen": outcome.screen,
        "draws": outcome.draws,
        "raised": outcome.crash and outcome.crash.kind,
        "error": outcome.crash and outcome.crash.message,
    }
