"""Hands, the rerolls that are asked of them, and the check of `reroll_dice`."""

from itertools import combinations_with_replacement

from grader import call_each, expect_fair, fail

HANDS = list(combinations_with_replacement(range(1, 7), 5))


def counts_of(dice):
    return [dice.count(face) for face in range(7)]


def in_words(dice):
    return " ".join(map(str, dice))


def choices_for(dice):
    """The referee asks for these only, so the solution's answer to each is on record."""
    dice = sorted(dice)
    commonest = max(dice, key=dice.count)
    return [dice[:1], [dice[-1], dice[0]], [commonest] * min(dice.count(commonest), 2), dice]


def new_dice(before, values, after):
    """The dice that the reroll brought, or None if one that was to stay has gone."""
    kept, new = list(before), list(after)
    for face in values:
        kept.remove(face)
    for face in kept:
        if face not in new:
            return None
        new.remove(face)
    return new if len(after) == 5 else None


def dice_in(counts):
    if len(counts) != 7 or counts[0] or not all(count in range(6) for count in counts):
        return []
    return [face for face in range(7) for _ in range(int(counts[face]))]


def expect_chosen_dice_rolled(reroll_dice):
    cases = [(counts_of(hand), values) for hand in HANDS for values in choices_for(hand)]
    calls = call_each(reroll_dice, on=cases)
    if all(call.args[0] == counts for (counts, _), call in zip(cases, calls, strict=True)):
        fail(
            "reroll_dice never changes the list that it is given.",
            hint="Do you change the items of counts itself, or only those of a new list?",
            seen="unchanged",
        )
    for (counts, values), call in zip(cases, calls, strict=True):
        if new_dice(dice_in(counts), values, dice_in(call.args[0])) is None:
            fail(
                f"For the dice {in_words(dice_in(counts))}, reroll_dice({counts}, {values}) left "
                f"{call.args[0]!r:.80}. That is not the kept dice plus {len(values)} new ones.",
                hint="For each value, does exactly one die leave, and exactly one arrive?",
                seen=[counts, values, len(dice_in(call.args[0]))],
            )
    for hand, values in [((6, 6, 6, 6, 6), [6] * 5), ((1, 1, 4, 4, 4), [1, 4])]:
        expect_fair(
            reroll_dice,
            counts_of(hand),
            values,
            dice=len(values),
            in_place=True,
            shape="a hand of the kept dice and the new ones",
            faces=lambda left, hand=hand, values=values: new_dice(hand, values, dice_in(left)),
        )
