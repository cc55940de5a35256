"""Follows a game of Tuple Out on the screen, and answers as it goes.

It believes the dice that the program shows, so draws may be thrown away and dice reordered.
"""

import re
from dataclasses import dataclass, field

from wording import RESULT, plain, scores_on

from grader import fail, read_dice

MAX_PROMPTS = 300
NOT_A_ROLL = re.compile(
    r"\b(fixed|kept|keeping|frozen|locked|held|holding|total|scor|e\.g|like\b|such as|example).*"
)
PAUSE = re.compile(r"(?!.*\b(y|n|yes|no)\b).*(\b(press|hit|push|tap)\b|\benter to\b)")
REROLL = re.compile(r"re-?roll|roll again")


def shape(line):
    return re.sub(r"\d+|@[ab]", "", line)


@dataclass
class Turn:
    rolls: list
    opening: str  # the line of its first roll
    lines: list = field(default_factory=list)  # since its last roll
    lines_before_answer: int = 0
    prompts: list = field(default_factory=list)  # since its last roll
    stopped: bool = False
    unheard_yes: int = 0  # how often we have said yes since the last roll
    asked_twice: bool = False
    asked_after_triple: bool = False
    rerolled_after_no: bool = False

    @property
    def dice(self):
        return self.rolls[-1]

    @property
    def rerolls(self):
        return len(self.rolls) - 1

    @property
    def tupled(self):
        return len(set(self.dice)) == 1

    @property
    def scores(self):
        """Those shown after the player stopped; failing that, those shown beforehand."""
        for lines in (self.since_answer, self.lines):
            if found := [score for line in lines for score in scores_on(line)]:
                return found
        return [0] if any("tuple" in line for line in self.lines) else []

    @property
    def since_answer(self):
        return self.lines[self.lines_before_answer :]

    @property
    def done(self):
        # A score that was shown before the question only said what stopping would give.
        return any(map(scores_on, self.since_answer)) or (self.tupled and bool(self.scores))

    def add_roll(self, dice):
        self.rolls.append(dice)
        self.lines, self.prompts = [], []
        self.lines_before_answer = self.unheard_yes = 0


class Referee:
    """`wishes` says how many rerolls to ask for in each turn, and `words` how to say yes and no."""

    def __init__(self, game, rules, wishes, words=("y", "n")):
        self.game = game
        self.rules = rules
        self.wishes = wishes
        self.yes, self.no = words
        self.turns = []
        read = 0
        for _ in range(MAX_PROMPTS):
            self.read(game.screen[read:])
            read = len(game.screen)
            if not game.waiting or self.lost_patience():
                break
            game.answer(self.answer(plain(game.prompt)))
        if not self.turns:
            what = 'three dice, as in "Roll: [4, 2, 4]"'
            if game.draws and re.search(r"[1-6]\D+[1-6]\D+[1-6]", game.screen[:2000]):
                fail(f"We cannot find {what} on the screen.", review=True)
            game.until(lambda text: False, what)
        if not game.draws:
            fail("Your program shows dice without making any random draw.")

    def lost_patience(self):
        too_long = len(self.turns) > 2 * self.rules.rounds + 2
        return too_long or (self.turns and self.turns[-1].unheard_yes > 3)

    def read(self, text):
        lines = [plain(line) for line in text.splitlines()]
        rolls = read_dice("\n".join(NOT_A_ROLL.sub("", line) for line in lines), 3)
        dice_on = {roll.row: roll.faces for roll in rolls if set(roll.faces) <= set(range(1, 7))}
        for row, line in enumerate(lines):
            if row in dice_on:
                self.see_dice(dice_on[row], line)
            if self.turns:
                self.turns[-1].lines.append(line)

    def see_dice(self, dice, line):
        turn = self.turns[-1] if self.turns else None
        if not turn:
            self.turns.append(Turn([dice], line))
        elif turn.unheard_yes and not (turn.stopped or turn.done):
            turn.add_roll(dice)
        elif sorted(dice) == sorted(turn.dice) and not (
            turn.done and shape(line) == shape(turn.opening)
        ):
            pass  # the same dice, shown once more
        elif turn.done or (turn.stopped and re.search("turn|round", " ".join(turn.since_answer))):
            self.turns.append(Turn([dice], line))
        elif turn.stopped:
            turn.add_roll(dice)
            turn.rerolled_after_no = True
        else:
            turn.rolls[-1] = dice  # what came before was a show of tumbling dice

    def answer(self, prompt):
        if not self.turns:
            return ""
        turn = self.turns[-1]
        repeated = prompt != "" and prompt in turn.prompts
        turn.prompts.append(prompt)
        # What looks like a pause but does not take Enter is the question.
        if PAUSE.match(prompt) and not repeated:
            return ""
        if not (turn.stopped or turn.tupled) and self.rules.may_reroll(turn.rerolls):
            turn.lines_before_answer = len(turn.lines) + 1
            if turn.rerolls < self.wishes[(len(self.turns) - 1) % len(self.wishes)]:
                turn.asked_twice |= repeated and turn.unheard_yes > 0
                turn.unheard_yes += 1
                return self.yes
            turn.stopped = True
            return self.no
        turn.asked_after_triple |= turn.tupled and bool(REROLL.search(prompt))
        over = any(map(RESULT.search, turn.lines))
        return self.no if over or REROLL.search(prompt) or not turn.done else ""
