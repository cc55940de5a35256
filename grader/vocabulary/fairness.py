"""Whether chance can explain a series of rolls. docs/fairness.md has the reasoning."""

import functools
import itertools
import math
import operator
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from ..sandbox.inputs import DIE
from ..text import listed

K = TypeVar("K", bound=Hashable)
Hand = tuple[int, ...]

FALSE_ALARM = 2e-7  # for each of the four tests


@functools.lru_cache(maxsize=32)  # with one seed, the same random call gives the same dice
def unfairness(hands: tuple[Hand, ...]) -> tuple[str, str, str] | None:
    """The kind of fault, a message and a hint; or None if chance can explain the sorted `hands`."""
    rolls, dice = len(hands), len(hands[0])
    hand_odds, pattern_odds = _odds(dice)
    by_hand = Counter(hands)
    by_face: Counter[int] = Counter()
    by_pattern: Counter[Hand] = Counter()
    for hand, times in by_hand.items():
        by_pattern[_pattern(hand)] += times
        for face in hand:
            by_face[face] += times

    pairs = rolls // 2
    repeats = Counter(map(operator.eq, hands[::2], hands[1::2]))
    repeat_odds = sum(odds**2 for odds in hand_odds.values())
    if _outliers(repeats, {True: repeat_odds}) and repeats[True] > pairs / 2:
        return (
            "repeats",
            f"Roll after roll, the same dice came up: {_words(by_hand.most_common(1)[0][0])}.",
            "Do you seed the random generator again for every roll, or roll only once?",
        )
    if missing := [str(face) for face in DIE if not by_face[face]]:
        return (
            f"missing {missing}",
            f"In {rolls:,} rolls, no die ever showed {listed(missing, 'or')}.",
            "Which are the lowest and highest numbers that your random call can give?",
        )
    if len(by_pattern) == 1 < len(pattern_odds) and _outliers(by_pattern, pattern_odds):
        return _always_alike(hands[0], rolls)
    for face in _outliers(by_face, dict.fromkeys(DIE, 1 / len(DIE))):
        return (
            "biased",
            f"Of {rolls * dice:,} dice, {by_face[face]:,} showed {face}; "
            f"fair dice give about {round(rolls * dice / len(DIE)):,}.",
            "Has each of the six faces exactly the same chance?",
        )
    independent = "Is every die drawn by itself, whatever the other dice and earlier rolls show?"
    for pattern in _outliers(by_pattern, pattern_odds):
        like = next(hand for hand in hand_odds if _pattern(hand) == pattern)
        return (
            "dependent",
            f"Of {rolls:,} rolls, {by_pattern[pattern]:,} had matching dice as {_words(like)} "
            f"has; fair dice give about {round(rolls * pattern_odds[pattern]):,}.",
            independent,
        )
    for hand in _outliers(by_hand, hand_odds):
        return (
            "dependent",
            f"Of {rolls:,} rolls, {by_hand[hand]:,} were {_words(hand)}; "
            f"fair dice give about {round(rolls * hand_odds[hand]):,}.",
            independent,
        )
    if _outliers(repeats, {True: repeat_odds}):
        message = f"{repeats[True]:,} of {pairs:,} rolls repeated the roll before them."
        return "dependent", message, independent
    return None


def _always_alike(hand: Hand, rolls: int) -> tuple[str, str, str]:
    if len(set(hand)) == 1:
        return (
            "copied",
            f"In each of {rolls:,} rolls, all the dice showed the same face.",
            "Do you draw a new number for every die, or draw once and copy it?",
        )
    if len(set(hand)) == len(hand):
        return (
            "never repeats",
            f"In {rolls:,} rolls, no two dice ever showed the same face.",
            "Real dice can match. Can your random call pick the same face twice?",
        )
    message = f"Each of {rolls:,} rolls had matching dice as {_words(hand)} has."
    return "dependent", message, "Do you draw a new number for every die?"


def _outliers(seen: Counter[K], odds: Mapping[K, float]) -> list[K]:
    """The outcomes whose count chance cannot explain, the worst first.

    By Chernoff's bound, a fair count lies this far out on one side with a chance of at most
    exp(-surprise). Each outcome has two sides, and all of them share FALSE_ALARM.
    """
    trials = seen.total()
    limit = math.log(2 * len(odds) / FALSE_ALARM)
    surprise = {key: trials * _divergence(seen[key] / trials, p) for key, p in odds.items()}
    return sorted((key for key in odds if surprise[key] > limit), key=lambda key: -surprise[key])


def _divergence(seen: float, due: float) -> float:
    sides = ((seen, due), (1 - seen, 1 - due))
    return sum(q * math.log(q / p) for q, p in sides if q > 0 and p > 0)


def _odds(dice: int) -> tuple[dict[Hand, float], dict[Hand, float]]:
    hands: dict[Hand, float] = {}
    patterns: dict[Hand, float] = {}
    for hand in itertools.combinations_with_replacement(DIE, dice):
        pattern = _pattern(hand)
        hands[hand] = (
            math.factorial(dice) / math.prod(map(math.factorial, pattern)) / len(DIE) ** dice
        )
        patterns[pattern] = patterns.get(pattern, 0) + hands[hand]
    return hands, patterns


def _pattern(hand: Hand) -> Hand:
    """The sizes of the groups of equal dice."""
    return tuple(sorted(Counter(hand).values()))


def _words(hand: Iterable[int]) -> str:
    return " ".join(map(str, hand))
