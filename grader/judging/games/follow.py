"""`follow` lets a check answer a dice game question by question, whatever the wording.

A prompt's words do not show whether it is a pause or a question. It is a pause if the program
throws the answer away, or if runs that differ only in that answer go on in the same way.
"""

import copy
import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NoReturn, Self, TypeVar

from ...sandbox.inputs import DIE, Experiment, Inputs
from ...sandbox.replies import Prompt
from ...sandbox.run import Transcript
from ...text import without_escapes
from ..dialogue.driver import end_of_last_answer, replay
from ..dialogue.excerpt import last_lines, lines_at
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint
from ..vocabulary.handles import Function, ProgramHandle
from ..vocabulary.once import memory_of
from ..vocabulary.play import FLOOD, Game
from ..vocabulary.script import inputs_from
from .players import read_line
from .screen import Screen

T = TypeVar("T")

MAX_PAUSES = 20  # One step may have this many, as a program may pause for each die of each roll.
_ENTERS = ("",) * 12  # A prompt that is still there after these refuses Enter.
_MAX_WORDINGS = 4  # If this many wordings of one `input` call act alike, the rest are assumed to.
_MAX_OPENING = 16  # questions before the first roll, such as the name of each player
_SPARE_DICE = 200


def follow(
    student: ProgramHandle | Function,
    *arguments: Any,
    count: int,
    dice: Sequence[int] = (),
    labels: Sequence[str] = (),
    tries: Sequence[str] = (),
    seed: int = 0,
) -> "Conversation":
    """Runs the file, or one function with `arguments`, through its pauses to its first question.

    A roll has `count` dice, and `labels` are the labels of the score cards. Besides y and n,
    `tries` are the answers that are tried to tell a question from a pause. Another `seed` is
    another game.
    """
    if isinstance(student, Function):
        runner, call = student.runner, (student.name, arguments)
    else:
        runner, call = student._runner, None
    if not isinstance(runner, Session) or (arguments and not call):
        raise TypeError("follow takes the student's program, or a function and its arguments")
    run = runner.run(steered(dice, seed), call)
    return Conversation(runner, run, Screen("", count, tuple(labels)), tries)


def steered(dice: Sequence[int], seed: int) -> Inputs:
    """Returns inputs with these dice and seeded spare dice, so that the run can be repeated."""
    return _inputs_with_spare_dice(tuple(dice), seed)


@lru_cache(maxsize=64)
def _inputs_with_spare_dice(dice: tuple[int, ...], seed: int) -> Inputs:
    spare = random.Random(seed).choices(DIE, k=_SPARE_DICE) if dice else []
    experiment = Experiment(skips_unread=True, seed=seed)
    return replace(inputs_from(dice=[*dice, *spare]), experiment=experiment)


def _with_other_dice(inputs: Inputs, kept: int) -> Inputs:
    """Turns each die after the first `kept` to its next face."""
    [(_, faces)] = inputs.draws
    others = (*faces[:kept], *(face % len(DIE) + 1 for face in faces[kept:]))
    return replace(inputs, draws=((DIE, others),))


