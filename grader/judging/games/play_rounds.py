"""`play_rounds` plays a program that rolls, shows a table, and asks whether to go on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count as counting

from ..running.failure import Failure
from ..running.session import Session
from ..vocabulary.handles import ProgramHandle
from ..vocabulary.once import once
from ..vocabulary.play import FLOOD, Game, play
from .follow import MAX_PAUSES, Conversation, steered
from .players import read_line
from .roll_tables import Table
from .rolls import likeliest
from .screen import Screen

_ROUNDS = 30
_MAX_ALIKE = 6  # fair dice repeat a hand so often less than once in a billion times
_MAX_QUESTIONS = 3  # before a table, or after the last
_LOOP_HINT = "Does your program roll and ask again for as long as the answer is a small y?"
_END_HINT = "When does your loop look at the answer, and can its condition become false?"


def play_rounds(
    student: ProgramHandle, *, count: int, labels: Sequence[str], dice: Sequence[int]
) -> "Rounds":
    """Returns the program's rounds. A roll has `count` dice, and its table has these `labels`."""
    if not isinstance(student._runner, Session):
        raise TypeError("play_rounds takes the student's program")
    return Rounds(student, student._runner, Screen("", count, tuple(labels)), tuple(dice))


@dataclass(frozen=True)
class Played:
    """Holds the outcome of answering y again and again, and then n."""

    tables: list[Table]
    dice_used: int
    fault: Failure | None = None  # how the program mishandled y or n
    no_more: Failure | None = None  # why no more tables can be had
    no_roll: Failure | None = None  # why a table cannot be checked against its dice
    is_endless: bool = False
    is_plain: bool = False  # it simply showed one table before each answer


@dataclass(frozen=True)
class Rounds:
    """Gives the rounds of one program, which are played once for all of its checks."""

    _student: ProgramHandle
    _session: Session
    _blank: Screen
    _dice: tuple[int, ...]

    def tables(self, with_dice: bool = True) -> Iterator[Table]:
        """Yields table after table, and starts the program again when it will not go on."""
        used, is_plain = 0, False
        for seed in counting():
            later = replace(self, _dice=self._dice[used:])
            played = (is_plain and _play_plainly(later, seed)) or _play(later, _ROUNDS, seed)
            is_plain = played.is_plain
            if with_dice and played.no_roll:
                raise played.no_roll
            if with_dice and played.is_endless and len(played.tables) == 1 and played.fault:
                raise played.fault  # its rolls and tables cannot be told apart
            yield from played.tables
            if played.no_more:
                raise played.no_more
            if played.is_endless:
                return
            used += played.dice_used

    @property
    def is_steered(self) -> bool:
        """Returns whether the program takes the dice that it is fed."""
        return _play(self, _ROUNDS, 0).dice_used > 0

    def expect_y_and_n_to_work(self) -> None:
        """Fails unless y brings a new round and n ends the program, also as the first answer."""
        for rounds in (_ROUNDS, 0):
            if fault := _play(self, rounds, 0).fault:
                raise fault


@once
def _play(program: Rounds, rounds: int, seed: int) -> Played:
    """Plays one game of so many rounds. It first tries all answers at once, which is quicker."""
    session, run = program._session, None
    if not seed:
        answers = ["y"] * rounds + ["n"]
        game = play(program._student, dice=program._dice, answers=answers, may_crash=True)
        if played := _if_plain(game, program._blank, rounds):
            return played
        if game._floods:
            session.budget.renew()  # The time left after endless printing depends on the machine.
            run = game._run if len(game.screens) == 1 else None
    run = run or session.run(steered(program._dice, seed))
    return _Player(session, run, program._blank, may_crash=True).play(rounds)


@once
def _play_plainly(program: Rounds, seed: int) -> Played | None:
    """Plays a further game in one request, which suits a program whose last game was plain."""
    inputs = replace(steered(program._dice, seed), answers=("y",) * _ROUNDS + ("n",))
    game = Game(program._session, program._session.run(inputs), may_crash=True)
    return _if_plain(game, program._blank, _ROUNDS)


def _if_plain(game: Game, blank: Screen, rounds: int) -> Played | None:
    """Returns the rounds if the program simply showed one table before each y, or else None."""
    if not (game.finished and game.draws and len(game.screens) == rounds + 2):
        return None
    *screens, farewell = (replace(blank, text=text) for text in game.screens)
    questions = {read_line(one.text.strip().rpartition("\n")[2]).shape for one in screens}
    if len(questions) > 1 or farewell.rolls or farewell.tables:
        return None
    if not all(len(one.tables) == 1 and one.tables[0].dice for one in screens):
        return None
    tables = [one.tables[0] for one in screens]
    return Played(tables, game.dice_used, is_plain=True) if not rounds or _vary(tables) else None


def _vary(tables: Sequence[Table]) -> bool:
    """Returns whether the tables differ enough to have come from new rolls."""
    return len({table.content for table in tables}) > 3


