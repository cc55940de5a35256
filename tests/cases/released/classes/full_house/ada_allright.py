# A made-up student. Everything is right.
import json
import sys
from collections import Counter

SWITCH = "callerYahtzeeCountsAsFullHouse"


def multiplicity_signature(dice):
    return [size for face, size in Counter(dice).most_common()]


def is_full_house(dice, five_equal_counts):
    if len(set(dice)) == 1:
        return five_equal_counts
    return multiplicity_signature(dice) == [3, 2]


def is_large_straight(dice):
    return len(set(dice)) == 5 and max(dice) - min(dice) == 4


def check_request(request):
    if type(request) is not dict:
        raise ValueError("the request is not an object")
    for field in set(request) ^ {"fiveDice", SWITCH}:
        raise ValueError(field + (" is unknown" if field in request else " is missing"))
    if type(request[SWITCH]) is not bool:
        raise ValueError(SWITCH + " is not true or false")
    dice = request["fiveDice"]
    if type(dice) is not list or len(dice) != 5:
        raise ValueError("fiveDice is not a list of five")
    if not all(type(die) in (int, float) and die in range(1, 7) for die in dice):
        raise ValueError("fiveDice has something that is not a face")
    return {
        "multiplicitySignature": multiplicity_signature(dice),
        "validFullHouse": is_full_house(dice, request[SWITCH]),
    }


if __name__ == "__main__":
    try:
        print(json.dumps(check_request(json.load(sys.stdin)), indent=2))
    except (ValueError, RecursionError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
