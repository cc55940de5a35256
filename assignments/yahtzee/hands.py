"""The hands that the checks try."""

from itertools import combinations_with_replacement

from grader import agree

FACES = range(1, 7)

# The handout's three rolls, then hands that reach every box and the edges of every rule.
_HANDS = (
    "66444 22661 35254 11111 43216 55555 12345 33633 65432 22222 63456 "
    "44444 15151 12356 33333 52555 66666 13456 21422 12233 34561"
)
STEERED = [tuple(map(int, hand)) for hand in _HANDS.split()]


def counts_of(dice):
    return [0, *(dice.count(face) for face in FACES)]


EVERY_HAND = [(counts_of(dice),) for dice in combinations_with_replacement(FACES, 5)]


def faces_of(counts):
    """The dice that a list of counts stands for, or None if it is no such list."""
    if not isinstance(counts, list) or len(counts) != 7:
        return None
    dice = []
    for face, count in enumerate(counts):
        if type(count) not in (int, float) or count not in range(1000):
            return None
        dice += [face] * int(count)
    # Slot 0 is unused, so it matters only where dice that are missing have landed in it.
    return dice[-5:] if len(dice) - counts[0] == 5 else dice


def in_words(dice):
    return "the dice " + " ".join(map(str, dice))


def agree_on_every_hand(student_function, solution_function):
    agree(
        student_function,
        solution_function,
        on=EVERY_HAND,
        describe=lambda counts: in_words(faces_of(counts)),
        noun="hands",
    )
