"""Runs a program for the console of the students' page, and describes how a run has ended."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...judging.comparing.products import pictures_of
from ...judging.running import crashes
from ...judging.running.failure import Failure
from ...results import Place
from ...sandbox.asides import Lack
from ...sandbox.box import Sandbox
from ...sandbox.events import Event
from ...sandbox.inputs import Inputs
from ...sandbox.program import Budget, Limits, Program
from ...sandbox.replies import output_in
from ...sandbox.run import Run, Transcript
from ...sandbox.scratch import without_scratch_paths
from ...sandbox.wire import Message, encode_files
from ...text import listed

_UNTIL_STOPPED = 24 * 3600  # seconds


class LiveRun:
    """Runs a program without a time limit, and passes its events to `show` as JSON."""

    def __init__(
        self,
        sandbox: Sandbox,
        program: Program,
        inputs: Inputs,
        seed: str,
        show: Callable[[str], None],
    ) -> None:
        class Shown(Run):
            def _record_message(self, message: Message) -> None:
                super()._record_message(message)
                if events := output_in(message):
                    show(json.dumps(screen_data(events)))

        self._sandbox = sandbox
        self._program = program

        def start(inputs: Inputs) -> Run:
            return Shown(sandbox.start(program), Budget(_UNTIL_STOPPED), inputs, seed, live=True)

        self._start = start
        self._run = start(inputs)

    def type(self, text: str | None) -> None:
        """Types an answer. For Ctrl-D, which is None, the run is shown again from its start."""
        if text is None:
            self.close()
            self._run = self._start(replace(self._run.inputs, eof=True))
        else:
            self._run.answer(text)

    def outcome(self) -> Message:
        """Describes how the run stands, with a hint if it needed what a browser lacks."""
        outcome = outcome_data(self._run, self._program, self._sandbox.limits)
        if outcome["failure"] and self._sandbox.lacks:
            outcome["failure"]["hint"] = lacks_in_words(self._sandbox)
        return outcome

    def close(self) -> None:
        self._run.guest.close()


def outcome_data(run: Transcript, program: Program, limits: Limits) -> Message:
    """Describes how a run has ended, and what it has made, as data for the page."""
    failure = run.crash and crashes.crashed(run.crash, program)
    failure = crashes.stopped(run.stopped, program, limits) if run.stopped else failure
    return {
        "is_waiting": run.ending == "waiting",
        "exit_code": run.exit_code,
        "failure": failure and failure_data(failure),
        "files": encode_files({name: data for name, data in run.files.items() if data is not None}),
        "pictures": pictures_of(run),
    }


def lacks_in_words(sandbox: Sandbox) -> str:
    """Says what the program needed that a browser's Python lacks, or returns an empty text."""
    if not (lacks := listed(sorted(sandbox.lacks))):
        return ""
    cause = " Does a function keep calling itself?" if Lack.STACK in sandbox.lacks else ""
    return f"Your program needs {lacks}, which Python in a browser does not offer.{cause}"


def screen_data(events: Iterable[Event]) -> list[tuple[str, str]]:
    return [(event.stream, without_scratch_paths(event.text)) for event in events]


def failure_data(failure: Failure) -> Message:
    places = list(map(place_data, failure.places))
    return {"message": failure.message, "hint": failure.hint, "places": places}


def place_data(place: Place) -> Message:
    return {"file": place.file, "line": place.line, "is_guess": place.is_guess}
