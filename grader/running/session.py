"""One program in the sandbox over a series of checks: its guests, its loading and its time."""

import difflib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from ..results import Status
from ..sandbox.box import Sandbox
from ..sandbox.guest import Guest, StoppedError
from ..sandbox.inputs import Inputs
from ..sandbox.names import plain
from ..sandbox.program import Budget, Program
from ..sandbox.replies import (
    Contents,
    Crash,
    Definition,
    Outcome,
    Position,
    contents_in,
    outcomes_in,
    texts,
)
from ..sandbox.run import Run, Transcript
from ..sandbox.wire import Message, WireError
from . import crashes
from .batch import Batch
from .failure import Failure


@dataclass
class Evidence:
    """What the program was seen to do in one check."""

    calls: list[tuple[Batch, list[Outcome]]] = field(default_factory=list)
    functions_called: set[str] = field(default_factory=set)
    runs: list[Run] = field(default_factory=list)
    stand_ins_used: set[str] = field(default_factory=set)
    other_draws: tuple[str, ...] = ()
    screen: str = ""  # of the game that was played last, unless a call has come since
    facts: list[str] = field(default_factory=list)  # what `agree` took for them, for `verify`
    doubtful: Failure | None = None  # it counts unless the check fails for sure
    warnings: list[str] = field(default_factory=list)
    recent_calls: list[str] = field(default_factory=list)  # since the last expect, in words


