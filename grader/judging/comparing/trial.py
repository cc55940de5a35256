"""Runs the student's program on every script under one guess at how it is built, and judges it."""

from dataclasses import dataclass, replace
from typing import Any

from ...results import Topic
from ...sandbox.inputs import Experiment, Inputs, Population
from ..running.questions import question
from ..running.session import Session
from .draws import Order, draw_faults, with_order
from .ending import Ending
from .facts import read_screens
from .fault import Fault
from .literal import literal_faults
from .playing import LastReplies, Played, play_script
from .products import product_faults
from .screens.numbers import Commas, ways_to_read
from .signs import sign_faults
from .target import DueRun, Target


@dataclass(frozen=True)
class Guess:
    """Holds one guess at how the student's program is built, under which every script is run.

    `orders` say at which position the program has each thing of a population. `questions` says
    which of a script's answers each question takes, if the order is not the solution's.
    """

    experiment: Experiment
    orders: tuple[tuple[Population, Order], ...] = ()
    questions: tuple[int, ...] = ()
    turns: tuple[int, ...] = ()  # In each round of so many draws, it takes them in this order.
    draws_backwards: bool = False  # It takes a run's last drawn value first.

    def inputs_for(self, due: DueRun) -> Inputs:
        """Returns the script as this guess would give it to the student's program."""
        answers = due.inputs.answers
        if len(answers) >= len(self.questions):
            answers = (*(answers[at] for at in self.questions), *answers[len(self.questions) :])
        inputs = replace(due.inputs, answers=answers, experiment=self.experiment)
        for population, order in self.orders:
            inputs = with_order(inputs, population, order)
        draws = tuple((things, self._in_order_of_use(values)) for things, values in inputs.draws)
        return replace(inputs, draws=draws)

    def _in_order_of_use(self, values: tuple[Any, ...]) -> tuple[Any, ...]:
        """Returns one population's values in the order in which the program is to draw them."""
        if not self.turns:
            return values[::-1] if self.draws_backwards else values
        starts = range(0, len(values) - len(self.turns) + 1, len(self.turns))
        rounds = [values[start + turn] for start in starts for turn in self.turns]
        return (*rounds, *values[len(rounds) :])

    def but(self, **changes: Any) -> "Guess":
        return replace(self, experiment=replace(self.experiment, **changes))


@dataclass
class Trial:
    """Holds the runs and faults of one guess. `astray` counts runs that asked or ended wrongly."""

    guess: Guess
    played: dict[int, Played]
    faults: list[Fault]
    astray: int = 0
    cause: str = ""  # what probably lies behind all the faults

    @property
    def sure(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.question]

    @property
    def badness(self) -> tuple[int, ...]:
        counted = self.sure or self.faults
        return bool(self.sure), self.astray, len({f.run for f in counted}), len(counted)


