"""Plays a game of Yahtzee, and believes the dice that the program shows."""

import re
from functools import cache

from dice import HANDS, counts_of, in_words

from grader import call_each, follow, once

ROUNDS = 13
# Not boxes, but a card may have them, and they are not its total.
SUBTOTALS = ["Upper Total", "Lower Total", "Section Total", "Sub Total"]
EXAMPLE = "Dice: 2 2 5 5 6"
TRIES = ["1", "0", "2", "3", "4", "5", "6", "99"]


@cache
def box_scores(solution):
    cases = [(box, hand) for box in range(ROUNDS) for hand in HANDS]
    calls = call_each(solution.box_score, on=[(box, counts_of(hand)) for box, hand in cases])
    return {case: call.value for case, call in zip(cases, calls, strict=True)}


def score(solution, box, dice):
    return box_scores(solution).get((box, tuple(sorted(dice))), 0)


class ZeroRefusedError(Exception):
    """The program takes no box that is worth 0, which is a matter for used_box."""


@once
def refused_zero(student, solution):
    """Names a box that is refused for being worth 0, if there is one."""
    for hand in [(1, 2, 2, 4, 6), (3, 3, 5, 5, 5)]:  # Each box but Chance is 0 for one of these.
        referee = Referee(student, solution, 1, [hand])
        referee.keep()
        zeros = [box for box in range(ROUNDS) if not score(solution, box, referee.dice)]
        for box in zeros:
            if referee.is_refusal(referee.game.what_if(box + 1)):
                return referee.boxes[box]
    return None


class Referee:
    """If it `forgives`, a refused 0 raises `ZeroRefusedError` and does not fail the check."""

    def __init__(self, student, solution, players, hands=(), seed=0, forgives=False):
        self.student, self.solution, self.forgives = student, solution, forgives
        self.boxes, self.max_rerolls = solution.BOXES, solution.MAX_REROLLS
        dice = [face for hand in hands for face in hand]
        labels = [*self.boxes, "Bonus", "Total", *SUBTOTALS]
        self.game = game = follow(
            student, count=5, dice=dice, labels=labels, tries=TRIES, seed=seed
        )
        self.used = [set() for _ in range(players)]
        self.turn, self.rerolls, self.goes_on = 0, 0, True
        game.reach_dice(EXAMPLE, answer=players)
        self.dice = game.step.last_roll.faces

    @property
    def asks(self):
        """What the question is after, "dice" or "box". We pass any other."""
        for _ in range(3):
            if not self.game.waiting or (kind := self.game.learn("kind", self.kind_of_question)):
                return self.game.waiting and kind
            self.game.pass_question()
        return None

    def kind_of_question(self):
        game = self.game
        if game.is_yes_or_no:
            return None
        still_open = set(range(len(self.boxes))) - self.used[self.turn % len(self.used)]
        rolls = game.what_if(in_words(self.dice)).drew
        box = game.what_if(max(still_open, default=0) + 1)
        if (box.drew or box.finished or box.step.announces_result) and (
            box.step.cards or not rolls
        ):
            return "box"
        if rolls or re.search("re ?roll|roll again|keep", game.wording):
            return "dice"
        # It takes neither, so the program is wrong, and only the words can say where.
        return "box" if box.crashed or re.search("box|categor", game.wording) else None

    def reroll(self, values):
        """False if no dice were shown afterwards."""
        self.game.say(in_words(values))
        if roll := self.game.step.last_roll:
            self.dice, self.rerolls = roll.faces, self.rerolls + 1
        return bool(roll)

    def keep(self):
        """Go on to the question about the box. How many blank lines that takes is judged apart."""
        for _ in range(self.max_rerolls + 3):
            if self.asks != "dice":
                break
            self.game.say("")
            if self.game.drew and self.game.step.last_roll:
                self.dice = self.game.step.last_roll.faces
        if self.asks != "box":
            hint = "After a blank line, does your turn go on to the box?"
            self.game.fail("We kept the dice, but were not asked for a box.", hint=hint)

    def is_refusal(self, other):
        """Whether `other`, which has answered our question, is asked it again."""
        return other.question == self.game.question and not other.drew

    def end_turn(self, box):
        """Picks that box, or one that scores if a 0 is refused. False if there is none."""
        try:
            self.choose(box)
        except ZeroRefusedError:
            still_open = set(range(ROUNDS)) - self.used[self.turn % len(self.used)]
            scoring = [other for other in still_open if score(self.solution, other, self.dice)]
            if not scoring:
                return False
            self.choose(min(scoring))
        return True

    def choose(self, box):
        """Keep the dice and pick that box. Gives the screen that follows, up to the next dice."""
        self.keep()
        game, question = self.game, self.game.question
        game.say(box + 1)
        step = game.step
        if game.question == question and not game.drew:
            is_zero = self.forgives and not score(self.solution, box, self.dice)
            if is_zero and refused_zero(self.student, self.solution):
                raise ZeroRefusedError
            hint = "Do you take every open box, even for 0 points? Where does your list start?"
            if any(box in used for used in self.used):
                hint = "Does each player take a turn in each round, with a card of their own?"
            game.fail(
                f"We chose box {box + 1}, which is open on the card of player "
                f"{self.turn % len(self.used) + 1}, but your program did not take it.",
                hint=hint,
            )
        self.used[self.turn % len(self.used)].add(box)
        self.turn, self.rerolls = self.turn + 1, 0
        for _ in range(3):
            if game.waiting and not (game.drew and game.step.rolls) and game.is_yes_or_no:
                game.pass_question()
        self.goes_on = game.waiting and game.drew
        if self.goes_on:
            game.expect_dice(EXAMPLE)
            self.dice = game.step.last_roll.faces
        return step

    def turns(self, most):
        """The numbers of the turns that the program gives, from 0."""
        for number in range(most):
            if not self.goes_on:
                return
            yield number
