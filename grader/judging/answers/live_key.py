"""Defines the answer key that runs the solution, in a guest of its own and once for each call."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...sandbox import nested, wire
from ...sandbox.box import Sandbox
from ...sandbox.inputs import Inputs
from ...sandbox.program import Program
from ...sandbox.replies import Outcome
from ...sandbox.run import Transcript
from ..running import crashes
from ..running.batch import Batch
from ..running.failure import Failure
from ..running.session import Session
from ..running.step import Step
from .key import AnswerKey, Known, Named, SolutionError, Versions
from .set_order import noting_set_order, with_sets_reversed
from .stand_ins import Calls, StandInTables

Learn = Callable[[str], Iterator[tuple[str, Named]]]

_LEARNED = (
    "answers",
    "runs",
    "steps",
    "functions_called",
    "stand_ins",
    "tested",
    "gives_objects",
    "gives_exact_numbers",
)
_NEEDS_INPUTS = re.compile(
    rb"\b((num|text)?input\(|stdin|argv|argparse|(url)?open\(|read_\w+\(|loadtxt\(|imread\("
    rb"|urlretrieve|requests|sqlite3|tkinter|pygame)"
)


class LiveKey(AnswerKey):
    """Runs the solution for each answer that is not yet recorded, and records that answer."""

    def __init__(
        self, sandbox: Sandbox, solution: Program, learn: Learn, versions: Callable[[str], Versions]
    ) -> None:
        """`learn` finds out how the known mistakes behave in a check, on first need."""
        self._session = Session(sandbox, solution)
        self._player = Session(sandbox, solution)
        self._session.is_solution = True
        other = with_sets_reversed(solution)
        self._with_sets_reversed = other and Session(sandbox, other)
        self._learn, self._versions = learn, versions
        self.constants_read: set[str] = set()
        try:
            guest, contents = self._session.load()
            # A solution without a `__main__` guard gets no inputs while it loads, so it may crash.
            asks = _NEEDS_INPUTS.search(solution.files[solution.main])
            for crash in contents.crashes:
                if crash.syntax or crash.missing_package or not asks:
                    raise crashes.crashed(crash, solution, "Loading it")
        except Failure as failure:
            raise SolutionError(failure.message) from None
        request, budget = {"do": "constants"}, self._session.budget
        encoded = guest.ask(request, budget, lambda reply: dict(reply["constants"]))
        values = {name: wire.decode(data) for name, data in encoded.items()}
        constants = {n: v for n, v in values.items() if not nested.found(v, wire.Opaque)}
        super().__init__(frozenset(contents.functions), constants)
        self._definitions = contents.functions
        self.nouns = {name: "variable" for name in contents.variables if name in values}
        self.nouns |= dict.fromkeys(contents.classes, "class")
        self.methods = frozenset(name for name, stub in contents.methods.items() if not stub)

    def _run_solution_step(self, step: Step, source: str) -> Outcome:
        self._player.budget.renew()
        try:
            return self._player.step(step, source)
        except Failure as failure:
            raise SolutionError(f"in the solution, {failure.message}") from None

    def _work_out(self, batch: Batch, cases: list[Any]) -> list[Outcome]:
        """Calls the solution on new cases, and notes each result that depends on a set's order."""
        self._session.budget.renew()
        try:
            dues = self._session.call(batch := replace(batch, cases=cases))
        except Failure as failure:
            raise SolutionError(f"in the solution, {failure.message}") from None
        if self._with_sets_reversed:
            self._with_sets_reversed.budget.renew()
            with contextlib.suppress(Failure):  # The order then counts.
                return list(map(noting_set_order, dues, self._with_sets_reversed.call(batch)))
        return dues

    def _run_solution(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None) -> Transcript:
        self._player.begin("")  # so that the seed is the same whatever was asked before
        run = self._player.run(inputs, call)
        if run.stopped and (failure := self._player.why_ended(run)):
            raise SolutionError(f"in the solution, {failure.message}")
        return run.copy()

    def versions_of(self, module: str) -> Versions:
        return self._versions(module)

    def constant(self, name: str) -> Any:
        """Returns the value of a constant of the solution's, and notes that a check read it."""
        if name not in self.constants:
            raise AttributeError(f"the solution has no function or constant called {name}")
        self.constants_read.add(name)
        return self.constants[name]

    def known_mistakes(self, check: str) -> Known:
        if check not in self.known:
            self.known[check] = dict(reversed(list(self._learn(check))))  # the first wins
        return self.known[check]

    def recognise(self, check: str, behaviour: str) -> Named | None:
        """Returns the first known mistake that behaves so. Later mistakes are not run at all."""
        return next((named for seen, named in self._learn(check) if seen == behaviour), None)

    def record_stand_ins(self, calls: Calls, hidden: bool) -> None:
        """Makes stand-ins from `calls` and from the calls that this key has answered so far."""
        self.stand_ins[hidden] = StandInTables(
            [*calls, *self._session.evidence.calls], self._definitions
        )

    def learned(self) -> dict[str, Any]:
        """Returns all that has been recorded so far, in the form that `restore` takes."""
        return {name: getattr(self, name) for name in _LEARNED}

    def restore(self, learned: dict[str, Any]) -> None:
        vars(self).update(learned)

    def close(self) -> None:
        """Ends the solution's guests. A later call without a recorded answer starts a new guest."""
        self._session.close()
        self._player.close()
        if self._with_sets_reversed:
            self._with_sets_reversed.close()
