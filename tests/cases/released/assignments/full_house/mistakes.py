"""Wrong versions. Each can use the solution's constants and functions."""

# ruff: noqa: F821
from grader import mistake


@mistake("multiplicity_signature", hint="Which group should come first?")
def smallest_first(dice):
    return sorted(dice.count(face) for face in set(dice))


@mistake("multiplicity_signature", hint="Is each group counted once, or once for each of its dice?")
def counts_each_die(dice):
    return sorted((dice.count(face) for face in dice), reverse=True)


@mistake("is_full_house", hint="You look at the first die only. What must the other dice show?")
def first_die_only(dice, five_equal_counts):
    return dice.count(dice[0]) in (2, 3) or (five_equal_counts and dice.count(dice[0]) == 5)


@mistake("is_full_house", hint="Two different faces are not enough. What about 2 2 2 2 3?")
def any_two_faces(dice, five_equal_counts):
    return len(set(dice)) == 2 or (five_equal_counts and len(set(dice)) == 1)


@mistake("is_full_house", hint="When do five equal dice count? Do you use the second parameter?")
def ignores_the_switch(dice, five_equal_counts):
    return multiplicity_signature(dice) == [3, 2]


@mistake("is_large_straight", hint="Must the dice be rolled in order to be a straight?")
def only_in_order(dice):
    return dice in [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6]]


@mistake("is_large_straight", hint="Five different faces are not enough. Is 1 2 3 4 6 a run?")
def any_five_different(dice):
    return len(set(dice)) == 5


@mistake("check_request", hint="Python counts True as a kind of int. Does your test let it in?")
def takes_true_for_one(request):
    if not isinstance(request, dict):
        raise ValueError("the request is not an object")
    if wrong := sorted(request.keys() ^ {DICE, SWITCH}):
        raise ValueError(f"{wrong[0]} is missing or extra")
    dice, switch = request[DICE], request[SWITCH]
    if not isinstance(switch, bool):
        raise ValueError(f"{SWITCH} is not a boolean")
    if not isinstance(dice, list) or len(dice) != 5 or any(d not in range(1, 7) for d in dice):
        raise ValueError(f"{DICE} is not five dice")
    signature = multiplicity_signature(dice)
    return {"validFullHouse": is_full_house(dice, switch), "multiplicitySignature": signature}