class Session:
    """`names` are the solution's functions; `stand_ins` answer for some of the program's own."""

    def __init__(
        self,
        sandbox: Sandbox,
        program: Program,
        names: Collection[str] = (),
        stand_ins: Message | None = None,
    ) -> None:
        self.program = program
        self.limits = sandbox.limits
        self.budget = Budget(self.limits.seconds)
        self.evidence = Evidence()
        self.recording = False  # its calls will serve as stand-ins
        self.renamed: dict[str, str] = {}
        self.missing_packages: set[str] = set()
        self._sandbox = sandbox
        self._names = names
        self._stand_ins = stand_ins
        self._seed = ""
        self._guests: list[Guest] = []
        self._loaded: tuple[Guest, Contents] | None = None
        self._functions: dict[str, Definition] = {}
        self._skipped: list[Position] = []
        self._unloadable: Failure | None = None
        self._hangs_on_loading = False
        self._finished_runs: dict[object, Run] = {}
        self._hung_runs: dict[object, StoppedError] = {}

    def begin(self, seed: str) -> None:
        """Start afresh for the next check."""
        for run in self.evidence.runs:
            run.abandon()
        self._seed, self._loaded = seed, None
        self.evidence = Evidence()
        self.budget.renew()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._loaded = None
        while self._guests:
            self._guests.pop().close()

    def _idle_guests(self) -> Iterator[Guest]:
        """A game may wait at a prompt while the check calls functions, so there can be several."""
        busy = [run.guest for run in self.evidence.runs if run.holds_guest]
        busy += [self._loaded[0]] if self._loaded else []
        self._guests = [guest for guest in self._guests if guest.alive]
        return (guest for guest in self._guests if guest not in busy and guest.stays_usable())

    def _new_guest(self) -> Guest:
        self._guests.append(self._sandbox.start(self.program, self._stand_ins))
        return self._guests[-1]

    def load(self, seed: str = "") -> tuple[Guest, Contents]:
        """Load the functions. A top-level statement that stops its guest is left out for good."""
        while not (self._loaded and self._loaded[0].alive):
            if self._unloadable:
                raise self._unloadable
            self._loaded = None
            self._try_loading(seed or self._seed)
        return self._loaded

    def _try_loading(self, seed: str) -> None:
        used = next(self._idle_guests(), None)
        guest, running = used or self._new_guest(), Position()

        def observe(message: Message) -> None:
            nonlocal running
            if "statement" in message:
                running = Position.read(message["statement"])

        request = {
            "do": "load",
            "reset": used is not None,
            "seed": seed,
            "skip": [[place.file, place.line] for place in self._skipped],
            "definitions_only": len(self._skipped) > 1,
        }
        try:
            contents = guest.ask(request, Budget(self.limits.seconds), contents_in, observe)
        except StoppedError as stop:
            if used and not running.line:
                return  # an earlier check may have spoilt it; a new guest will tell
            self._hangs_on_loading |= stop.slow
            self._skipped.append(running)
            if len(self._skipped) > 2 or not running.line:
                self._unloadable = crashes.stopped(stop, self.program, self.limits)
        else:
            self._loaded = guest, contents
            self._functions = contents.functions
            for crash in contents.crashes:
                self._note_package(crash)

    def call(self, batch: Batch) -> list[Outcome]:
        self.evidence.functions_called.add(batch.name)
        self.evidence.screen = ""
        guest, contents = self.load()
        own_name = self._resolve(batch.name, contents)

        def observe(message: Message) -> None:
            self.evidence.stand_ins_used.update(texts(message, "stand_ins_used"))

        def read(reply: Message) -> list[Outcome]:
            self.evidence.other_draws = texts(reply, "other_draws")
            outcomes = list(outcomes_in(reply))
            ended_early = 0 < len(outcomes) < len(batch.cases) and outcomes[-1].crash
            if len(outcomes) != len(batch.cases) and not ended_early:
                raise WireError("not one outcome for each call")
            return outcomes

        try:
            outcomes = guest.ask(batch.request() | {"name": own_name}, self.budget, read, observe)
        except StoppedError as stop:
            case = 0 if len(batch.cases) == 1 else stop.case
            known = 0 <= case < len(batch.cases)
            during = batch.show(case) if known else f"{batch.name}(...)"
            failure = crashes.stopped(stop, self.program, self.limits, during)
            failure.args_given = batch.cases[case] if known else None
            raise failure from None
        if len(outcomes) < len(batch.cases):
            raise self.crashed(batch, len(outcomes) - 1, outcomes[-1])
        self.evidence.calls.append((batch, outcomes))
        return outcomes

    def _resolve(self, name: str, contents: Contents) -> str:
        functions = contents.functions
        spellings = [own for own in functions if plain(own) == plain(name)]
        spellings = [own for own in spellings if own == name or own not in self._names]
        if spellings:
            # A finished fullHouse beats the starter's untouched full_house.
            own = min(spellings, key=lambda own: (functions[own].unwritten, own != name))
            if own != name:
                self.renamed[name] = own
            return own
        if crash := _left_undefined(name, contents):
            failure = crashes.crashed(crash, self.program, f"The code that defines {name}")
            failure.final = crash.syntax
            raise failure
        others = [own for own in functions if own not in self._names]
        hint = ""
        if name in contents.variables:
            hint = f"You have a variable or class called {name}. Should it be a function?"
        elif near := difflib.get_close_matches(name, others, 1, 0.6):
            hint = f"You have one called {near[0]}. Did you mean {name}?"
        message = f"There is no function called {name}."
        raise Failure(message, Status.MISSING, hint, final=True, cause="" if hint else "absent")

    def unwritten(self, name: str) -> bool:
        definition = self._functions.get(self.renamed.get(name, name))
        return bool(definition and definition.unwritten)

    def crashed(self, batch: Batch, case: int, outcome: Outcome) -> Failure:
        crash, contents = outcome.crash, self.load()[1]
        assert crash
        if crash.kind == "TypeError" and not crash.place.line and "argument" in crash.message:
            definition = contents.functions[self.renamed.get(batch.name, batch.name)]
            return Failure(
                f"Your function starts with def {batch.name}({definition.parameters}), "
                f"but is called as {batch.show(case)}.",
                hint="Does your def line have as many parameters as the one in the starter?",
                mistake="wrong_parameters",
                final=True,
            )
        during = batch.show(case)
        for _ in contents.crashes:  # a name is often undefined only because of an earlier error
            earlier = _left_undefined(crash.name, contents) if crash.kind == "NameError" else None
            if not earlier:
                break
            crash, during = earlier, ""
        self._note_package(crash)
        failure = crashes.crashed(crash, self.program, during)
        failure.args_given = batch.cases[case] if during and not crash.syntax else None
        if outcome.prompts and not batch.inputs.answers:
            failure.hint = "It asked for input. Should it work from its parameters instead?"
        return failure

    def _note_package(self, crash: Crash | None) -> None:
        if crash and crash.missing_package:
            self.missing_packages.add(crash.name)

    def run(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None = None) -> Transcript:
        """A run that left nothing to chance, or hung before its first prompt, is not repeated."""
        seed = f"{self._seed}/{len(self.evidence.runs) + (call is None)}"
        if inputs.experiment:
            seed = f"{self._seed}/experiment {inputs.experiment.seed}"
        if call:
            self.evidence.functions_called.add(call[0])
            return self._start(inputs, seed, call)
        hang = None if self._hangs_on_loading else inputs
        if stop := self._hung_runs.get(hang):
            raise crashes.stopped(stop, self.program, self.limits)
        if inputs in self._finished_runs:
            self.evidence.runs.append(self._finished_runs[inputs])
            return self._finished_runs[inputs]
        fresh_budget = self.budget.cpu > self.limits.seconds * 0.9
        run = self._start(inputs, seed)
        if run.stopped and run.stopped.slow and fresh_budget:
            self._hung_runs[hang] = run.stopped
        if (
            inputs.draws
            and not inputs.experiment
            and run.ending == "finished"
            and run.steered_draws == run.draws
        ):
            self._finished_runs[inputs] = run
        return run

    def _start(
        self, inputs: Inputs, seed: str, call: tuple[str, Sequence[Any]] | None = None
    ) -> Run:
        for older in [run for run in self.evidence.runs if run.holds_guest][:-1]:
            older.abandon()  # so that a check may leave any number of games waiting
        if call:
            self._loaded = None
            guest, contents = self.load(seed)
            self._loaded = None  # the run has this guest to itself now
            call = self._resolve(call[0], contents), call[1]
        else:
            guest = next(filter(Guest.reset, self._idle_guests()), None) or self._new_guest()
        self.evidence.runs.append(run := Run(guest, self.budget, inputs, seed, call))
        self.evidence.stand_ins_used.update(run.stand_ins_used)
        return run

    def answer(self, run: Transcript, text: str) -> Transcript:
        """A run that has given up its guest is repeated, with the same seed."""
        assert isinstance(run, Run)
        if not run.holds_guest:
            return self._start(run.inputs.and_answer(text), run.seed, run.call)
        run.answer(text)
        self.evidence.stand_ins_used.update(run.stand_ins_used)
        return run

    def release(self, run: Transcript) -> None:
        """Nobody will answer that run, so its guest can serve the next."""
        if isinstance(run, Run):
            run.abandon()

    def why_ended(self, run: Transcript) -> Failure | None:
        if run.stopped:
            return crashes.stopped(run.stopped, self.program, self.limits)
        self._note_package(run.crash)
        return crashes.crashed(run.crash, self.program) if run.crash else None


def _left_undefined(name: str, contents: Contents) -> Crash | None:
    for crash in contents.crashes:
        if plain(name) in map(plain, crash.leaves_undefined):
            return crash
    return None