class Conversation(Game):
    """Plays a game that waits only at questions. `step` is the screen since the last answer."""

    _runner: Session
    step: Screen

    def __init__(
        self,
        session: Session,
        run: Transcript,
        blank: Screen,
        tries: Sequence[str] = (),
        may_crash: bool = False,
    ) -> None:
        self._blank = blank
        self._tries = tuple(tries)
        self._step_start = self._draws_before = self._dice_before = 0
        self._passed: list[str] = []  # the wording of this step's pauses
        self._unknown_question = ""  # where the game asked something that the rules do not have
        self.unread = ""  # This quotes lines that could not be read, and so holds any failure.
        self._step_with_result: Screen | None = None
        super().__init__(session, run, may_crash)
        self._reach_question()

    @property
    def drew(self) -> bool:
        """Returns whether the program has made a random draw in this step."""
        return self.draws > self._draws_before

    @property
    def last_step(self) -> Screen:
        """Returns the step that ended the game, even if a question like "Play again?" followed."""
        return self._step_with_result or self.step

    @property
    def wording(self) -> str:
        """Returns the words of the last line before the prompt that has any."""
        lines = without_escapes(self.screen[max(self._answered, len(self.screen) - 400) :])
        shapes = (read_line(line).shape for line in reversed(lines.split("\n")))
        return next(filter(None, shapes), "")

    @property
    def question(self) -> tuple[str, str]:
        """Returns a key that is equal whenever the program asks the same question."""
        seen = self._run.prompts_seen
        return (seen[-1].site, self.wording) if self.waiting and seen else ("", "")

    @property
    def is_yes_or_no(self) -> bool:
        """Returns whether the game goes on differently after y than after n."""
        return self.learn("y or n", lambda: self._answers_matter(("y", "n")))

    def say(self, answer: object) -> None:
        """Answers the question, and goes on to the next question."""
        self._begin_step(str(answer))
        self.answer(str(answer))
        self._reach_question()

    def pass_question(self) -> None:
        """Answers a question that the handout does not have.

        After the game's result it gets n, as for "Play again?". Before that, the answer is a guess,
        and a later failure is held for review.
        """
        results = [result for line in self.step.lines for result in line.results]
        again = re.search("again|another game|new game|replay", self.wording)
        if self.draws and results and (again or any(result.sure for result in results)):
            answer, self._step_with_result = "n", self._step_with_result or self.step
        else:
            printed = self.step.printed
            self._unknown_question = self._unknown_question or lines_at(printed, len(printed) - 2)
            answer = "y" if self._refuses_enter() else ""
        self.say(answer)

    def what_if(self, answer: object) -> Self:
        """Returns another run in which this question got `answer`. That run can only be read."""
        other = self._branch(str(answer))
        other._reach_question()
        self._runner.release(other._run)
        self._after_step()
        return other

    def learn(self, topic: str, find_out: Callable[[], T]) -> T:
        """Returns what `find_out` says about this question, and remembers that for the program."""
        site, wording = self.question
        key = type(self), self._tries, topic, site
        known: dict[str, T] = memory_of(self._runner).setdefault(key, {})
        if wording not in known:
            if len(known) >= _MAX_WORDINGS and len(set(known.values())) == 1:
                return next(iter(known.values()))
            known[wording] = find_out()
        return known[wording]

    def fail(
        self,
        message: str,
        *,
        hint: str = "",
        seen: Any = None,
        place: str = "",
        unread: str = "",
        shown: str = "",
        due: str = "",
    ) -> NoReturn:
        """Fails the check, but asks for review if the verdict rests on a guess.

        `place` is where the fault shows, and `unread` a place that could not be read. Both come
        from `Screen.place`.
        """
        self.expect_no_crash()
        doubt = "a part of its screen could not be read" if unread or self.unread else ""
        if self.unread and not unread:
            unread = self.unread
            message += "\nThat may be our mistake, as there is a line that we could not read."
        elif self._unknown_question and not unread:
            doubt, unread = "it asks something that the handout does not", self._unknown_question
            message += "\nWe may have given a wrong answer to a question of your own."
        if unread or not shown:
            message += f"\n{unread or place or last_lines(self.screen)}"
        raise Failure(
            message,
            hint=hint,
            behaviour="" if seen is None or doubt else fingerprint(seen),
            doubtful=bool(doubt),
            doubt=doubt,
            shown=shown,
            due=due,
        )

    def reach_dice(self, example: str, answer: object = None) -> None:
        """Goes on to the first roll, giving `answer` to any question that is not a y or n."""
        for _ in range(_MAX_OPENING):
            rolled = self.step.rolls or self.dice_used >= self._blank.count
            if not self.waiting or (self.draws and rolled):
                break
            if answer is None or self.is_yes_or_no:
                self.pass_question()
            else:
                self.say(answer)
        if answer is not None and self.waiting and not self.draws:
            self.fail(
                f"We answered {answer}, but your program kept asking and never rolled.",
                hint="Does it take every answer that the handout allows?",
            )
        if self.step.rolls and not self.draws:
            self._unknown_question = ""
            self.fail("Your program shows dice without making any random draw.")
        if len(self.step.rolls) > 1:  # A greeting may show dice as an example.
            self.step = replace(self.step, first_row=self._row_that_shows_dice() or 0)
        self.expect_dice(example)

    def expect_dice(self, example: str) -> None:
        """Fails unless this step shows dice."""
        if not self.screen:
            self.until(lambda text: False, "its dice")
        if not self.step.rolls:
            self.fail(
                "We cannot find the dice on the screen.",
                hint=f'Is every roll shown in a line such as "{example}"?',
                unread=self.unread_dice(),
            )

    def unread_dice(self) -> str:
        """Returns the part of this step that may show dice in a form that we cannot read."""
        row = self._row_that_shows_dice() if self.drew else None
        return "" if row is None else self.step.place(row)

    def _row_that_shows_dice(self) -> int | None:
        """Returns the first row of this step that changes when the game gets other dice."""
        inputs, kept = self._run.inputs, self._dice_before
        if inputs.draws and self.dice_used > kept:
            # A line that compares new dice with old ones shows none. It stays if all change.
            if kept and self._step_with(_with_other_dice(inputs, 0)).text == self.step.text:
                return None
            changed = _with_other_dice(inputs, kept)
        elif not self._draws_before:
            changed = replace(inputs, experiment=Experiment(skips_unread=True, seed=-1))
        else:  # This step's dice cannot be changed alone, so any line but the prompt may show them.
            return 0 if len(self.step.printed) > 1 else None
        return self.step.first_difference(self._step_with(changed))

    def _step_with(self, inputs: Inputs) -> Screen:
        """Returns this step as it is in a run with those inputs."""
        other = self._rerun(inputs)
        self._runner.release(other._run)
        return other._screen_from(self._step_start)

    def _begin_step(self, answer: str) -> None:
        self._step_start = len(self.screen) + len(answer) + 1
        self._draws_before, self._dice_before = self.draws, self.dice_used
        self._passed = []

    def _screen_from(self, start: int) -> Screen:
        text = self.screen[start : start + FLOOD]
        return Screen(text, self._blank.count, self._blank.labels)

    def _reach_question(self) -> None:
        """Presses Enter at each pause, until the game asks a question or ends."""

        def reply_to() -> str | None:
            if (reply := self._reply_to_pause()) is not None:
                self._passed.append(self.wording)
            return reply

        self._pass_pauses(reply_to, MAX_PAUSES)
        self.step = self._screen_from(self._step_start)

    def _get_past_pauses(self) -> None:
        """Does nothing, since `_reach_question` examines each prompt before it is answered."""

    def _reply_to_pause(self) -> str | None:
        """Returns the reply to the waiting prompt if that is a pause, or else None."""
        if any(prompt.unread for prompt in self._run.prompts_seen[-1:]):
            return ""
        return None if self.learn("question", self._is_question) else ""

    def _is_question(self) -> bool:
        return self._refuses_enter() or self._answers_matter(self._tries) or self.is_yes_or_no

    def _refuses_enter(self) -> bool:
        """Returns whether Enter makes the program crash at once, or keep asking the same."""

        def find_out() -> bool:
            other = self._try(*_ENTERS)
            later = other._prompts_after(self)
            if other.crashed:
                return not later
            sites = {prompt.site for prompt in later if not prompt.aside}
            return other.question == self.question and len(sites) == 1 and not other.drew

        return self.learn("Enter", find_out)

    def _prompts_after(self, earlier: Self) -> list[Prompt]:
        return self._run.prompts_seen[len(earlier._run.prompts_seen) :]

    def _answers_matter(self, answers: Iterable[str]) -> bool:
        """Returns whether the game goes on differently after some of these answers."""
        effects = set()
        for answer in answers:
            other = self._try(answer)
            effects.add(
                (other._run.ending, other.question[0], other.draws, other.screen.count("\n"))
            )
            if len(effects) > 1 or other._run.stopped:
                return True
        return False

    def _try(self, *answers: str) -> Self:
        """Returns a copy of the game with these answers added, and frees the copy's guest."""
        other = self._branch(*answers)
        self._runner.release(other._run)
        return other

    def _branch(self, *answers: str) -> Self:
        """Returns a copy of the game with these answers added, at the start of a new step."""
        inputs = self._run.inputs
        other = self._rerun(replace(inputs, answers=(*inputs.answers, *answers)))
        other._draws_before, other._dice_before = self.draws, self.dice_used
        other._step_start = other._answered = len(self.screen) + len(answers[0]) + 1
        if len(answers) > 1:  # the last answer is the last thing that was typed
            other._answered = end_of_last_answer(other._run)
        other._passed = []
        return other

    def _rerun(self, inputs: Inputs) -> Self:
        """Returns a copy of the game replayed with `inputs`. A crash in it fails no check."""
        other = copy.copy(self)
        other._run, other._may_crash = replay(self._runner, self._run, inputs), True
        return other
