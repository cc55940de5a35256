from cards import expect_cards, expect_thirteen_rounds, expect_used_box_refused, expect_winner
from dice import expect_chosen_dice_rolled
from rerolls import expect_rerolls, expect_wrong_values_refused

from grader import agree, check


@check(points=15)
def reroll_dice(student):
    """The chosen dice are rolled again, in the list that is given, and the others stay."""
    expect_chosen_dice_rolled(student.reroll_dice)


@check(points=10)
def upper_bonus(student, solution):
    """The bonus is paid when the six upper boxes reach the threshold."""
    full = [[3, 6, 9, 12, 15, solution.BONUS_THRESHOLD - 45 + extra] for extra in (-1, 0, 1)]
    uppers = [*full, [None] * 6, [None, None, 15, None, 25, 30], [5, None, 0, None, None, 30]]
    cards = [upper + lower for upper in uppers for lower in ([None] * 7, [30] * 7)]
    options = [(), (35,), (36, 10), (70, 50)]
    agree(student.upper_bonus, solution.upper_bonus, on=[(c, *o) for c in cards for o in options])


@check(points=15)
def rerolls(student, solution):
    """A turn offers its rerolls and no more; a blank line keeps all the dice."""
    expect_rerolls(student, solution)


@check(points=10)
def wrong_values(student, solution):
    """Dice that are not on the table are asked for again, at no cost."""
    expect_wrong_values_refused(student, solution)


@check(points=10)
def used_box(student, solution):
    """A box that is used, even with a 0, or that does not exist, is asked for again."""
    expect_used_box_refused(student, solution)


@check(points=15)
def score_card(student, solution):
    """After each turn, that player's card shows their boxes, bonus and total."""
    expect_cards(student, solution)


@check(points=10)
def thirteen_rounds(student, solution):
    """Every player gets thirteen turns, and then the program ends."""
    expect_thirteen_rounds(student, solution)


@check(points=10)
def winner(student, solution):
    """The largest total wins; if it is shared, it is a tie."""
    expect_winner(student, solution)
