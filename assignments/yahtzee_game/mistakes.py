"""Wrong versions. Each can use the solution's constants and functions."""

# ruff: noqa: F821
import random

from grader import mistake


@mistake("reroll_dice", hint="A new list leaves the caller's as it was. Could you edit that one?")
def rerolls_a_copy(counts, values):
    counts = list(counts)
    for face in values:
        counts[face] -= 1
        counts[random.randint(1, 6)] += 1
    return counts


@mistake("reroll_dice", hint="A new die arrives. Does the old one leave?")
def keeps_the_old_dice(counts, values):
    for _ in values:
        counts[random.randint(1, 6)] += 1


@mistake("upper_bonus", hint="Has a card with exactly the threshold reached it?")
def must_pass_the_threshold(scores, threshold=BONUS_THRESHOLD, award=BONUS_AWARD):
    return award if sum(filter(None, scores[:6])) > threshold else 0


@mistake("upper_bonus", hint="Which of the thirteen boxes count towards the bonus?")
def counts_every_box(scores, threshold=BONUS_THRESHOLD, award=BONUS_AWARD):
    return award if sum(filter(None, scores)) >= threshold else 0


@mistake("upper_bonus", hint="Do you use the parameters threshold and award, or fixed numbers?")
def ignores_its_parameters(scores, threshold=BONUS_THRESHOLD, award=BONUS_AWARD):
    return BONUS_AWARD if sum(filter(None, scores[:6])) >= BONUS_THRESHOLD else 0


@mistake("total_score", hint="The card shows a bonus. Is it in the total too?")
def total_without_bonus(scores):
    return sum(filter(None, scores))


@mistake("ask_values", hint="The face is on the table, but is it there as often as it was typed?")
def one_die_rerolled_twice(counts):
    while True:
        values = ask_numbers("Dice to reroll: ")
        if all(face in range(1, 7) and counts[face] for face in values):
            return values


@mistake("ask_box", hint="A box that holds 0 is used. How does that differ from None?")
def zero_looks_open(scores):
    while True:
        index = ask_number("Box: ") - 1
        if index < len(BOXES) and not scores[index]:
            return index


@mistake("play_turn", hint="The first roll is not a reroll. How many more may follow it?")
def one_reroll_too_many(scores):
    counts = roll_dice()
    print_dice(counts)
    for _ in range(MAX_REROLLS + 1):
        if not (values := ask_values(counts)):
            break
        reroll_dice(counts, values)
        print_dice(counts)
    index = ask_box(scores)
    scores[index] = box_score(index, counts)
    print_card(scores, upper_bonus(scores), total_score(scores))
