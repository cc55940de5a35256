"""Yahtzee: roll five dice and show what they would score in each box.

A hand of dice is kept as `counts`, a list of seven whole numbers.
counts[face] is how many dice show that face, and counts[0] is not used.
The dice 6 6 4 4 4 are [0, 0, 0, 0, 3, 0, 2]: three fours and two sixes.

Write the functions from top to bottom. A function that is given `counts`
must leave that list as it is, because the next function needs it too.
"""

import random

NUMBER_OF_DICE = 5
FULL_HOUSE = 30
SMALL_STRAIGHT = 25
LARGE_STRAIGHT = 30
YAHTZEE = 50
FIVE_EQUAL_IS_FULL_HOUSE = False


def roll_dice() -> list[int]:
    """Roll five dice, print them after "Rolled:", and return their counts."""
    # Your code goes here.
    pass


def sum_counts(counts: list[int]) -> int:
    """Return the total of the dice. This is also the score for Chance."""
    # Your code goes here.
    pass


def three_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least three match, else 0."""
    # Your code goes here.
    pass


def four_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least four match, else 0."""
    # Your code goes here.
    pass


def full_house(counts: list[int]) -> int:
    """Return FULL_HOUSE for three of one face and two of another, else 0.

    Five equal dice count only if FIVE_EQUAL_IS_FULL_HOUSE is True.
    """
    # Your code goes here.
    pass


def small_straight(counts: list[int]) -> int:
    """Return SMALL_STRAIGHT if four faces in a row appear, else 0."""
    # Your code goes here.
    pass


def large_straight(counts: list[int]) -> int:
    """Return LARGE_STRAIGHT if five faces in a row appear, else 0."""
    # Your code goes here.
    pass


def yahtzee(counts: list[int]) -> int:
    """Return YAHTZEE if all five dice match, else 0."""
    # Your code goes here.
    pass


# The seven lower boxes, in the order of the table. score_lower holds the
# functions themselves (no parentheses), and name_lower the matching labels.
score_lower = [
    # Your code goes here.
]
name_lower = [
    # Your code goes here.
]


def print_table(counts: list[int]) -> None:
    """Print the upper and lower boxes side by side, as in the handout."""
    # Your code goes here.
    pass


def reroll_dice(counts: list[int]) -> None:
    """Extra credit, not graded: ask which dice to reroll, and update counts.

    The player types their faces, such as "2 2 5", or just Enter to keep all.
    This is the one function that changes the list it is given.
    """
    # Your code goes here.
    pass


def main() -> None:
    """Roll and print the table, again and again while the player answers y."""
    # Your code goes here.
    pass


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()  # Ctrl-D or Ctrl-C: stop without an error message.
