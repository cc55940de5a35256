"""Good and bad requests, and what must come of them."""

import json
import random
from itertools import combinations_with_replacement, product

from grader import call, expect, fail, play

DICE, SWITCH = "fiveDice", "callerYahtzeeCountsAsFullHouse"
EVERY_ROLL = [(list(dice),) for dice in product(range(1, 7), repeat=5)]


def request(dice, switch=False):
    return {DICE: dice, SWITCH: switch}


_shuffled = random.Random(0).sample
_HANDS = [_shuffled(hand, 5) for hand in combinations_with_replacement(range(1, 7), 5)]
_LAST = [[2, 3, 2, 3, 3], [4, 4, 4, 4, 4], [3.0, 3, 3, 2, 2.0]]
GOOD = [request(dice, switch) for dice in _HANDS + _LAST for switch in (False, True)]

_FINE = [2, 2, 3, 3, 3]
BAD_SHAPES = [
    ({DICE: _FINE}, SWITCH),
    ({SWITCH: False}, DICE),
    (request(_FINE) | {"player": "Sam"}, "player"),
    *((request(_FINE, switch), SWITCH) for switch in (0, 1, "false", None)),
    *((other, "") for other in ({}, _FINE, [DICE, SWITCH], "text", 5, None)),
]
_NOT_FACES = [0, 7, -1, 2.5, True, "3", None, [3], float("nan"), float("inf")]
BAD_DICE = [
    *(request(dice) for dice in ([], _FINE[:4], [*_FINE, 3], "22333", 22333, None)),
    request(dict.fromkeys(range(1, 6), 1)),
    *(request([*_FINE[:at], die, *_FINE[at + 1 :]]) for die in _NOT_FACES for at in (0, 2, 4)),
    request(tuple(_FINE)),
]
BAD_JSON = [
    *((json.dumps(bad), field) for bad, field in BAD_SHAPES[:4]),
    *((json.dumps(bad), DICE) for bad in (BAD_DICE[1], BAD_DICE[7])),
    *((text, "") for text in ("null", "", "two twos and three threes", json.dumps(GOOD[0])[:-1])),
    *((json.dumps(GOOD[0]) + rest, "") for rest in (" thanks", "\n" + json.dumps(GOOD[1]))),
    ("[" * 100_000 + "]" * 100_000, ""),
]


def expect_refusal(student, bad, field):
    did = call(student.check_request, bad)
    shown = f"check_request({bad!r:.150})"
    if did.raised is None:
        fail(
            f"{shown} returned {did.value!r:.80}, but it should raise ValueError.",
            hint=f"What is wrong with {field or 'this request'}, and which test of yours sees it?",
            seen=["accepted", repr(bad)],
        )
    if did.raised != "ValueError":
        fail(
            f"{shown} raised {did.raised} ({did.error:.80}), but it should raise ValueError.",
            hint="Do you test what kind of value this is before you use it?",
            seen=[did.raised, repr(bad)],
        )
    if field not in did.error or not any(map(str.isalpha, did.error.replace(field, ""))):
        fail(
            f"{shown} raised ValueError({did.error!r:.80}).",
            hint=f"Does the message name {field or 'the request'}, and say what is wrong with it?",
        )


def expect_fields_told_apart(student):
    bad = request(_FINE, None), request(None)
    switch, dice = (call(student.check_request, one).error for one in bad)
    if switch == dice:
        fail(
            f"A bad {DICE} and a bad {SWITCH} both raised ValueError({dice!r:.80}).",
            hint="Does the message name the one field that is wrong?",
        )


def expect_printed_result(student, good, due):
    text = json.dumps(good, indent=2 if good[SWITCH] else None)
    game = play(student, stdin=text + "\n")
    given = f"Given {json.dumps(good)}{' on several lines' * good[SWITCH]}"
    try:
        result = json.loads(game.output)
    except (ValueError, RecursionError):
        fail(
            f"{given}, your program printed {game.output.strip()!r:.100}, which is not JSON.",
            hint="Do you read all of the input, and print nothing but what json.dumps gives?",
        )
    expect(result, due, hint=f"{given}, do you print what check_request returns?")
    if game.exit_code != 0:
        fail(f"{given}, your program exited with {game.exit_code}, but that is no error.")


def expect_error_exit(student, text, field):
    game = play(student, stdin=text)
    given = f"Given the input {text[:80]!r}{'...' * (len(text) > 80)}, your program"
    if game.exit_code != 2:
        noticed = game.errors.strip() or game.exit_code
        hint = "What does sys.exit take?"
        if not noticed:
            hint = "Does it see that this input is bad, print why to standard error, and exit?"
        fail(f"{given} exited with {game.exit_code}, not 2.", hint=hint)
    if not game.errors.strip() or game.output.strip():
        fail(
            f"{given} should print an error to standard error, and nothing to standard output.",
            hint="Which option of print chooses where the text goes?",
        )
    # A message that check_request itself leaves without the field is charged there.
    if field not in game.errors:
        own = call(student.check_request, json.loads(text)).error
        if not (own and own in game.errors):
            fail(
                f"{given} printed {game.errors.strip()!r:.80}, which does not name {field}.",
                hint="Do you print the message of the ValueError that you catch?",
                screen="",
            )
