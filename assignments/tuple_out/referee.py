"""Follows a game of Tuple Out on the screen, and answers as it goes.

It believes the dice that the program shows, so draws may be thrown away and dice reordered.
"""

import re
from dataclasses import dataclass, field

from grader import fail, read_dice

MAX_PROMPTS = 300
COLOUR = re.compile(r"\x1b\[[0-?]*[@-~]")
# Players become letters, so that every number that is left is a die or a score.
PLAYERS = {"@a": r"\bp(layer)?\W*(1|one)\b", "@b": r"\bp(layer)?\W*(2|two)\b"}
ASIDE = re.compile(r"\b(round|turn)\W*\d+(\s*(of|/)\s*\d+)?(?!\s*(points|[\d,]))")
NOT_A_ROLL = re.compile(r"\b(fixed|kept|keeping|frozen|locked|held|holding|total|scor|e\.g).*")
SCORE = re.compile(r"scor|point|pts")
PAUSE = re.compile(r"(?!.*\b(y|n|yes|no)\b).*\b(enter|return|key)\b")
REROLL = re.compile(r"re-?roll|roll again")
VERDICT = re.compile(r"\b(wins?|won|winner|congrat\w*|tied?|draw)\b")


def plain(line):
    line = line[:300].lower()
    for letter, pattern in PLAYERS.items():
        line = re.sub(pattern, letter, line)
    return line


def score_on(line):
    """The turn score that a line announces, if it does."""
    if ("@a" in line and "@b" in line) or VERDICT.search(line):
        return None
    line = re.sub(r"\([^)]*\)|\[[^\]]*\]", "", ASIDE.sub("", line))
    if not SCORE.search(line):
        return None
    # "Scores 14, total 30" and "Dice total 7, scores 14" have a score; "Total score: 30" has none.
    parts = [part for part in re.split(r"(?=total)|[,;!]|\. ", line) if "total" not in part]
    numbers = re.findall(r"-?\d{1,9}", " ".join(parts).replace("- ", " "))
    return int(numbers[-1]) if numbers else None


@dataclass
class Turn:
    rolls: list
    lines: list = field(default_factory=list)  # since its last roll
    lines_before_answer: int = 0
    stopped: bool = False
    unheard_yes: int = 0  # how often we have said yes since the last roll
    asked_after_triple: bool = False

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
        for lines in (self.lines[self.lines_before_answer :], self.lines):
            if found := [score for score in map(score_on, lines) if score is not None]:
                return found
        return [0] if any("tuple" in line for line in self.lines) else []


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
            self.read(COLOUR.sub("", game.screen[read:]))
            read = len(game.screen)
            if not game.waiting or self.lost_patience():
                break
            game.answer(self.answer(plain(game.prompt)))
        if not self.turns:
            game.until(lambda text: False, 'three dice, as in "Roll: [4, 2, 4]"')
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
        if turn and turn.unheard_yes and not turn.stopped and not self.scored_since_answer(turn):
            turn.rolls.append(dice)
            turn.lines, turn.lines_before_answer, turn.unheard_yes = [], 0, 0
        elif (
            turn and sorted(dice) == sorted(turn.dice) and ("final" in line or not self.done(turn))
        ):
            pass  # the same dice, shown once more
        elif not turn or self.done(turn) or turn.stopped:
            self.turns.append(Turn([dice]))
        else:
            turn.rolls[-1] = dice  # what came before was a show of tumbling dice

    def scored_since_answer(self, turn):
        return any(score_on(line) is not None for line in turn.lines[turn.lines_before_answer :])

    def done(self, turn):
        # A score that was shown before the question only said what stopping would give.
        return self.scored_since_answer(turn) or (turn.tupled and bool(turn.scores))

    def answer(self, prompt):
        turn = self.turns[-1] if self.turns else None
        if not turn or PAUSE.match(prompt):
            return ""
        if not (turn.stopped or turn.tupled) and self.rules.may_reroll(turn.rerolls):
            turn.lines_before_answer = len(turn.lines) + 1
            wish = self.wishes[(len(self.turns) - 1) % len(self.wishes)]
            if turn.rerolls < wish:
                turn.unheard_yes += 1
                return self.yes
            turn.stopped = True
            return self.no
        turn.asked_after_triple |= turn.tupled and bool(REROLL.search(prompt))
        over = any(map(VERDICT.search, turn.lines))
        return self.no if over or REROLL.search(prompt) or not self.done(turn) else ""
