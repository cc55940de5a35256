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
    # Your code goes here.
    pass


def is_full_house(dice: list[int], five_equal_counts: bool) -> bool:
    """Return True for three of one face and two of another, else False.

    Five equal dice are a full house only if five_equal_counts is True.
    """
    # Your code goes here.
    pass


def is_large_straight(dice: list[int]) -> bool:
    """Return True if the dice are five faces in a row, in any order, else False."""
    # Your code goes here.
    pass


def check_request(request: object) -> dict:
    """Return {"validFullHouse": ..., "multiplicitySignature": ...} for a request.

    For a bad request, raise ValueError with a message that names the field
    and says what is wrong with it. The handout lists what is bad.
    """
    # Your code goes here.
    pass


def main() -> None:
    """Read one JSON request from standard input, and print the result as JSON.

    If anything is wrong, print why to standard error instead, and exit with 2.
    """
    # Your code goes here.
    pass


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print()  # Ctrl-C: stop without an error message.
