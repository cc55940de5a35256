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
    ### BEGIN SOLUTION
    counts = [0, 0, 0, 0, 0, 0, 0]
    line = "Rolled:"
    for _ in range(NUMBER_OF_DICE):
        face = random.randint(1, 6)
        counts[face] += 1
        line += f" {face}"
    print(line)
    return counts
    ### END SOLUTION


def sum_counts(counts: list[int]) -> int:
    """Return the total of the dice. This is also the score for Chance."""
    ### BEGIN SOLUTION
    total = 0
    for face in range(1, 7):
        total += face * counts[face]
    return total
    ### END SOLUTION


def three_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least three match, else 0."""
    ### BEGIN SOLUTION
    if max(counts) >= 3:
        return sum_counts(counts)
    return 0
    ### END SOLUTION


def four_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least four match, else 0."""
    ### BEGIN SOLUTION
    if max(counts) >= 4:
        return sum_counts(counts)
    return 0
    ### END SOLUTION


def full_house(counts: list[int]) -> int:
    """Return FULL_HOUSE for three of one face and two of another, else 0.

    Five equal dice count only if FIVE_EQUAL_IS_FULL_HOUSE is True.
    """
    ### BEGIN SOLUTION
    if 3 in counts and 2 in counts:
        return FULL_HOUSE
    if FIVE_EQUAL_IS_FULL_HOUSE and 5 in counts:
        return FULL_HOUSE
    return 0
    ### END SOLUTION


def small_straight(counts: list[int]) -> int:
    """Return SMALL_STRAIGHT if four faces in a row appear, else 0."""
    ### BEGIN SOLUTION
    for lowest in [1, 2, 3]:
        if 0 not in counts[lowest : lowest + 4]:
            return SMALL_STRAIGHT
    return 0
    ### END SOLUTION


def large_straight(counts: list[int]) -> int:
    """Return LARGE_STRAIGHT if five faces in a row appear, else 0."""
    ### BEGIN SOLUTION
    for lowest in [1, 2]:
        if 0 not in counts[lowest : lowest + 5]:
            return LARGE_STRAIGHT
    return 0
    ### END SOLUTION


def yahtzee(counts: list[int]) -> int:
    """Return YAHTZEE if all five dice match, else 0."""
    ### BEGIN SOLUTION
    if 5 in counts:
        return YAHTZEE
    return 0
    ### END SOLUTION


# The seven lower boxes, in the order of the table. score_lower holds the
# functions themselves (no parentheses), and name_lower the matching labels.
score_lower = [
    ### BEGIN SOLUTION
    three_of_a_kind,
    four_of_a_kind,
    full_house,
    small_straight,
    large_straight,
    yahtzee,
    sum_counts,
    ### END SOLUTION
]
name_lower = [
    ### BEGIN SOLUTION
    "Three of a Kind",
    "Four of a Kind",
    "Full House",
    "Small Straight",
    "Large Straight",
    "Yahtzee",
    "Chance",
    ### END SOLUTION
]


def print_table(counts: list[int]) -> None:
    """Print the upper and lower boxes side by side, as in the handout."""
    ### BEGIN SOLUTION
    for row in range(7):
        # Row 1 has the ones, row 2 the twos, and so on. Row 0 has no upper box.
        upper = ""
        if row > 0:
            upper = f"Sets of {row}'s: {row * counts[row]:2}"
        score = score_lower[row](counts)
        print(f"{upper:18}{name_lower[row]:17}{score:2}")
    ### END SOLUTION


def reroll_dice(counts: list[int]) -> None:
    """Extra credit, not graded: ask which dice to reroll, and update counts.

    The player types their faces, such as "2 2 5", or just Enter to keep all.
    This is the one function that changes the list it is given.
    """
    ### BEGIN SOLUTION
    kept = list(counts)
    for word in input("Dice to reroll, or Enter to keep all: ").split():
        if word in ["1", "2", "3", "4", "5", "6"] and kept[int(word)] > 0:
            kept[int(word)] -= 1
            counts[int(word)] -= 1
            counts[random.randint(1, 6)] += 1
    ### END SOLUTION


def main() -> None:
    """Roll and print the table, again and again while the player answers y."""
    ### BEGIN SOLUTION
    answer = "y"
    while answer.strip().lower() == "y":
        print_table(roll_dice())
        answer = input("Another (y)? ")
    ### END SOLUTION


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()  # Ctrl-D or Ctrl-C: stop without an error message.
