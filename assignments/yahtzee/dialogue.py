"""Talks to a Yahtzee program without relying on the wording of its prompts."""

import re
from dataclasses import dataclass

from hands import STEERED
from scorecard import LABELS, rolls_in, tables_in

from grader import fail, play

# Each hand once; then several times over, so that a program that throws draws away meets it too.
DICE = [face for times in (1, 4) for hand in STEERED for face in hand * times]
ROUNDS = 30
ROLLED = re.compile(r"\W*(you )?rolled", re.IGNORECASE)
PAUSE = re.compile(r"^(?!.*\b(y|n|yes|no)\b).*\b(enter|return|key)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Manner:
    """Any prompt could be a pause or the question, so we try each reading of a program."""

    pauses: int = 0  # between the table and the question
    asks_first: bool = False  # wants a y before its first roll


MANNERS = [Manner(0), Manner(1), Manner(2), Manner(0, True), Manner(1, True)]


class Player:
    def __init__(self, student, manner, dice=DICE, may_crash=True):
        self.game = play(student, dice=dice, may_crash=may_crash)
        self.manner = manner
        self.question = None
        self.asked_at = 0
        if manner.asks_first and self.game.waiting and not tables_in(self.game.screen):
            self.game.answer("y")

    def look(self, insist=False):
        """The tables that come next, pressing Enter through any pause before them."""
        game = self.game
        text = game.until(tables_in, "the score table") if insist else game.reaches(tables_in)
        found = tables_in(text or "")
        if len(found) == 1 and len(found[0].cells) < len(LABELS) and self.crashed:
            if insist:
                game.expect_no_crash()
            return []  # it crashed halfway through the table
        for table in found:
            table.rolled = game.draws > 0
        return found

    @property
    def crashed(self):
        return not (self.game.waiting or self.game.finished)

    def say(self, answer):
        """Answer the question that follows a table. False if the program does not ask one."""
        game = self.game
        paused_at = []
        while game.waiting and (len(paused_at) < self.manner.pauses or self.odd_pause(paused_at)):
            paused_at.append(game.prompt)
            game.answer("")
        if not game.waiting or (game.prompt and game.prompt in paused_at):
            return False
        self.question, self.asked_at = game.prompt, len(game.screen)
        game.answer(answer)
        return True

    def odd_pause(self, paused_at):
        """A pause that comes in some rounds only, such as a cheer for a Yahtzee."""
        prompt = self.game.prompt
        return self.question not in (None, prompt) and PAUSE.match(prompt) and len(paused_at) < 5

    def goes_on(self):
        """Answer n, and say in words what the program does instead of ending."""
        game = self.game
        if not self.say("n"):
            return "ended without asking whether to roll again"
        for _ in range(3):  # a farewell may wait for Enter
            if not game.waiting or (game.prompt and game.prompt == self.question):
                break
            game.answer("")
        rest = game.screen[self.asked_at :]
        if tables_in(rest) or any(ROLLED.match(roll.line) for roll in rolls_in(rest)):
            return "rolled again after the answer n"
        return "" if game.finished else "kept asking after the answer n"


def progress(student, manner, must_end):
    """How many of these succeed in turn: a first table, another after y, the end after n."""
    player = Player(student, manner)
    if not (first := player.look()):
        if player.crashed and player.game.exit_code is None:
            player.game.expect_no_crash()  # it prints without end, and would in every manner
        return 0
    second = player.say("y") and player.look()
    # A table without dice is the first one again: the y went to a reroll step.
    if not second or (first[0].dice and not second[0].dice):
        return 1
    return 2 if must_end and player.goes_on() else 3


def manner_of(student, must_end=False):
    reached = {}
    for manner in MANNERS:
        reached[manner] = progress(student, manner, must_end)
        if reached[manner] == 3:
            break
    best = max(reached, key=reached.get)
    return best, reached[best] > 1


def tables(student):
    """Table after table. A program that will not go on to new dice is started again."""
    manner, repeats = manner_of(student)
    used = 0
    while True:
        player = Player(student, manner, DICE[used:])
        found, earlier = player.look(insist=True), None
        while found and found[-1].content != earlier:
            yield from found
            earlier, used_now = found[-1].content, player.game.dice_used
            found = player.look() if repeats and player.say("y") else []
            if repeats and not found:
                player.game.expect_no_crash()  # a new run may not meet these dice again
        used += used_now
        del player  # frees its guest for the next run


def expect_y_to_roll_again(student):
    player = Player(student, manner_of(student, must_end=True)[0], may_crash=False)
    shown = player.look(insist=True)
    for answered in range(ROUNDS):
        after = f"after {len(shown)} tables" if answered else "after the first table"
        if not player.say("y"):
            fail(
                f"Your program ended {after}, without asking whether to roll again.",
                hint="Is the question inside a loop that goes on for as long as the answer is y?",
            )
        if not (found := player.look()):
            fail(
                f"We answered y {after}, but no new table came.",
                hint="Does your program go back to rolling for as long as the answer is y?",
            )
        shown += found
    if not player.game.draws or len({table.content for table in shown}) < 4:
        fail(
            f"We answered y {ROUNDS} times, but your program did not roll new dice.",
            hint="Is the roll inside the loop, and do you keep what it returns?",
        )
    expect_end(player)


def expect_n_to_end(student):
    player = Player(student, manner_of(student, must_end=True)[0], may_crash=False)
    player.look(insist=True)
    expect_end(player)


def expect_end(player):
    if instead := player.goes_on():
        fail(f"Your program {instead}.", hint="When does your loop look at the answer?")
