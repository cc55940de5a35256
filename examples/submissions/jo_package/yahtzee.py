# A made-up student. Uses a package that the instructor does not have.
import random

import made_up_banners


def roll_dice():
    counts = [0] * 7
    dice = []
    for i in range(5):
        die = random.randint(1, 6)
        dice.append(die)
        counts[die] = counts[die] + 1
    print("Rolled:", dice)
    return counts


def sum_counts(counts):
    total = 0
    for face in range(1, 7):
        total = total + face * counts[face]
    return total


def three_of_a_kind(counts):
    for count in counts:
        if count >= 3:
            return sum_counts(counts)
    return 0


def four_of_a_kind(counts):
    for count in counts:
        if count >= 4:
            return sum_counts(counts)
    return 0


def full_house(counts):
    if 3 in counts and 2 in counts:
        return 30
    return 0


def longest_run(counts):
    run = 0
    longest = 0
    for face in range(1, 7):
        if counts[face] > 0:
            run = run + 1
            longest = max(longest, run)
        else:
            run = 0
    return longest


def small_straight(counts):
    if longest_run(counts) >= 4:
        return 25
    return 0


def large_straight(counts):
    if longest_run(counts) == 5:
        return 30
    return 0


def yahtzee(counts):
    if max(counts) == 5:
        return 50
    return 0


score_lower = [three_of_a_kind, four_of_a_kind, full_house, small_straight,
               large_straight, yahtzee, sum_counts]
name_lower = ["Three of a Kind", "Four of a Kind", "Full House", "Small Straight",
              "Large Straight", "Yahtzee", "Chance"]


def print_table(counts):
    print("\t\t\t", name_lower[0], score_lower[0](counts))
    for i in range(1, 7):
        print("Sets of", str(i) + "'s:", i * counts[i], "\t", name_lower[i], score_lower[i](counts))


def main():
    made_up_banners.show("Yahtzee")
    again = "y"
    while again == "y":
        counts = roll_dice()
        print_table(counts)
        again = input("Another (y)? ")


if __name__ == "__main__":
    main()
