"""Judges `reroll` unsteered, as it may reorder the dice and throw draws away."""

from rules import NO_TRIPLES, pair_in, without

from grader import call_each, expect_fair, fail

# A right die shows one face in all tries with a chance of 6 ** -15.
TRIES = 16


def expect_only_free_dice_rolled(reroll):
    calls = call_each(reroll, on=[case for case in NO_TRIPLES for _ in range(TRIES)])
    for number, (dice,) in enumerate(NO_TRIPLES):
        tries = calls[number * TRIES : (number + 1) * TRIES]
        rolled = {tuple(sorted(free_dice(dice, call))) for call in tries}
        if len(rolled) == 1:
            fail(
                f"In {TRIES} tries, reroll({dice}) always returned {tries[0].value}.",
                hint="Is each free die replaced by a new roll in the list that you return?",
            )
    expect_fair(reroll, [1, 2, 3], dice=3)
    expect_fair(
        reroll,
        [4, 2, 4],
        dice=1,
        faces=lambda dice: without(dice, [4, 4]),
        shape="two 4s and a new die",
    )


def free_dice(dice, call):
    did = f"reroll({dice}) returned {call.value!r:.80}"
    if not (isinstance(call.value, list) and len(call.value) == 3):
        fail(f"{did}, but a list of three dice was due.", hint="Do you return the new dice?")
    if not all(face in range(1, 7) and face is not True for face in call.value):
        fail(f"{did}, but a die shows 1 to 6.", hint="Does every free die get a new roll?")
    if call.args != (dice,):
        fail(f"reroll({dice}) changed the list that it was given.", hint="Could you use a copy?")
    free = without(call.value, pair_in(dice))
    if free is None:
        fail(
            f"{did}, but the two {pair_in(dice)[0]}s are fixed and must stay.",
            hint="How does your code tell a fixed die from a free one?",
            seen=["pair lost", dice],
        )
    return free
