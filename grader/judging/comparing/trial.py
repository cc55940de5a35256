"""Runs the student's program on every script under one guess at how it is built, and judges it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from ...sandbox.inputs import Experiment, Inputs
from ..answers.numbers import NumberStyle
from ..answers.tokens import Token, tokens_in
from ..answers.wording import Wording
from ..running.session import Session
from .course import Played, course_fault, play_script
from .drawing import Order, draw_faults, reordered
from .fault import Fault
from .files import file_faults
from .literal import line_fault, printed_lines, word_fault
from .precision import Precision
from .target import DueRun, Target


@dataclass(frozen=True)
class Guess:
    """`orders` say, for populations of things, at which position the program has each."""

    experiment: Experiment = field(default_factory=Experiment)
    orders: tuple[tuple[tuple[Any, ...], Order], ...] = ()

    def inputs_for(self, due: DueRun) -> Inputs:
        inputs = replace(due.inputs, experiment=self.experiment)
        for population, order in self.orders:
            inputs = reordered(inputs, population, order)
        return inputs

    def but(self, **changes: Any) -> "Guess":
        return replace(self, experiment=replace(self.experiment, **changes))


@dataclass
class Trial:
    """`off_course` counts the runs that went another way than the solution's."""

    guess: Guess
    played: dict[int, Played]
    faults: list[Fault]
    off_course: int = 0
    cause: str = ""  # what probably lies behind all the faults

    @property
    def sure(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.doubt]

    @property
    def badness(self) -> tuple[int, ...]:
        counted = self.sure or self.faults
        return bool(self.sure), self.off_course, len({f.run for f in counted}), len(counted)


class Judge:
    """Holds one student's program against one target."""

    def __init__(self, session: Session, target: Target) -> None:
        self.session = session
        self.target = target
        self._source = session.program.source
        self._wording = Wording.of(self._source)

    def trial(self, guess: Guess, most_off_course: int | None = None) -> Trial:
        """It stops early after a hang, or once it cannot be better than an earlier trial."""
        self.session.budget.renew()  # our experiments are not the student's to pay for
        dues, played, off = self.target.runs, dict[int, Played](), 0
        for number in sorted(range(len(dues)), key=lambda n: length_of(dues[n])):
            one = played[number] = play_script(
                self.session, guess.inputs_for(dues[number]), dues[number]
            )
            off += course_fault(number, one, dues[number], one.answered_sites) is not None
            if one.run.stopped or (most_off_course is not None and off > most_off_course):
                break
        return self.judged(guess, played)

    def judged(self, guess: Guess, played: dict[int, Played]) -> Trial:
        dues = self.target.runs
        answered = set().union(*(one.answered_sites for one in played.values()))
        found = (
            course_fault(number, one, dues[number], answered) for number, one in played.items()
        )
        faults = [fault for fault in found if fault]
        if len(played) < len(dues):
            return Trial(guess, played, faults, len(dues))
        runs = [played[number] for number in range(len(dues))]
        if not all(one.crash for one in runs) and (
            draws := [*draw_faults(runs, dues, self._source)]
        ):
            return Trial(guess, played, draws, len(faults))  # all else follows from these
        if faults:
            return Trial(guess, played, faults, len(faults))
        for number, (one, due) in enumerate(zip(runs, dues, strict=True)):
            step = due.dialogue.taken
            faults += file_faults(number, step, one.run.files, due.run.files, self.target.within)
        faults += self._screen_faults(runs)
        if replies := [reply for _, reply in guess.experiment.replies if reply]:
            text = (
                f'Your program asks a question of its own, and needs "{replies[0]}" to get past it.'
            )
            doubt = "it asks a question of its own that Enter does not get past"
            faults.append(
                Fault(
                    0,
                    0,
                    text,
                    None,
                    hint="Could you leave that out?",
                    doubt=doubt,
                    of_one_run=False,
                )
            )
        return Trial(guess, played, faults)

    def with_first_differences(self, trial: Trial) -> Trial:
        """A run that went off course may have shown something wrong before that."""
        if not trial.off_course or len(trial.played) < len(self.target.runs):
            return trial
        runs = [trial.played[number] for number in range(len(trial.played))]
        earlier = sorted(self._screen_faults(runs), key=lambda fault: fault.step)

        def first(fault: Fault) -> Fault:
            found = (
                f for f in earlier if f.run == fault.run and f.step < fault.step and not f.doubt
            )
            return fault if fault.crash else next(found, fault)

        return replace(trial, faults=list(map(first, trial.faults)))

    def _screen_faults(self, runs: list[Played]) -> list[Fault]:
        """Where its commas or dashes can be read in several ways, the best of them counts."""
        screens = "\n".join(one.dialogue.screen for one in runs)
        readings: dict[tuple[str, ...], list[Fault]] = {}
        for style in self._wording.styles():
            numbers = tuple(re.findall(style.pattern, f" {screens}"))
            if numbers not in readings:
                readings[numbers] = self._faults_in(runs, style)
                if not readings[numbers]:
                    return []
        return min(
            readings.values(), key=lambda faults: (any(not f.doubt for f in faults), len(faults))
        )

    def _faults_in(self, runs: list[Played], style: NumberStyle) -> list[Fault]:
        target = self.target
        if target.facts:
            return target.facts.faults(
                target.texts([one.dialogue for one in runs]), self._wording, style
            )
        faults = []
        due_style = target.wording.styles()[0]
        shown = [
            t
            for due in target.runs
            for text in due.dialogue.steps
            for t in tokens_in(text, due_style)
        ]
        precision = Precision.of(shown, target.wording.rounds, target.within)
        for moment in target.moments:
            one, due = runs[moment.run], target.runs[moment.run]
            if moment.index > one.dialogue.taken:
                continue
            gots = printed_lines(one.dialogue, moment.index, one.run.waiting and not moment.then)
            dues = printed_lines(due.dialogue, moment.index, due.at_a_pause)
            if target.match == "exact":
                faults.append(line_fault(moment, gots, dues))
            else:
                faults.append(
                    word_fault(moment, _tokens(gots, style), _tokens(dues, due_style), precision)
                )
        return [fault for fault in faults if fault]


def length_of(due: DueRun) -> tuple[int, int]:
    return due.dialogue.taken, len(due.run.screen) + sum(len(data) for _, data in due.inputs.files)


def _tokens(lines: dict[int, str], style: NumberStyle) -> list[tuple[int, Token]]:
    return [(row, token) for row, line in lines.items() for token in tokens_in(line, style)]
