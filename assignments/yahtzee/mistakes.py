"""Wrong versions seen in real attempts. Each can use the solution's constants and functions."""

# ruff: noqa: F821, RET503
import random

from grader import mistake


@mistake("roll_dice", hint="Does the upper end of your random call's range ever come up itself?")
def never_six():
    dice = [random.randrange(1, 6) for _ in range(5)]
    print("Rolled:", *dice)
    return [dice.count(face) for face in range(7)]


@mistake("roll_dice", hint="These are the dice themselves. How many of them show each face?")
def returns_the_faces():
    dice = [random.randint(1, 6) for _ in range(5)]
    print("Rolled:", *dice)
    return dice


@mistake("sum_counts", hint="A return ends the function at once. Is yours inside the loop?")
def returns_at_slot_zero(counts):
    for face in range(7):
        return face * counts[face]


@mistake("sum_counts", hint="Only the ones are added. Is your return inside the loop?")
def returns_after_the_ones(counts):
    for face in range(1, 7):
        return face * counts[face]


@mistake("sum_counts", hint="You count the dice. What is each of them worth?")
def counts_the_dice(counts):
    return sum(counts)


@mistake("sum_counts", hint="Does your loop get as far as the sixes?")
def total_without_sixes(counts):
    return sum(face * counts[face] for face in range(6))


@mistake("three_of_a_kind", hint="Are four of a kind also three of a kind?")
def exactly_three(counts):
    return sum_counts(counts) if 3 in counts else 0


@mistake("three_of_a_kind", hint="Does this box pay the matching dice only, or all five?")
def pays_the_three_only(counts):
    return 3 * counts.index(max(counts)) if max(counts) >= 3 else 0


@mistake("three_of_a_kind", hint="Does your loop return 0 before it has looked at every face?")
def three_returns_in_loop(counts):
    return sum_counts(counts) if counts[1] >= 3 else 0


@mistake("four_of_a_kind", hint="Are five of a kind also four of a kind?")
def exactly_four(counts):
    return sum_counts(counts) if 4 in counts else 0


@mistake("four_of_a_kind", hint="Does your loop return 0 before it has looked at every face?")
def four_returns_in_loop(counts):
    return sum_counts(counts) if counts[1] >= 4 else 0


@mistake("full_house", hint="Three dice match. What must the other two do, and do you test that?")
def any_three_is_full(counts):
    return FULL_HOUSE if 3 in counts else 0


@mistake("full_house", hint="A pair is enough for you. Does your condition test for the three too?")
def any_pair_is_full(counts):
    return FULL_HOUSE if 2 in counts else 0


@mistake("full_house", hint="What do the rules say about five equal dice in this box?")
def five_equal_misjudged(counts):
    five_count = 5 in counts and not FIVE_EQUAL_IS_FULL_HOUSE
    return FULL_HOUSE if five_count or (3 in counts and 2 in counts) else 0


@mistake(
    "small_straight",
    hint="Yours never scores. Can its condition ever be true? (`in` looks for one item of a list.)",
)
def small_list_in_list(counts):
    return SMALL_STRAIGHT if [1, 1, 1, 1] in counts else 0


@mistake("small_straight", hint="Is 1 2 2 3 4 a small straight? May a face in the run come twice?")
def forbids_repeated_face(counts):
    runs = [counts[lowest : lowest + 4] for lowest in (1, 2, 3)]
    return SMALL_STRAIGHT if [1, 1, 1, 1] in runs else 0


@mistake("small_straight", hint="Which is the highest run of four? Does your code reach the sixes?")
def drops_sixes(counts):
    return SMALL_STRAIGHT if all(counts[1:5]) or all(counts[2:6]) else 0


@mistake("small_straight", hint="Only 1 2 3 4 scores. Do you return before trying the other runs?")
def small_returns_in_loop(counts):
    return SMALL_STRAIGHT if all(counts[1:5]) else 0


@mistake(
    "large_straight",
    hint="Yours never scores. Can its condition ever be true? (`in` looks for one item of a list.)",
)
def large_list_in_list(counts):
    return LARGE_STRAIGHT if [1, 1, 1, 1, 1] in counts else 0


@mistake("large_straight", hint="There are two runs of five. Does your code reach the sixes?")
def large_drops_sixes(counts):
    return LARGE_STRAIGHT if all(counts[1:6]) else 0


@mistake("large_straight", hint="Five different faces are not enough. Is 1 2 3 4 6 a run?")
def any_five_different(counts):
    return LARGE_STRAIGHT if max(counts) == 1 else 0


@mistake("yahtzee", hint="Does this box pay the total of the dice, or a fixed score?")
def pays_the_total(counts):
    return sum_counts(counts) if 5 in counts else 0


@mistake("yahtzee", hint="How many dice must match for a Yahtzee?")
def pays_for_a_pair(counts):
    return YAHTZEE if 2 in counts else 0


@mistake("yahtzee", hint="Any match is enough for you. How many dice must match for a Yahtzee?")
def pays_for_any_match(counts):
    return YAHTZEE if max(counts) >= 2 else 0


@mistake("yahtzee", hint="None is not 0. What do you return when the dice are not a Yahtzee?")
def bare_return(counts):
    if 5 in counts:
        return YAHTZEE
    return None


@mistake("yahtzee", hint="Does your loop return 0 before it has looked at every face?")
def yahtzee_returns_in_loop(counts):
    return YAHTZEE if counts[1] == 5 else 0


@mistake(
    "main", hint="This is the table of the first roll. Do you keep what each new roll returns?"
)
def stale_table():
    counts = roll_dice()
    print_table(counts)
    while input("Another (y)? ") == "y":
        roll_dice()
        print_table(counts)
