"""Runs a student's program for the marker, confined as it was for grading."""

import ast
import contextlib
import functools
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ...course.catalog import bundled_course
from ...course.packages import name_in, require_packages
from ...errors import InputError
from ...judging.comparing.products import pictures_of
from ...judging.running import crashes
from ...judging.running.failure import Failure
from ...judging.running.session import Session
from ...judging.running.values import show
from ...sandbox.box import Sandbox
from ...sandbox.inputs import Experiment, Inputs
from ...sandbox.isolation import Isolation
from ...sandbox.program import Program
from ...sandbox.run import Transcript
from ...sandbox.scratch import without_scratch_paths
from ...text import as_text, counted, listed, printable, shorten
from ..gradebook.records import GradingRun

Call = tuple[str, Sequence[Any]]
_MAX_SCREEN = 20_000  # characters
_MAX_FILE = 2_000


class Tried(NamedTuple):
    """Shows how far a run has come."""

    screen: str
    is_waiting: bool
    ending: str  # in words
    is_confined: bool
    warning: str = ""  # about values that were chosen, but not drawn
    pictures: Sequence[str] = ()  # the addresses of what it has drawn


def read_call(text: str) -> Call | None:
    if not text.strip():
        return None
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if found := re.fullmatch(r"\s*(\w+)\s*\((.*)\)\s*", text):
            return found[1], ast.literal_eval(f"[{found[2]}]")
    raise InputError(f"A call takes plain values, as in score([1, 2], 'a'); not {text!r}.")


class Trials:
    """Runs programs for the marker.

    Each typed line repeats the run with the same seed, so that no program is left waiting.
    """

    def __init__(self, hidden: Sequence[Path]) -> None:
        self._hidden = [*hidden, bundled_course().root]
        # A guest ends with the thread that started its server, so a single thread runs them all.
        self._thread = ThreadPoolExecutor(1)
        self._sandbox: Sandbox | None = None
        self._made_for: object = None

    def run(
        self, run: GradingRun, program: Program, inputs: Inputs, call: Call | None, seed: str
    ) -> Tried:
        return self._thread.submit(self._run_trial, run, program, inputs, call, seed).result()

    def close(self) -> None:
        self._thread.submit(self._close_sandbox).result()
        self._thread.shutdown()

    def _close_sandbox(self) -> None:
        if sandbox := self._sandbox:
            self._sandbox = None
            sandbox.close()

    def _sandbox_for(self, run: GradingRun) -> Sandbox:
        """Returns a sandbox with that run's limits, and reuses the last one if it fits."""
        made_for = run.limits, run.requires, run.today, run.isolation
        if not self._sandbox or self._made_for != made_for:
            require_packages(run.requires)
            self._close_sandbox()
            packages, today = map(name_in, run.requires), date.fromisoformat(run.today)
            # A gradebook may come from anyone, so it cannot ask for less than `AUTO` confines.
            level = Isolation.WASM if run.isolation == Isolation.WASM else Isolation.AUTO
            self._sandbox = Sandbox(level, run.limits, self._hidden, packages=packages, today=today)
            self._made_for = made_for
        return self._sandbox

    def _run_trial(
        self, run: GradingRun, program: Program, inputs: Inputs, call: Call | None, seed: str
    ) -> Tried:
        """Runs the program or one call, and returns its screen, ending and pictures to show."""
        sandbox = self._sandbox_for(run)
        is_confined = sandbox.isolation != Isolation.PORTABLE
        play = functools.partial(_run_program_or_call, sandbox, program, call=call, seed=seed)
        try:
            done = play(inputs)
            warning = printable(_about_unused_values(done, play))
        except Failure as failure:
            return Tried("", False, printable(failure.message), is_confined)
        screen = printable(without_scratch_paths(done.screen))
        if len(screen) > _MAX_SCREEN:
            screen = f"...\n{screen[-_MAX_SCREEN:]}"
        ending = printable(
            "\n".join([_ending(done, program, run), *_describe_written_files(done)]).strip()
        )
        return Tried(
            screen, done.ending == "waiting", ending, is_confined, warning, pictures_of(done)
        )


def _about_unused_values(done: Transcript, play: Callable[[Inputs], Transcript]) -> str:
    """Returns a warning if the program did not use all the random values that were chosen."""
    chosen = sum(len(values) for _, values in done.inputs.draws)
    if done.dice_used >= chosen:
        return ""
    used = f"It used {done.dice_used} of the {counted(chosen, 'value')} that you chose."
    if done.draws > done.steered_draws:
        seen = play(replace(done.inputs, experiment=Experiment())).draws_seen
        if calls := list(dict.fromkeys(draw.call for draw in seen if draw.population < 0)):
            return f"{used} None of them fits {listed(calls, 'or', most=3)}, so chance decided."
    return "" if done.ending == "waiting" else used


def _run_program_or_call(
    sandbox: Sandbox, program: Program, inputs: Inputs, call: Call | None, seed: str
) -> Transcript:
    if call is None:
        return sandbox.run_once(program, inputs, seed)
    with Session(sandbox, program, frozenset([call[0]])) as session:
        session.begin(seed)
        return session.run(inputs, call).copy()


def _ending(done: Transcript, program: Program, run: GradingRun) -> str:
    """Says in words how a run has ended, or returns an empty text while it waits."""
    if done.stopped:
        return crashes.stopped(done.stopped, program, run.limits).message
    if done.crash:
        return crashes.crashed(done.crash, program).message
    if done.ending == "waiting":
        return ""
    if done.call:
        return f"It returned {show(done.value, _MAX_FILE)}"
    return f"It has ended, with the status {done.exit_code}." if done.exit_code else "It has ended."


def _describe_written_files(done: Transcript) -> list[str]:
    texts = {name: as_text(data) for name, data in done.files.items()}
    return [
        f"It wrote {name}." if text is None else f"It wrote {name}:\n{shorten(text, _MAX_FILE)}"
        for name, text in texts.items()
    ]