class Judge:
    """Runs one student's program on the target's scripts, and judges the runs."""

    def __init__(self, session: Session, target: Target) -> None:
        self.session = session
        self.target = target
        self._last_replies: LastReplies = {}

    def play(self, inputs: Inputs, due: DueRun, session: Session | None = None) -> Played:
        return play_script(session or self.session, inputs, due, self._last_replies)

    def trial(self, guess: Guess, most_astray: int | None = None) -> Trial:
        """Runs the scripts under a guess, until a hang or over `most_astray` wrong endings."""
        self.session.budget.renew()  # Our experiments are not the student's to pay for.
        dues, played, astray = self.target.runs, dict[int, Played](), 0
        for number, due in sorted(enumerate(dues), key=lambda pair: pair[1].length):
            one = played[number] = self.play(guess.inputs_for(due), due)
            fault = Ending(number, one, due).fault(one.answered_sites)
            astray += bool(fault and not fault.question)
            if one.run.stopped or (most_astray is not None and astray > most_astray):
                break
        return self.judged(guess, played)

    def judged(self, guess: Guess, played: dict[int, Played], past_endings: bool = False) -> Trial:
        """Judges the runs. If any ends wrongly, screens and files are read only `past_endings`."""
        dues = self.target.runs
        answered = set().union(*(one.answered_sites for one in played.values()))
        can_finish = any(not (one.run.waiting or dues[n].gives_up) for n, one in played.items())
        found = (Ending(n, one, dues[n]).fault(answered, can_finish) for n, one in played.items())
        trial = Trial(guess, played, [fault for fault in found if fault])
        if len(played) < len(dues):
            return replace(trial, astray=len(dues))
        runs, trial.astray = [played[number] for number in range(len(dues))], len(trial.sure)
        draws = list(draw_faults(runs, dues, self.session.program))
        if draws and not all(one.crash for one in runs):
            return replace(trial, faults=draws)  # All else follows from these.
        if trial.astray and not past_endings:
            return trial
        rules = self.target.settings.within, self.target.settings.exact_drawing
        layouts = self.target.layouts
        for number, (one, due) in enumerate(zip(runs, dues, strict=True)):
            if one.status is not None or not due.gives_up:
                place = number, due.dialogue.taken
                faults = product_faults(self.session, place, one.run, due.run, *rules)
                trial.faults += map(layouts.doubted, faults) if layouts else faults
        trial.faults += [*self._screen_faults(runs), *_doubts_about_guess(guess, runs, dues)]
        return trial

    def with_first_differences(self, trial: Trial) -> Trial:
        """Replaces each wrong ending with an earlier wrong line of the same run, if it has any."""
        if not trial.astray or len(trial.played) < len(self.target.runs):
            return trial
        runs = [trial.played[number] for number in range(len(trial.played))]
        sure = (fault for fault in self._screen_faults(runs) if not fault.question)
        earlier = sorted(sure, key=lambda fault: fault.step)

        def first_difference(fault: Fault) -> Fault:
            found = (f for f in earlier if f.run == fault.run and f.step < fault.step)
            return fault if fault.crash else next((f for f in found if f.row is not None), fault)

        return replace(trial, faults=list(map(first_difference, trial.faults)))

    def _screen_faults(self, runs: list[Played]) -> list[Fault]:
        """Returns the screens' faults, under the reading of commas that is best for the student."""
        readings = []
        if [one.dialogue.steps for one in runs] == [due.dialogue.steps for due in self.target.runs]:
            return []
        ways = ways_to_read("\n".join(step for one in runs for step in one.dialogue.steps))
        if any("." in event.fixed_texts for one in runs for event in one.run.events):
            ways.append(Commas.SEPARATE)  # The dot of f"{n}.{item}" may be no decimal point.
        for commas in dict.fromkeys(ways):
            if not (faults := self._faults_in(runs, commas)):
                return []
            readings.append(faults)
        return min(readings, key=lambda faults: (any(not f.question for f in faults), len(faults)))

    def _faults_in(self, runs: list[Played], commas: Commas) -> list[Fault]:
        """Returns the screens' faults under one reading of the commas in their numbers."""
        target = self.target
        if not target.facts:
            return list(literal_faults(target, runs, commas))
        dialogues = [one.dialogue for one in runs]
        faults = target.facts.faults(read_screens(target.moments, dialogues, commas))
        if any(target.signs):
            faults += sign_faults(dialogues, target.signs, target.facts)
        return faults


def _doubts_about_guess(guess: Guess, runs: list[Played], dues: list[DueRun]) -> list[Fault]:
    """Returns a question for each part of the guess that is more than Enter at a pause."""
    faults = []
    if replies := [reply.split("\n")[0] for _, reply in guess.experiment.replies if reply]:
        screen = runs[0].dialogue.screen.split("\n")
        own = [
            screen[row]
            for row in sorted(runs[0].dialogue.pause_rows)
            if screen[row].endswith(replies[0])
        ]
        text = f'Your program asks a question of its own, and needs "{replies[0]}" to get past it.'
        asked = question(Topic.OWN_QUESTION, replies, [("", "".join(own[:1]))])
        faults.append(Fault(0, 0, text, None, question=asked, of_one_run=False))
    if guess.questions:
        number = max(range(len(dues)), key=lambda n: dues[n].dialogue.taken)
        own, due = ([*map(last_line, one.dialogue.steps)] for one in (runs[number], dues[number]))
        columns = [(f"{n + 1}. {due[n]}", own[n]) for n in range(len(guess.questions))]
        asked = question(Topic.QUESTION_ORDER, [guess.questions, columns], columns)
        text = "Your program seems to ask its questions in another order than the solution."
        faults.append(Fault(number, 0, text, None, question=asked))
    return faults


def last_line(text: str) -> str:
    return text.rstrip().rpartition("\n")[2]
