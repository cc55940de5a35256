from hands import agree_on_every_hand, faces_of
from table import expect_layout, expect_values, rounds_of

from grader import check, expect_fair


@check(points=12)
def roll_dice(student):
    """Roll five fair dice and return their counts."""
    expect_fair(student.roll_dice, dice=5, faces=faces_of, shape="a list of seven counts")


@check(points=8)
def sum_counts(student, solution):
    """The total of the five dice."""
    agree_on_every_hand(student.sum_counts, solution.sum_counts)


@check(points=8)
def three_of_a_kind(student, solution):
    """The total of the dice if at least three match, else 0."""
    agree_on_every_hand(student.three_of_a_kind, solution.three_of_a_kind)


@check(points=8)
def four_of_a_kind(student, solution):
    """The total of the dice if at least four match, else 0."""
    agree_on_every_hand(student.four_of_a_kind, solution.four_of_a_kind)


@check(points=8)
def full_house(student, solution):
    """Three of one face and two of another."""
    agree_on_every_hand(student.full_house, solution.full_house)


@check(points=10)
def small_straight(student, solution):
    """Four faces in a row, whatever the fifth die shows."""
    agree_on_every_hand(student.small_straight, solution.small_straight)


@check(points=8)
def large_straight(student, solution):
    """Five faces in a row."""
    agree_on_every_hand(student.large_straight, solution.large_straight)


@check(points=8)
def yahtzee(student, solution):
    """Five equal dice."""
    agree_on_every_hand(student.yahtzee, solution.yahtzee)


@check(points=15)
def table_values(student, solution):
    """The table shows all 13 boxes, each with the right score for the dice rolled."""
    expect_values(rounds_of(student), solution)


@check(points=5)
def table_layout(student):
    """The boxes come in the sample's order, upper and lower side by side."""
    expect_layout(rounds_of(student).tables(with_dice=False))


@check(points=10)
def play_again(student):
    """Answering y rolls and scores new dice; answering n ends the program."""
    rounds_of(student).expect_y_and_n_to_work()
