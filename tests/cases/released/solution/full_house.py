"""Full house: say whether five dice are one, and refuse a request that makes no sense.

`dice` is a list of five faces in any order, such as [2, 3, 2, 3, 3].
A request is a dictionary with exactly two fields:

    {"fiveDice": [2, 2, 3, 3, 3], "callerYahtzeeCountsAsFullHouse": False}

Write the functions from top to bottom. None of them may change what it is given.
"""

import json
import sys

DICE = "fiveDice"
SWITCH = "callerYahtzeeCountsAsFullHouse"


def multiplicity_signature(dice: list[int]) -> list[int]:
    """Return the sizes of the groups of equal dice, largest first.

    [2, 3, 2, 3, 3] gives [3, 2], and [1, 2, 4, 4, 6] gives [2, 1, 1, 1].
    """
    ### BEGIN SOLUTION
    sizes = []
    for face in set(dice):
        sizes.append(dice.count(face))
    return sorted(sizes, reverse=True)
    ### END SOLUTION


def is_full_house(dice: list[int], five_equal_counts: bool) -> bool:
    """Return True for three of one face and two of another, else False.

    Five equal dice are a full house only if five_equal_counts is True.
    """
    ### BEGIN SOLUTION
    signature = multiplicity_signature(dice)
    return signature == [3, 2] or (five_equal_counts and signature == [5])
    ### END SOLUTION


def is_large_straight(dice: list[int]) -> bool:
    """Return True if the dice are five faces in a row, in any order, else False."""
    ### BEGIN SOLUTION
    return sorted(dice) in [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6]]
    ### END SOLUTION


def check_request(request: object) -> dict:
    """Return {"validFullHouse": ..., "multiplicitySignature": ...} for a request.

    For a bad request, raise ValueError with a message that names the field
    and says what is wrong with it. The handout lists what is bad.
    """
    ### BEGIN SOLUTION
    if not isinstance(request, dict):
        raise ValueError("the request must be a JSON object")
    for field in request:
        if field not in [DICE, SWITCH]:
            raise ValueError(f"{field} is not a field of a request")
    for field in [DICE, SWITCH]:
        if field not in request:
            raise ValueError(f"{field} is missing")
    if not isinstance(request[SWITCH], bool):
        raise ValueError(f"{SWITCH} must be true or false")

    dice = request[DICE]
    if not isinstance(dice, list) or len(dice) != 5:
        raise ValueError(f"{DICE} must be a list of five dice")
    for die in dice:
        # Python counts True as the number 1, so it needs a test of its own.
        if isinstance(die, bool) or not isinstance(die, (int, float)):
            raise ValueError(f"{DICE} must hold numbers only")
        # 3.0 is in this list, because it equals 3. Infinity and 2.5 are not.
        if die not in [1, 2, 3, 4, 5, 6]:
            raise ValueError(f"{DICE} must hold whole numbers from 1 to 6")

    return {
        "validFullHouse": is_full_house(dice, request[SWITCH]),
        "multiplicitySignature": multiplicity_signature(dice),
    }
    ### END SOLUTION


def main() -> None:
    """Read one JSON request from standard input, and print the result as JSON.

    If anything is wrong, print why to standard error instead, and exit with 2.
    """
    ### BEGIN SOLUTION
    try:
        result = check_request(json.loads(sys.stdin.read()))
    except (ValueError, RecursionError) as error:
        # json raises ValueError for bad JSON, and RecursionError for very deep JSON.
        print("Error:", error, file=sys.stderr)
        sys.exit(2)
    print(json.dumps(result))
    ### END SOLUTION


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print()  # Ctrl-C: stop without an error message.
