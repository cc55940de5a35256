"""Turns the scripts of a failed comparison into cases that can be tried on an edited program."""

from collections.abc import Sequence

from ...sandbox.run import Transcript
from ..running.cases import Cases
from ..running.session import Session
from .feedback import shown_fault
from .trial import Judge, Trial


def cases_of(judge: Judge, trial: Trial) -> Cases[Session]:
    """Returns the scripts as cases. Each new run is judged together with the trial's other runs."""
    dues, guess = judge.target.runs, trial.guess
    shown = shown_fault(trial, dues)
    wrong = list(dict.fromkeys([shown.run, *(fault.run for fault in trial.sure)]))

    def judge_all(session: Session, numbers: Sequence[int]) -> list[bool]:
        return [not Judge(session, judge.target).trial(guess, 0).sure]

    def judge_some(session: Session, numbers: Sequence[int]) -> list[bool]:
        """Returns for each numbered script whether the edited program is now right on it."""
        played = {n: judge.play(guess.inputs_for(dues[n]), dues[n], session) for n in numbers}
        still = set(wrong)
        if any(
            n not in trial.played
            or _visible_result(one.run) != _visible_result(trial.played[n].run)
            for n, one in played.items()
        ):
            played = trial.played | played
            if session.watch:
                session.watch.count_reading(sum(len(one.run.screen) for one in played.values()))
            again = judge.judged(guess, played)
            # Screens are not read while any run is astray.
            astray = {fault.run for fault in trial.faults} if trial.astray else set()
            unread = set(wrong) - astray if again.astray else set()
            still = {fault.run for fault in again.sure} | unread
        return [number not in still for number in numbers]

    if not shown.of_one_run:
        return Cases(1, [0], judge_all, has_inputs=False)
    return Cases(len(dues), wrong, judge_some)


def _visible_result(run: Transcript) -> object:
    return run.screen, run.files, run.made, run.value, run.exit_code, run.ending