class _Player(Conversation):
    """Plays the rounds. Only a prompt at which n ends the program counts as a question."""

    def play(self, rounds: int) -> Played:
        """Answers y for that many rounds and then n, and returns the tables and any fault."""
        self._tables: list[Table] = []
        self._no_more: Failure | None = None
        self._no_roll: Failure | None = None
        try:
            self._answer_y(rounds)
            self._answer_n()
            fault = None
        except Failure as failure:
            fault = failure
        self._runner.release(self._run)
        no_more = self._no_more if self._tables else fault
        return Played(self._tables, self.dice_used, fault, no_more, self._no_roll, self._floods)

    def _answer_y(self, rounds: int) -> None:
        """Answers y so many times, and fails unless each brings a table for new dice."""
        if not self._collect_tables(""):
            self.expect_no_crash()
            hint = "" if self.screen else "Is the main part written, and does your file call it?"
            did = "kept asking for input" if self.waiting else "ended"
            self.fail(f"Your program {did} without showing the score table.", hint=hint)
        for done in range(1, rounds + 1):
            if len(self._passed) == MAX_PAUSES:
                return  # no question ends it
            after = f"after {done} tables" if done > 1 else "after the first table"
            if not self.waiting:
                message = f"Your program ended {after}, without asking whether to roll again."
                self.fail(message, hint=_LOOP_HINT)
            asked = self.wording
            self.say("y")
            if not self._collect_tables(asked):
                crash = self._why_ended()
                if self.drew and isinstance(crash, Failure):
                    self._no_more = crash  # a new run may not meet these dice again
                self.fail(f"We answered y {after}, but no new table came.", hint=_LOOP_HINT)
            stale = len({table.content for table in self._tables}) == 1 and done == _MAX_ALIKE
            if stale or (done == rounds and not (self.draws and _vary(self._tables))):
                self.fail(
                    f"We answered y {done} times, but your program did not roll new dice.",
                    hint="Is the roll inside the loop, and do you keep its result?",
                )

    def _answer_n(self) -> None:
        """Answers n, and fails unless the program then ends without another roll."""
        if not self.waiting:
            self.fail("Your program ended before we could answer n.", hint=_LOOP_HINT)
        asked = self.wording
        self.say("n")
        for _ in range(_MAX_QUESTIONS):  # a farewell may wait for Enter
            if self.waiting and not (asked and self.wording == asked) and not self.step.tables:
                if self.is_yes_or_no:
                    self.pass_question()
                else:
                    self.answer("")
                    self._reach_question()
        # A farewell may list the earlier rolls, or be picked at random, but not both.
        rolled = self.drew and any("rolled" in roll.line for roll in likeliest(self.step.rolls))
        if rolled or self.step.tables:
            self.fail("Your program rolled again after the answer n.", hint=_END_HINT)
        if not self.finished or (asked and asked in self._passed):
            self.fail("Your program kept asking after the answer n.", hint=_END_HINT)

    def _collect_tables(self, asked: str) -> bool:
        """Answers y until tables come, and keeps them. `asked` is the question just answered."""
        asks_twice = False
        for _ in range(_MAX_QUESTIONS):
            if not self.waiting or self.step.tables:
                break
            asks_twice |= bool(asked) and self.wording == asked
            self.answer("y")
            self._reach_question()
        found = self.step.tables
        cut_short = self.crashed and found and len(found[-1].cells) < len(self._blank.labels)
        if cut_short or (self._floods and len(found) > 1):
            found = found[:-1]
        if found and self._tables and not found[0].dice:
            again = replace(found[0], dice=self._tables[-1].dice)
            if again.content == self._tables[-1].content:  # the last table once more
                found = [again, *found[1:]]
        if found and not self._no_roll:
            try:
                self._expect_rolled(found[0])
            except Failure as failure:
                self._no_roll = failure
        self._tables += found
        if asks_twice or (asked and asked in self._passed and len(found) == 1):
            hint = "Could you keep the answer in a variable, and ask once?"
            self.fail("Your program asks the same question twice for one roll.", hint=hint)
        return bool(found)

    def _expect_rolled(self, table: Table) -> None:
        """Fails unless the table has dice that came from a random draw."""
        if not table.dice:
            self.fail(
                "Your program shows a table, but we cannot find the dice that it scores.",
                hint="Does it show every roll, in a line like that of the sample?",
                unread=self.unread_dice(),
            )
        if not self.draws:
            self.fail(
                "Your program shows dice without making any random draw.",
                hint="Does the table come from a real roll, or is its text typed into the program?",
            )

    def _reply_to_pause(self) -> str | None:
        if any(prompt.unread for prompt in self._run.prompts_seen[-1:]):
            return ""
        if self.learn("question", self._is_question):
            return None
        return ("n" if self.draws else "y") if self._refuses_enter() else ""

    def _is_question(self) -> bool:
        """Returns whether n ends the program without a table, whatever later prompts get."""
        for later in (["y"] * MAX_PAUSES + [""] * _MAX_QUESTIONS, ["", "y"] * MAX_PAUSES):
            other = self._try("n", *later)
            if other.waiting or other._screen_from(other._step_start).tables:
                return False
            if all(prompt.aside for prompt in other._prompts_after(self)):
                return other.finished or not self._try("y").crashed
        return other.finished

    def _screen_from(self, start: int) -> Screen:
        screen, pauses, at = super()._screen_from(start), [], 0
        for stream, text, *_ in self._run.events:
            if stream in ("echo", "aside") and start <= at < start + FLOOD:
                pauses.append(self.screen.count("\n", start, at))
            at += len(text)
        return replace(screen, pauses=tuple(pauses))
