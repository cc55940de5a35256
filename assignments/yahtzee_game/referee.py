"""Follows a game of Yahtzee on the screen, and answers as it goes.

It believes the dice that the program shows. It knows a prompt by its words where they tell, and
otherwise by its place in the turn.
"""

import re

from dice import in_words

from grader import fail, play, read_dice, read_table

MAX_PAUSES = 8
SHOWS_DICE = re.compile(r"(?!.*(sets of|box|\?|e\.g)).*(roll|dice|hand)", re.IGNORECASE)
PAUSE = re.compile(
    r"(?!.*(re-?roll|keep|box|blank|value|which|none|type)).*\b(press|hit)\b", re.IGNORECASE
)
ASKS_PLAYERS = re.compile(r"how many|number of", re.IGNORECASE)
ASKS_VALUES = re.compile(r"re-?roll|roll again|keep|blank|or (press )?enter", re.IGNORECASE)
ASKS_BOX = re.compile(r"box|categor", re.IGNORECASE)


def rolls_in(text):
    rolls = read_dice(text, 5)
    return [r for r in rolls if SHOWS_DICE.match(r.line) and set(r.faces) <= set(range(1, 7))]


class Referee:
    def __init__(self, student, solution, players, hands=()):
        self.boxes = solution.BOXES
        self.max_rerolls = solution.MAX_REROLLS
        self.game = game = play(student, dice=[face for hand in hands for face in hand])
        self.read_to = 0
        self.dice = None
        self.rerolls = 0
        told = False
        for _ in range(MAX_PAUSES + players):
            if not game.waiting or rolls_in(game.screen):
                break
            tell = ASKS_PLAYERS.search(game.prompt) or not (told or PAUSE.match(game.prompt))
            told |= bool(tell)
            game.answer(players if tell else "")
        if not self.next_turn():
            game.until(lambda text: False, 'five dice, as in "Dice: 2 2 5 5 6"')
        if not game.draws:
            fail("Your program shows dice without making any random draw.")

    @property
    def text(self):
        """The screen since the last answer that mattered."""
        return self.game.screen[self.read_to :]

    @property
    def asks(self):
        """What the prompt is after, "values" or "box"; None if its words do not tell."""
        values, box = (bool(asks.search(self.game.prompt)) for asks in (ASKS_VALUES, ASKS_BOX))
        return None if values == box else "values" if values else "box"

    def say(self, answer):
        self.pass_pauses()
        self.read_to = len(self.game.screen)
        self.game.answer(answer)
        self.pass_pauses()

    def pass_pauses(self):
        for _ in range(MAX_PAUSES):
            if self.game.waiting and PAUSE.match(self.game.prompt):
                self.game.answer("")

    def next_turn(self):
        """Wait for the dice that begin a turn. False if the game is over instead."""
        for _ in range(MAX_PAUSES):
            if rolls := rolls_in(self.after_card()):
                self.dice, self.rerolls = rolls[-1].faces, 0
                self.pass_pauses()
                return True
            if not self.game.waiting:
                break
            self.game.answer("n" if re.search(r"\by\b", self.game.prompt, re.IGNORECASE) else "")
        return False

    def after_card(self):
        cells = read_table(self.text, self.boxes) if self.dice else []
        return "\n".join(self.text.splitlines()[cells[0].row :]) if cells else self.text

    def reroll(self, values):
        """False if no dice were shown afterwards."""
        self.say(in_words(values))
        if rolls := rolls_in(self.text):
            self.dice = rolls[-1].faces
            self.rerolls += 1
        return bool(rolls)

    def keep(self):
        """Go on to the question about the box. A program may offer a reroll that was declined."""
        if self.rerolls < self.max_rerolls and self.asks != "box":
            self.say("")
        for _ in range(self.max_rerolls + 1):
            if self.game.waiting and self.asks == "values":
                self.say("")

    def choose(self, index):
        """Pick a box, and give what the card then shows beside each label."""
        self.say(index + 1)
        text = self.after_card()
        lines = text.splitlines()
        if rolls := rolls_in(text):
            lines = lines[: rolls[0].row]
        cells = read_table("\n".join(lines), [*self.boxes, "Bonus", "Total"])
        return {cell.label: cell.value for cell in reversed(cells)}

    def turns(self, most):
        """The numbers of the turns that the program gives, from 0."""
        for number in range(most):
            if number and not self.next_turn():
                return
            yield number
