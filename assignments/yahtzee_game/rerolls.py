"""Judges the first half of a turn."""

from collections import Counter
from itertools import count

from dice import choices_for, in_words, new_dice
from referee import Referee

# Right dice fail to show a choice fully rerolled in so many tries less than once in a million.
MAX_TRIES = 60
FIRST_HAND = (2, 2, 5, 5, 6)


def expect_rerolls(student, solution):
    """Goes on until each kind of choice has been seen to change the dice that it names."""
    most, tries = solution.MAX_REROLLS, Counter()
    unproved = list(range(len(choices_for([1] * 5)))) if most else []
    for seed in count():
        referee = Referee(
            student, solution, players=2, hands=[FIRST_HAND], seed=seed, forgives=True
        )
        for turn in referee.turns(2 * most + 4):
            if turn + seed > 2 * most + 1 and not unproved:
                return
            for _ in range(turn % (most + 1) if turn <= most else most):
                kind = unproved[tries.total() % len(unproved)] if unproved else 0
                before, values = referee.dice, choices_for(referee.dice)[kind]
                expect_reroll(referee, values)
                tries[kind] += 1
                changed = (Counter(before) - Counter(referee.dice)).total()
                if len(values) > 1 or not kind:
                    unproved = [k for k in unproved if k != kind or changed < min(len(values), 3)]
                if kind in unproved and tries[kind] > MAX_TRIES:
                    referee.game.fail(
                        f"In {tries[kind]} rerolls such as {in_words(values)} out of the dice "
                        f"{in_words(before)}, the dice that we typed were never all replaced.",
                        hint="Do you hand every value to reroll_dice, and only then print?",
                        seen=["unchanged", kind],
                    )
            expect_box_next(referee)
            if not referee.end_turn(turn % len(referee.boxes)):
                break


def expect_reroll(referee, values):
    game, before = referee.game, referee.dice
    number = f"reroll {referee.rerolls + 1} of {referee.max_rerolls}"
    if referee.asks != "dice":
        hint = "Do you offer every reroll, in every turn?"
        game.fail(f"We were not offered {number}.", hint=hint, seen=["no offer", referee.rerolls])
    asked = f"With the dice {in_words(before)}, we asked to reroll {in_words(values)}"
    if not referee.reroll(values):
        game.fail(
            f"{asked} as {number}, but no new dice were shown.",
            hint="Do you accept all dice that are on the table, and print them after each reroll?",
            unread=game.unread_dice(),
        )
    if new_dice(before, values, referee.dice) is None:
        game.fail(
            f"{asked}, and got {in_words(referee.dice)}. The other dice must stay.",
            hint="Which values do you hand to reroll_dice?",
        )


def expect_box_next(referee):
    game, kept = referee.game, referee.dice
    if referee.asks != "dice":
        if referee.rerolls < referee.max_rerolls:
            expect_reroll(referee, [])
    elif referee.rerolls == referee.max_rerolls:
        game.fail(
            f"After {referee.rerolls} rerolls, your program offered another.",
            hint="How often can the loop of your turn go round?",
            seen="one too many",
        )
    else:
        game.say("")
        hint = "What does your turn do when the list of values is empty?"
        did = f"We kept the dice {in_words(kept)} with a blank line, but"
        if game.step.last_roll and sorted(game.step.last_roll.faces) != sorted(kept):
            game.fail(f"{did} they changed.", hint=hint)
        if referee.asks == "dice":
            game.fail(f"{did} were asked for dice again.", hint=hint, seen="blank asks again")


def rerolls_given(referee):
    """How many this turn allows in all. None if one fails, which is a matter for rerolls."""
    for given in range(referee.rerolls, referee.max_rerolls):
        if referee.asks != "dice":
            return given
        if not referee.reroll(choices_for(referee.dice)[0]):
            return None
    return referee.max_rerolls


def wrong_answers(dice):
    absent, commonest = min(set(range(1, 7)) - set(dice)), max(dice, key=dice.count)
    too_often = [commonest] * (dice.count(commonest) + 1)
    # To Python, counts[-1] is the number of sixes.
    no_faces = [[7], [0], [-1], [max(dice) - 7], [dice[0], 66]]
    return [[absent], too_often, [dice[0], absent], [absent, dice[0]], [*dice, dice[0]], *no_faces]


def expect_wrong_values_refused(student, solution):
    referee = Referee(student, solution, players=1, hands=[FIRST_HAND], forgives=True)
    game, usual = referee.game, rerolls_given(referee) or 0
    kinds = len(wrong_answers(referee.dice))
    referee.end_turn(0)
    for turn in range(kinds + 2) if referee.max_rerolls else ():
        if not referee.goes_on:
            return
        if turn >= kinds and usual > 1 and not referee.reroll(choices_for(referee.dice)[0]):
            return
        wrong = wrong_answers(referee.dice)[turn % kinds]
        typed = f"With the dice {in_words(referee.dice)}, we typed {in_words(wrong)}"
        if referee.asks != "dice":
            game.fail("We were never asked which dice to reroll.")
        for _ in range(3):
            game.say(in_words(wrong))
            if game.drew:
                game.fail(
                    f"{typed}, and your program rolled, though those dice are not on the table.",
                    hint="Is every value a face from 1 to 6, and there as often as it was typed?",
                    seen=["rolled", turn],
                )
            if referee.asks != "dice":
                hint = "Does a wrong answer use up one of the rerolls?"
                game.fail(f"{typed}, and your program did not ask again.", hint=hint, seen=turn)
        if rerolls_given(referee) in range(usual):
            hint = "Does a wrong answer use up one of the rerolls?"
            game.fail(f"{typed}, and then had a reroll too few.", hint=hint)
        still_open = set(range(len(referee.boxes))) - referee.used[0]
        if not referee.end_turn(min(still_open)):
            referee = Referee(student, solution, players=1, seed=turn + 1, forgives=True)
            game = referee.game
