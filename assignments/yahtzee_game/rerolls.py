"""Judges the first half of a turn."""

from dice import choices_for, in_words, new_dice
from referee import Referee, rolls_in

from grader import fail


def expect_rerolls(student, solution):
    referee = Referee(student, solution, players=1)
    most, changes = referee.max_rerolls, 0
    for turn in referee.turns(9):
        for done in range(turn % (most + 1)):
            before = referee.dice
            values = choices_for(before)[(turn // 3 + done) % 3]
            asked = f"With the dice {in_words(before)}, we asked to reroll {in_words(values)}"
            if referee.asks == "box" or not referee.reroll(values):
                fail(
                    f"{asked} as reroll {done + 1} of {most}, but no new dice were shown.",
                    hint="Do you offer every reroll, and print the dice after each?",
                    seen=["not offered", done],
                )
            if new_dice(before, values, referee.dice) is None:
                fail(
                    f"{asked}, and got {in_words(referee.dice)}. The other dice must stay.",
                    hint="Which values do you hand to reroll_dice?",
                )
            changes += sorted(before) != sorted(referee.dice)
        expect_box_next(referee, turn)
    if most and not changes:
        fail("A reroll never changes the dice.", hint="Do you call reroll_dice before you print?")


def expect_box_next(referee, box):
    kept, used_up = referee.dice, referee.rerolls == referee.max_rerolls
    too_many = {
        "hint": "How often can the loop of your turn go round?",
        "seen": "one too many",
    }
    if used_up and referee.asks == "values":
        fail(f"After {referee.rerolls} rerolls, your program offered another.", **too_many)
    referee.keep()
    if not used_up and any(sorted(r.faces) != sorted(kept) for r in rolls_in(referee.text)):
        fail(
            f"We kept the dice {in_words(kept)} with a blank line, but they changed.",
            hint="What does your turn do when the list of values is empty?",
        )
    # With prompts whose words do not tell, only the next turn shows that the box was taken.
    asks, prompt, draws = referee.asks, referee.game.prompt, referee.game.draws
    if asks == "values" or not (referee.choose(box) or asks == "box" or referee.game.draws > draws):
        fail(f"The rerolls were over, but your program still asked: {prompt:.80}", **too_many)


def expect_wrong_values_refused(student, solution):
    referee = Referee(student, solution, players=1)
    for turn in referee.turns(6 if referee.max_rerolls else 0):
        dice = referee.dice
        absent = min(set(range(1, 7)) - set(dice))
        commonest = max(dice, key=dice.count)
        too_often = [commonest] * (dice.count(commonest) + 1)
        wrong = [[absent], too_often, [dice[0], absent], [absent, dice[0]], [7], [0]][turn]
        typed = f"With the dice {in_words(dice)}, we typed {in_words(wrong)}"
        draws = referee.game.draws
        for _ in range(referee.max_rerolls):
            referee.say(in_words(wrong))
            if referee.game.draws > draws:
                fail(
                    f"{typed}, and your program rolled, though those dice are not on the table.",
                    hint="Is every value there, and as often as it was typed?",
                    seen=["rolled", turn],
                )
            if referee.asks == "box":
                fail(
                    f"{typed}, and your program went on to the box without asking again.",
                    hint="Does a wrong answer use up one of the rerolls?",
                    seen=["went on", turn],
                )
        if referee.asks is None and not referee.reroll(choices_for(dice)[0]):
            fail(f"{typed}, and no reroll was left.", hint="Does a wrong answer use one up?")
        referee.keep()
        referee.choose(turn)
