"""Runs one program over a series of checks, and keeps track of its guests, loading and time."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Self

from ...results import Place
from ...sandbox.box import Sandbox
from ...sandbox.guest import Guest, StoppedError
from ...sandbox.inputs import Inputs
from ...sandbox.program import Budget, Program
from ...sandbox.replies import Contents, Crash, Outcome, contents_in, outcome_in, outcomes_in, texts
from ...sandbox.run import Run, Transcript
from ...sandbox.watch import Watch
from ...sandbox.wire import Message, WireError
from . import crashes
from .batch import Batch
from .code import ParsedFile
from .crossing import require_crossing
from .definitions import definitions
from .evidence import Evidence
from .failure import Failure
from .lookup import left_undefined, own_name
from .places import place_in
from .skips import Skips
from .step import Step
from .tables import tables_of
from .values import show_call

_PARSE_SECONDS = 10


class Session:
    """Loads, calls and runs one program, in as many guests as that takes.

    `names` are the solution's functions, `stand_ins` replace some of the program's own, and `skips`
    is top-level code to leave out. With a `watch`, the session looks for faulty lines, not marks.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        program: Program,
        names: Collection[str] = (),
        stand_ins: Message | None = None,
        skips: Skips | None = None,
        watch: Watch | None = None,
    ) -> None:
        self.program = program
        self.limits = sandbox.limits
        self.budget = Budget(self.limits.seconds)
        self.watch = watch
        self.evidence = Evidence()
        self.is_solution = False  # If true, calls become stand-ins and faults are the author's.
        self.renamed: dict[str, str] = {}
        self.missing_packages: set[str] = set()
        self.sandbox = sandbox
        self._names = names
        self._stand_ins = stand_ins
        self._seed = ""
        self._guests: list[Guest] = []
        self._loaded: tuple[Guest, Contents] | None = None
        self.contents: Contents | None = None  # as last loaded
        self._last_step: Step | None = None  # the last step taken since loading
        self._parsed: dict[str, ParsedFile] = {}
        self.skips = skips or Skips()
        self._unloadable: Failure | None = None
        self._finished_runs: dict[object, Run] = {}
        self._hung_runs: dict[object, StoppedError] = {}

    def begin(self, seed: str) -> None:
        """Clears what the last check left behind, and sets the seed for the next check."""
        for run in self.evidence.runs:
            run.abandon()
        self._seed, self._loaded = seed, None
        self.evidence = Evidence()
        self.budget.renew()

    def relax_limits(self) -> None:
        self.limits = self.limits.relaxed()
        self.budget, self.skips = Budget(self.limits.seconds), Skips(self.skips.without_demo)

    def forget_runs(self) -> None:
        """Drops the remembered runs, which no longer hold once the program has been edited."""
        self._finished_runs, self._hung_runs, self._unloadable = {}, {}, None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._loaded = None
        while self._guests:
            self._guests.pop().close()

    def _idle_guests(self) -> Iterator[Guest]:
        """Returns the guests that hold neither the loaded functions nor a game that is waiting."""
        busy = [run.guest for run in self.evidence.runs if run.holds_guest]
        busy += [self._loaded[0]] if self._loaded else []
        self._guests = [guest for guest in self._guests if guest.alive]
        return (guest for guest in self._guests if guest not in busy and guest.stays_usable())

    def _new_guest(self) -> Guest:
        return self._track_guest(self.sandbox.start(self.program, self._stand_ins))

    def _track_guest(self, guest: Guest) -> Guest:
        self._guests.append(guest)
        if self.watch:
            guest.watch = self.watch
            self.watch.count_guest()
        return guest

    def load(self, seed: str = "", web: Message | None = None) -> tuple[Guest, Contents]:
        """Loads the functions. A top-level statement that stops its guest is left out for good."""
        while not (self._loaded and self._loaded[0].alive):
            if self._unloadable:
                raise self._unloadable
            self._loaded = None
            self._try_loading(seed or self._seed, web or {})
        return self._loaded

    def unload(self) -> None:
        """Makes the next call load the program again, with its variables as at the start."""
        self._loaded = None

    def _try_loading(self, seed: str, web: Message) -> None:
        """Tries once to load. If a statement stops the guest, the next try leaves it out."""
        used = next(self._idle_guests(), None)
        guest, skips = used or self._new_guest(), self.skips
        request = {"do": "load", "reset": used is not None, "seed": seed, "web": web}
        request |= skips.request()
        try:
            contents = guest.ask(request, Budget(self.limits.seconds), contents_in, skips.observe)
        except StoppedError as stop:
            if used and not skips.running.line:
                return  # An earlier check may have spoilt this guest, so `load` tries a new one.
            if not skips.skip_running(stop):
                self._unloadable = crashes.stopped(stop, self.program, self.limits)
        else:
            self._loaded, self.contents, self._last_step = (guest, contents), contents, None
            for crash in contents.crashes:
                self._note_package(crash)

    def parsed(self) -> dict[str, ParsedFile]:
        """Returns the program's parsed Python files by name."""
        if not self._parsed:
            # Only a guest that has run nothing, and has no stand-ins, shows the code as it is.
            guest = self.sandbox.start(self.program)
            try:
                files = guest.ask({"do": "parse"}, Budget(_PARSE_SECONDS), dict)["files"]
                self._parsed = {name: ParsedFile.read(file) for name, file in files.items()}
            except StoppedError:
                self._parsed = {self.program.main: ParsedFile(None, None, {})}
            if self._stand_ins or self._guests:
                guest.close()
            else:
                self._track_guest(guest)
        return self._parsed

    def def_line(self, name: str, why: str) -> tuple[Place, ...]:
        """Returns the place where a function or a method such as Account.withdraw is defined."""
        found = [d for d in definitions(self.parsed()) if d.name == name and not d.is_nested]
        return tuple(place_in(self.program, d.file, d.node.lineno, why) for d in found[-1:])

    def _note_stand_ins(self, message: Message) -> None:
        self.evidence.stand_ins_used.update(texts(message, "stand_ins_used"))
        self.evidence.stand_ins_called.update(texts(message, "stand_ins_called"))

    def step(self, step: Step, source: str) -> Outcome:
        """Takes one step of a story, after repeating the earlier steps if the guest lacks them."""
        self.load()
        if step.previous is not self._last_step:
            self.unload()
            for earlier in step.history()[:-1]:
                self._run_step(earlier, source)
        return self._run_step(step, source)

    def _run_step(self, step: Step, source: str) -> Outcome:
        """Sends one step of a story to the guest, and adds its outcome to the evidence."""
        guest, contents = self.load()
        request = step
        if step.action == "name":
            name, noun = step.operands
            request = replace(step, operands=(self._find_and_note_own_name(name, contents, noun),))
        try:
            outcome = guest.ask(request.request(), self.budget, outcome_in, self._note_stand_ins)
        except StoppedError as stop:
            raise crashes.stopped(stop, self.program, self.limits, source) from None
        self._last_step = step
        self.evidence.used_objects = True
        self.evidence.step_values.append(outcome.value)
        self.evidence.methods_called.update(step.methods(outcome))
        if step.action == "name" and noun == "function":
            self.evidence.functions_called.add(name)
        return outcome

    def call(self, batch: Batch) -> list[Outcome]:
        """Makes the batch's calls, and raises `Failure` if one crashes or is stopped."""
        self.evidence.functions_called.add(batch.name)
        self.evidence.screen = ""
        guest, contents = self.load()
        name = self._find_and_note_own_name(batch.name, contents)
        if self.is_solution and (batch.named or not batch.snapshot):
            require_crossing([*chain(*batch.cases), *batch.named.values()])

        def read(reply: Message) -> list[Outcome]:
            self.evidence.other_draws = texts(reply, "other_draws")
            self.evidence.took_only_picks = reply.get("took_only_picks") is True
            outcomes = list(outcomes_in(reply))
            ended_early = 0 < len(outcomes) < len(batch.cases) and outcomes[-1].crash
            if len(outcomes) != len(batch.cases) and not ended_early:
                raise WireError("not one outcome for each call")
            return outcomes

        try:
            outcomes = guest.ask(
                batch.request() | {"name": name}, self.budget, read, self._note_stand_ins
            )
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

    def _find_and_note_own_name(self, name: str, contents: Contents, noun: str = "function") -> str:
        own = own_name(name, noun, contents, self.program, self._names)
        if own != name:
            self.renamed[name] = own
        return own

    def unwritten(self, name: str) -> bool:
        """Returns whether a function, or a method such as Account.withdraw, is still a stub."""
        if self.contents is None:
            return False
        definition = self.contents.functions.get(self.renamed.get(name, name))
        return definition.unwritten if definition else self.contents.methods.get(name, False)

    def crashed(self, batch: Batch, case: int, outcome: Outcome) -> Failure:
        """Returns the failure that explains why that case of the batch crashed."""
        crash, contents = outcome.crash, self.load()[1]
        assert crash
        if crash.kind == "TypeError" and not crash.place.line and "argument" in crash.message:
            definition = contents.functions[own := self.renamed.get(batch.name, batch.name)]
            return Failure(
                f"Your function starts with def {batch.name}({', '.join(definition.parameters)}), "
                f"but is called as {batch.show(case)}.",
                hint="Does your def line have as many parameters as the one in the starter?",
                mistake="wrong_parameters",
                final=True,
                places=self.def_line(own, "These parameters do not fit the call."),
            )
        crash, during = self.first_cause(crash, batch.show(case))
        failure = crashes.crashed(crash, self.program, during)
        failure.message += tables_of(batch.cases[case]) if during and not crash.syntax else ""
        failure.args_given = batch.cases[case] if during and not crash.syntax else None
        if outcome.prompts and not batch.inputs.answers:
            failure.hint = "It asked for input. Should it work from its parameters instead?"
        return failure

    def first_cause(self, crash: Crash, during: str) -> tuple[Crash, str]:
        """Returns the crash to report: for a NameError, the loading error that caused it."""
        contents = self.contents or self.load()[1]
        for _ in contents.crashes:
            earlier = left_undefined(crash.name, contents) if crash.kind == "NameError" else None
            if not earlier:
                break
            crash, during = earlier, ""
        self._note_package(crash)
        return crash, during

    def _note_package(self, crash: Crash | None) -> None:
        if crash and crash.missing_package:
            self.missing_packages.add(crash.name)

    def run(self, inputs: Inputs, call: tuple[str, Sequence[Any]] | None = None) -> Transcript:
        """Starts a run, or reuses an earlier run that was fully steered or would hang again."""
        if inputs.call:
            call = inputs.call.name, inputs.call.args
        seed = f"{self._seed}/{len(self.evidence.runs) + (call is None)}"
        if inputs.experiment:
            seed = f"{self._seed}/experiment {inputs.experiment.seed}"
        if call:
            self.evidence.functions_called.add(call[0])
            return self._start_run(inputs, seed, call)
        # A hang is remembered under the inputs used until then: all, no answers, or no draws too.
        laid_out = inputs.stdin, inputs.args, inputs.files, inputs.web
        shares = [inputs, (laid_out, inputs.draws, inputs.experiment), laid_out]
        for stop in filter(None, map(self._hung_runs.get, shares)):
            raise crashes.stopped(stop, self.program, self.limits)
        if inputs in self._finished_runs:
            self.evidence.runs.append(self._finished_runs[inputs])
            return self._finished_runs[inputs]
        fresh_budget = self.budget.cpu > self.limits.seconds * 0.9
        run = self._start_run(inputs, seed)
        if run.stopped and run.stopped.slow and fresh_budget:
            asked = not all(event.is_print for event in run.events)
            self._hung_runs[shares[0 if asked else 1 if run.draws else 2]] = run.stopped
        if (
            inputs.draws
            and not inputs.experiment
            and run.ending == "finished"
            and run.steered_draws == run.draws
        ):
            self._finished_runs[inputs] = run
        return run

    def _start_run(
        self, inputs: Inputs, seed: str, call: tuple[str, Sequence[Any]] | None = None
    ) -> Run:
        """Runs the program, or one call, in an idle or new guest, up to its end or a prompt."""
        for older in [run for run in self.evidence.runs if run.holds_guest][:-1]:
            older.abandon()  # so that a check may leave any number of games waiting
        if call:
            self._loaded = None
            guest, contents = self.load(seed, inputs.message()["web"])
            self._loaded = None  # the run has this guest to itself now
            call = self._find_and_note_own_name(call[0], contents), call[1]
        else:
            guest = next(filter(Guest.reset, self._idle_guests()), None) or self._new_guest()
        self.evidence.runs.append(run := Run(guest, self.budget, inputs, seed, call))
        self.evidence.stand_ins_used.update(run.stand_ins_used)
        return run

    def answer(self, run: Transcript, text: str) -> Transcript:
        """Types an answer. A run that has given up its guest is repeated with the same seed."""
        assert isinstance(run, Run)
        if not run.holds_guest:
            return self._start_run(run.inputs.and_answer(text), run.seed, run.call)
        run.answer(text)
        self.evidence.stand_ins_used.update(run.stand_ins_used)
        return run

    def release(self, run: Transcript) -> None:
        """Frees the guest of a run that waits at a prompt, so that another run can use it."""
        if isinstance(run, Run):
            run.abandon()

    def why_ended(self, run: Transcript) -> Failure | None:
        """Returns the failure for a run that crashed or was stopped, or else None."""
        during = show_call(*run.call) if run.call and (run.stopped or run.crash) else ""
        if run.stopped:
            return crashes.stopped(run.stopped, self.program, self.limits, during)
        crash = run.crash
        if crash and run.call:
            crash, during = self.first_cause(crash, during)
        self._note_package(crash)
        return crashes.crashed(crash, self.program, during) if crash else None
