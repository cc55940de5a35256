"""Plays a game of Tuple Out, and cuts its screen into turns.

It believes the dice that the program shows, so draws may be thrown away and dice reordered.
"""

from dataclasses import dataclass, field

from grader import follow

MAX_QUESTIONS = 300
FACES = {1, 2, 3, 4, 5, 6}


@dataclass
class Turn:
    rolls: list
    form: str  # of the line with its first roll
    lines: list = field(default_factory=list)  # since its last roll
    answered_at: int = 0  # in those lines
    asked: list = field(default_factory=list)  # the questions since its last roll
    said_yes: bool = False  # since its last roll
    stopped: bool = False
    rerolled_after_no: bool = False
    asked_twice: bool = False
    unread: str = ""  # a place that may or may not show a roll
    step: object = None  # the part of the screen with its last lines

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
    def score_line(self):
        """One that came before the question only said what stopping would give."""
        for lines in (self.lines[self.answered_at :], self.lines):
            found = [line for line in lines if line.points]
            if found:
                return max(found, key=lambda line: (bool(line.stated_points), bool(line.players)))
        return None

    @property
    def scores(self):
        """The numbers that may be its score, the likeliest first."""
        line = self.score_line
        others = [points for other in self.lines[self.answered_at :] for points in other.points]
        return (line.stated_points or line.points + others) if line else []

    @property
    def scored(self):
        return any(line.points for line in self.lines[self.answered_at :])

    def place(self, line=None):
        """The screen around one of its lines, or else around its end."""
        line = line or self.score_line or self.lines[0]
        return self.step.place(self.step.lines.index(line)) if line in self.step.lines else ""


class Referee:
    """`wishes` says how many rerolls to ask for in each turn, and `words` how to say yes and no."""

    def __init__(self, player, rules, dice, wishes, words=("y", "n"), seed=0):
        self.game = game = follow(*player, count=3, dice=dice, seed=seed)
        self.rules, self.wishes, self.words = rules, wishes, words
        self.turns = []
        self.reroll_questions = set()
        game.reach_dice("Roll: [4, 2, 4]")
        for _ in range(MAX_QUESTIONS):
            self.read(game.step)
            too_long = len(self.turns) > 2 * rules.rounds + 2 or len(self.turns[-1].asked) > 4
            if not game.waiting or too_long:
                break
            self.answer(self.turns[-1])

    def read(self, step):
        dice_on = {roll.row: roll.faces for roll in step.rolls if set(roll.faces) <= FACES}
        if self.turns and self.turns[-1].said_yes and not dice_on:
            self.turns[-1].unread = self.turns[-1].unread or self.game.unread_dice()
        for row, line in enumerate(step.lines):
            if row in dice_on:
                self.see_dice(dice_on[row], line)
            if self.turns:
                self.turns[-1].lines.append(line)
                self.turns[-1].step = step

    def see_dice(self, dice, line):
        if not self.turns:
            self.turns.append(Turn([dice], line.shape))
            return
        turn = self.turns[-1]
        since = turn.lines[turn.answered_at :]
        may_go_on = self.rules.may_reroll(turn.rerolls) and not (turn.stopped or turn.tupled)
        awaited = turn.said_yes and may_go_on
        ended = turn.scored or (not may_go_on and any(other.turn_of for other in since))
        may_be_new = awaited or (ended and line.shape == turn.form)
        if sorted(dice) == sorted(turn.dice) and not may_be_new:
            return  # the same dice, shown once more
        if ended and not (awaited and not any(other.players for other in since)):
            self.turns.append(Turn([dice], line.shape))
        elif turn.said_yes or turn.stopped:
            turn.rolls.append(dice)
            turn.rerolled_after_no |= turn.stopped
            turn.lines, turn.asked, turn.answered_at, turn.said_yes = [], [], 0, False
        else:
            turn.rolls[-1] = dice  # what came before was a show of tumbling dice
            if line.shape != turn.form:
                turn.unread = self.game.step.place(self.game.step.lines.index(line))

    def answer(self, turn):
        """Where no reroll is left we say yes all the same, to see whether one comes."""
        game, (yes, no) = self.game, self.words
        may_reroll = self.rules.may_reroll(turn.rerolls) and not turn.tupled
        expected = may_reroll and not turn.stopped
        if not expected and turn.scored and game.question not in self.reroll_questions:
            turn.asked.append(None)
            game.pass_question()
            return
        self.reroll_questions.add(game.question)
        wish = self.wishes[(len(self.turns) - 1) % len(self.wishes)]
        goes_on = turn.rerolls < wish if may_reroll else not turn.asked
        turn.asked_twice |= expected and turn.said_yes and game.wording in turn.asked
        turn.asked.append(game.wording)
        turn.answered_at = len(turn.lines)
        turn.said_yes |= goes_on and not turn.stopped
        turn.stopped |= not goes_on
        game.say(no if turn.stopped else yes if may_reroll else "y")
