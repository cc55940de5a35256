"""Runs again the case that a lost check reports, to show its screen or each of its steps."""

import contextlib

from ...judging.answers.key import NoAnswerError
from ...judging.running.crashes import variable_in_words
from ...judging.running.failure import Failure
from ...judging.running.session import Session
from ...judging.running.values import show, show_call
from ...judging.vocabulary.expect import under_check
from ...marking.attempts import Attempts
from ...sandbox.program import MAX_TRAIL
from ...sandbox.watch import OutOfStepsError, TrailStep, Watch
from ...sandbox.wire import Message
from .console import failure_data, outcome_data, screen_data

_MOST_LINES = 100_000  # A request that is stepped through is stopped after so many lines.


class LostCase:
    """Repeats the case that a check's failure names or, if it names none, the check's last run."""

    def __init__(self, attempts: Attempts, check: str) -> None:
        self._attempts = attempts
        self._check = check
        self._tried = attempts.final[check]

    @property
    def can_be_shown(self) -> bool:
        failure, evidence = self._tried.failure, self._tried.evidence
        if not failure or failure.final or not evidence.has_run:
            return False
        if failure.cases:
            return failure.cases.has_inputs
        return bool(evidence.runs or evidence.prompt_lines or evidence.functions_called)

    def run(self) -> Message:
        return self._rerun_and_describe(None)

    def stepped(self) -> Message:
        """Repeats the case line by line, and adds the variables at each line."""
        watch = Watch(limit=_MOST_LINES, most_work=1000 * _MOST_LINES, trail=[])
        seen, steps = self._rerun_and_describe(watch), list(map(_step_data, watch.trail or ()))
        return seen | {"steps": steps, "is_cut": len(steps) >= MAX_TRAIL}

    def _rerun_and_describe(self, watch: Watch | None) -> Message:
        cases = self._tried.failure and self._tried.failure.cases
        with self._attempts.reopen(self._tried, watch) as session:
            session.begin(f"{self._attempts.seed}/{self._check}")
            token = under_check.set(session)
            # The verdict is known. An author's code may raise anything on a wrong program.
            with contextlib.suppress(Failure, OutOfStepsError, NoAnswerError, Exception):
                if cases:
                    cases.judge(session, cases.wrong[:1])
                else:
                    self._attempts.run(self._check, session)
            under_check.reset(token)
            return self._seen_in(session)

    def _seen_in(self, session: Session) -> Message:
        """Describes the last run or call: what was asked, its screen, and how it ended."""
        evidence, failure = session.evidence, self._tried.failure
        if evidence.runs:
            run = evidence.runs[-1]
            command = " ".join(["python", session.program.main, *run.inputs.args])
            outcome = outcome_data(run, session.program, session.limits)
            has_value = run.call and run.ending == "finished"
            return outcome | {
                "asked": show_call(*run.call) if run.call else command,
                "screen": screen_data(run.events),
                "value": show(run.value) if has_value else "",
            }
        assert failure
        if evidence.calls and not evidence.used_objects:
            batch, outcomes = evidence.calls[-1]
            last = outcomes[-1]
            crash = last.crash and session.crashed(batch, len(outcomes) - 1, last)
            return {
                "asked": batch.show(len(outcomes) - 1),
                "screen": [("out", last.screen)],
                "value": "" if crash else show(last.value),
                "failure": crash and failure_data(crash),
            }
        # A story's failure shows its steps already, and a call that was stopped has no screen.
        return {"asked": "", "screen": [], "failure": failure_data(failure)}


def _step_data(step: TrailStep) -> Message:
    told = [f"{v.name} = {v.text}" if v.text else variable_in_words(v) for v in step.variables]
    return step._asdict() | {"variables": told}
