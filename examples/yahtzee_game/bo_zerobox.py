# A made-up student. A box that holds 0 can be used again.
"""Yahtzee: the whole game, for one or more players.

`counts` is a hand, as before: counts[face] is how many dice show that face.
`scores` is one player's card, a list with a place for each name in BOXES.
It holds None for a box that is still open, and the points for one that is used.
Players see the boxes numbered from 1, so their box 1 is scores[0].

The first part of this file is given. Your work starts at reroll_dice.
"""

import random

NUMBER_OF_DICE = 5
MAX_REROLLS = 2
FULL_HOUSE = 30
SMALL_STRAIGHT = 25
LARGE_STRAIGHT = 30
YAHTZEE = 50
FIVE_EQUAL_IS_FULL_HOUSE = False
BONUS_THRESHOLD = 63
BONUS_AWARD = 35

BOXES = [
    "Sets of 1's",
    "Sets of 2's",
    "Sets of 3's",
    "Sets of 4's",
    "Sets of 5's",
    "Sets of 6's",
    "Three of a Kind",
    "Four of a Kind",
    "Full House",
    "Small Straight",
    "Large Straight",
    "Yahtzee",
    "Chance",
]


# Given: the scoring functions. You need not read them.


def sum_counts(counts: list[int]) -> int:
    """Return the total of the dice. This is also the score for Chance."""
    total = 0
    for face in range(1, 7):
        total += face * counts[face]
    return total


def three_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least three match, else 0."""
    if max(counts) >= 3:
        return sum_counts(counts)
    return 0


def four_of_a_kind(counts: list[int]) -> int:
    """Return the total of the dice if at least four match, else 0."""
    if max(counts) >= 4:
        return sum_counts(counts)
    return 0


def full_house(counts: list[int]) -> int:
    """Return FULL_HOUSE for three of one face and two of another, else 0.

    Five equal dice count only if FIVE_EQUAL_IS_FULL_HOUSE is True.
    """
    if 3 in counts and 2 in counts:
        return FULL_HOUSE
    if FIVE_EQUAL_IS_FULL_HOUSE and 5 in counts:
        return FULL_HOUSE
    return 0


def small_straight(counts: list[int]) -> int:
    """Return SMALL_STRAIGHT if four faces in a row appear, else 0."""
    for lowest in [1, 2, 3]:
        if 0 not in counts[lowest : lowest + 4]:
            return SMALL_STRAIGHT
    return 0


def large_straight(counts: list[int]) -> int:
    """Return LARGE_STRAIGHT if five faces in a row appear, else 0."""
    for lowest in [1, 2]:
        if 0 not in counts[lowest : lowest + 5]:
            return LARGE_STRAIGHT
    return 0


def yahtzee(counts: list[int]) -> int:
    """Return YAHTZEE if all five dice match, else 0."""
    if 5 in counts:
        return YAHTZEE
    return 0


# Given: helpers for you to call.


def roll_dice() -> list[int]:
    """Roll five dice and return their counts."""
    counts = [0, 0, 0, 0, 0, 0, 0]
    for _ in range(NUMBER_OF_DICE):
        counts[random.randint(1, 6)] += 1
    return counts


def print_dice(counts: list[int]) -> None:
    """Print the dice of a hand, lowest first."""
    line = "Dice:"
    for face in range(1, 7):
        line += f" {face}" * counts[face]
    print(line)


def box_score(index: int, counts: list[int]) -> int:
    """Return what the hand scores in the box BOXES[index]."""
    if index < 6:
        return (index + 1) * counts[index + 1]
    score_lower = [
        three_of_a_kind,
        four_of_a_kind,
        full_house,
        small_straight,
        large_straight,
        yahtzee,
        sum_counts,
    ]
    return score_lower[index - 6](counts)


def ask_numbers(prompt: str) -> list[int]:
    """Ask until the player types only whole numbers, and return them. Enter gives []."""
    while True:
        try:
            return [int(word) for word in input(prompt).replace(",", " ").split()]
        except ValueError:
            print("Please type numbers only.")


def ask_number(prompt: str) -> int:
    """Ask until the player types one whole number that is 1 or more, and return it."""
    while True:
        numbers = ask_numbers(prompt)
        if len(numbers) == 1 and numbers[0] >= 1:
            return numbers[0]
        print("Please type one number, from 1 up.")


def print_card(scores: list, bonus: int, total: int) -> None:
    """Print one player's card."""
    for index in range(len(BOXES)):
        points = scores[index]
        if points is None:
            points = "-"
        print(f"{index + 1:2}  {BOXES[index]:16}{points:>4}")
    print(f"    {'Bonus':16}{bonus:4}")
    print(f"    {'Total':16}{total:4}")


# Your work starts here.


def reroll_dice(counts: list[int], values: list[int]) -> None:
    """Roll one die again for each face in `values`, by changing `counts` itself.

    With the dice 2 2 5 5 6, the values [2, 6] reroll one of the twos and the six.
    You may assume that all of those dice are on the table.
    """
    for face in values:
        counts[face] -= 1
        counts[random.randint(1, 6)] += 1


def upper_bonus(scores: list, threshold: int = BONUS_THRESHOLD, award: int = BONUS_AWARD) -> int:
    """Return `award` if the six upper boxes add up to `threshold` or more, else 0."""
    upper_total = 0
    for points in scores[:6]:
        if points is not None:
            upper_total += points
    if upper_total >= threshold:
        return award
    return 0


def total_score(scores: list) -> int:
    """Return the points in all used boxes, plus the bonus."""
    total = upper_bonus(scores)
    for points in scores:
        if points is not None:
            total += points
    return total


def ask_values(counts: list[int]) -> list[int]:
    """Ask which dice to reroll until all of them are on the table, and return their faces."""
    while True:
        values = ask_numbers("Dice to reroll, or Enter to keep all: ")
        all_there = True
        for face in values:
            if face not in range(1, 7) or values.count(face) > counts[face]:
                all_there = False
        if all_there:
            return values
        print("Those dice are not on the table.")


def ask_box(scores: list) -> int:
    """Ask for a box's number until it is that of an open box. Return its index in BOXES."""
    while True:
        index = ask_number("Box (1-13): ") - 1
        if index < len(BOXES) and not scores[index]:
            return index
        print("That box is not open.")


def play_turn(scores: list) -> None:
    """Roll, offer the rerolls, fill one box of `scores`, and print the card."""
    counts = roll_dice()
    print_dice(counts)
    for _ in range(MAX_REROLLS):
        values = ask_values(counts)
        if values == []:
            break
        reroll_dice(counts, values)
        print_dice(counts)
    index = ask_box(scores)
    scores[index] = box_score(index, counts)
    print_card(scores, upper_bonus(scores), total_score(scores))


def main() -> None:
    """Ask how many play, give each a turn for every box, and say who has won."""
    cards = []
    for _ in range(ask_number("How many players? ")):
        cards.append([None] * len(BOXES))

    for _ in BOXES:
        for player, scores in enumerate(cards, start=1):
            print(f"Player {player}'s turn")
            play_turn(scores)

    totals = []
    for scores in cards:
        totals.append(total_score(scores))
    if totals.count(max(totals)) > 1:
        print("It's a tie!")
    else:
        print(f"Player {totals.index(max(totals)) + 1} wins!")


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()  # Ctrl-D or Ctrl-C: stop without an error message.
