"""Talks to a Yahtzee program without relying on the wording of its prompts.

Any prompt could be a pause or the question. So we try each manner of reading a program, and the
program is right if it is right in one of them.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from hands import STEERED
from scorecard import LABELS, rolls_in, tables_in

from grader import play

# Each hand once; then several times over, so that a program that throws draws away meets it too.
DICE = [face for times in (1, 4) for hand in STEERED for face in hand * times]
ROUNDS = 30
MAX_PAUSES = 18  # a reroll step may ask about each die, several times


@dataclass(frozen=True)
class Manner:
    opening: tuple = ()  # the answers that lead to the first roll, where Enter does not
    pauses: int = 0  # between the first table and the question
    by_wording: bool = True  # later on, know the question by its words and not by its position


class Player:
    def __init__(self, student, manner, dice=DICE):
        self.game = game = play(student, dice=dice, may_crash=True)
        self.manner = manner
        self.question = None
        self.asked_at = self.draws_when_asked = 0
        self.asks_twice = False
        for answer in manner.opening:
            if game.waiting:
                game.answer(answer)

    @property
    def wording(self):
        return re.sub(r"\d+", "", self.game.prompt)

    @property
    def at_question(self):
        return self.game.waiting and self.wording != "" and self.wording == self.question

    def look(self):
        """The tables that come next, pressing Enter through any pause before them."""
        game = self.game
        for _ in range(MAX_PAUSES):
            found = tables_in(game.screen[self.asked_at :])
            if found or not game.waiting:
                break
            self.asks_twice |= self.at_question
            game.answer("")
        if len(found) == 1 and len(found[0].cells) < len(LABELS) and game.crashed:
            return []  # halfway through the table
        for table in found:
            table.rolled = game.draws > 0
        return found

    def insist(self):
        """As `look`, but there must be a table."""
        return self.look() or self.game.until(lambda text: False, "the score table")

    def say(self, answer):
        """Answer the question that follows a table. False if the program does not ask one."""
        game = self.game
        knows_wording = self.manner.by_wording and self.question is not None
        paused_at = []
        for _ in range(MAX_PAUSES if knows_wording else self.manner.pauses):
            if not game.waiting or (knows_wording and self.wording == self.question):
                break
            paused_at.append(self.wording)
            game.answer("")
        if not game.waiting:
            return False
        self.question, self.asked_at = self.wording, len(game.screen)
        self.draws_when_asked = game.draws
        self.asks_twice |= self.at_question and self.question in paused_at
        game.answer(answer)
        return True


def manners(student):
    for opening in [(), ("y",), ("", "y"), ("", "", "y")]:
        if (places := places_of_question(student, opening)) is not None:
            return [Manner(opening, place, words) for place in places for words in (True, False)]
    return [Manner()]


def places_of_question(student, opening):
    """How many pauses may lie between table and question; None if no table comes at all."""
    player = Player(student, Manner(opening))
    game = player.game
    if not player.look():
        if prints_for_ever(game):
            game.expect_no_crash()
        return None
    draws = game.draws
    for prompts in range(1, MAX_PAUSES):
        if game.waiting:
            game.answer("")
        # Enter has ended the program or rolled again, so this prompt is the likeliest.
        if not game.waiting or game.draws > draws:
            return [prompts - 1, *range(prompts - 1)] + [prompts] * game.waiting
    return range(MAX_PAUSES)


def prints_for_ever(game):
    """It would do so in every manner, and trying them all would only use up the time."""
    return game.crashed and game.exit_code is None


def repeats(student, manner):
    player = Player(student, manner)
    first = player.look()
    second = first and player.say("y") and player.look()
    # A table without dice is the first one again: the y went to a reroll step.
    return bool(second) and bool(second[0].dice or not first[0].dice)


def in_one_go(student, rounds):
    """The tables for y that many times and then n, if each is followed by the one question.

    Most programs are that plain, and this is much quicker than talking to them.
    """
    game = play(student, dice=DICE, answers=["y"] * rounds + ["n"], may_crash=True)
    screens = tuple(game.screens)
    answered = game.finished and game.draws and len(screens) == rounds + 2
    return one_table_each(screens) if answered else []


@lru_cache(maxsize=4)  # three checks see the same screens
def one_table_each(screens):
    *screens, farewell = screens
    questions = {re.sub(r"\d+", "", screen.strip().rpartition("\n")[2]) for screen in screens}
    found = [tables_in(screen) for screen in screens]
    if len(questions) > 1 or rolls_in(farewell) or tables_in(farewell):
        return []
    if not all(len(one) == 1 and one[0].dice for one in found):
        return []
    return [table for [table] in found]


def tables(student):
    """Table after table. A program that will not go on to new dice is started again."""
    yield from in_one_go(student, ROUNDS)
    possible = manners(student)
    repeating = next((manner for manner in possible if repeats(student, manner)), None)
    used = 0
    while True:
        player = Player(student, repeating or possible[0], DICE[used:])
        found, earlier = player.insist(), None
        while found and found[-1].content != earlier:
            yield from found
            earlier, used_now = found[-1].content, player.game.dice_used
            found = player.look() if repeating and player.say("y") else []
            if repeating and not found:
                player.game.expect_no_crash()  # a new run may not meet these dice again
        used += used_now
