"""Decides whether chance can explain a series of rolls. docs/fairness.md has the reasoning."""

import functools
import itertools
import math
import operator
import random
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ...sandbox.inputs import DIE, Population
from ...text import listed

K = TypeVar("K", bound=Hashable)
Hand = tuple[int, ...]  # positions in the population, sorted

RANGE_HINT = "Which are the lowest and highest numbers that your random call can give?"
FALSE_ALARM = 2e-7  # This is the chance that one of the four tests fails a fair program.
_FALSE_LEAN = 0.2  # at most this share of fair programs seem to lean
_MOST_FED = 300  # With more possible hands than this, rolls are counted and not steered.
_LEAST_FED = 250  # At least this many rolls are steered.
_MAX_HANDS = 10_000  # With more possible hands, each is too rare for its count to show anything.


@dataclass(frozen=True)
class Terms:
    """Holds a population, and the words that messages use for draws from it."""

    things: Population
    die: str = "pick"
    dice: str = "picks"
    roll: str = "draw"
    rolled: str = "drawn"
    roll_one: str = "pick one"
    face: str = "value"
    count: str = ""

    @classmethod
    def of(cls, things: Population) -> "Terms":
        if things == DIE:
            return cls(things, "die", "dice", "roll", "rolled", "roll a die", "face", "six")
        return cls(things, count=str(len(things)))

    def named(self, hand: Iterable[int]) -> str:
        return " ".join(str(self.things[number]) for number in hand)


@functools.lru_cache(maxsize=32)  # with one seed, the same random call gives the same dice
def unfairness(hands: tuple[Hand, ...], terms: Terms) -> tuple[str, str, str] | None:
    """Returns the kind of fault, a message and a hint, or None if chance explains the `hands`."""
    total, size, sides = len(hands), len(hands[0]), len(terms.things)
    die, dice, roll, named = terms.die, terms.dice, terms.roll, terms.named
    pattern_odds, repeat_odds = _pattern_odds(size, sides)
    by_hand, by_pattern = Counter(hands), Counter(map(_pattern, hands))
    by_face = Counter(itertools.chain(*hands))
    pairs, [(commonest, _)] = total // 2, by_hand.most_common(1)
    repeats = Counter(map(operator.eq, hands[::2], hands[1::2]))
    if _outliers(repeats, {True: repeat_odds}) and repeats[True] > pairs * (1 + repeat_odds) / 2:
        return (
            "repeats",
            f"{roll.title()} after {roll}, the same {dice} came up: {named(commonest)}.",
            f"Do you seed the random generator again for every {roll}, or {roll} only once?",
        )
    if missing := [named([face]) for face in range(sides) if not by_face[face]]:
        return (
            f"missing {missing}",
            f"In {total:,} {roll}s, no {die} ever showed {listed(missing, 'or', most=6)}.",
            RANGE_HINT,
        )
    if len(by_pattern) == 1 < len(pattern_odds) and _outliers(by_pattern, pattern_odds):
        return _always_alike(hands[0], total, terms)
    for face in _outliers(by_face, dict.fromkeys(range(sides), 1 / sides)):
        return (
            "biased",
            f"Of {total * size:,} {dice}, {by_face[face]:,} showed {named([face])}; "
            f"fair {dice} give about {round(total * size / sides):,}.",
            f"Has each of the {terms.count} {terms.face}s exactly the same chance?",
        )
    independent = (
        f"Is every {die} drawn by itself, whatever the other {dice} and earlier {roll}s show?"
    )
    for pattern in _outliers(by_pattern, pattern_odds):
        like = [face for face, times in enumerate(reversed(pattern)) for _ in range(times)]
        return (
            "dependent",
            f"Of {total:,} {roll}s, {by_pattern[pattern]:,} had the same pattern as {named(like)}; "
            f"fair {dice} give about {round(total * pattern_odds[pattern]):,}.",
            independent,
        )
    hand_odds = _hand_odds(size, sides)
    for hand in _outliers(by_hand, hand_odds) if hand_odds else []:
        return (
            "dependent",
            f"Of {total:,} {roll}s, {by_hand[hand]:,} were {named(hand)}; "
            f"fair {dice} give about {round(total * hand_odds[hand]):,}.",
            independent,
        )
    if _outliers(repeats, {True: repeat_odds}):
        message = f"{repeats[True]:,} of {pairs:,} {roll}s repeated the {roll} before them."
        return "dependent", message, independent
    return None


def leans(hands: Iterable[Hand], sides: int) -> bool:
    """Returns whether a face came so often, or so seldom, that more rolls might show a bias."""
    odds = dict.fromkeys(range(sides), 1 / sides)
    return bool(_outliers(Counter(itertools.chain(*hands)), odds, _FALSE_LEAN))


@functools.cache
def every_hand(size: int, sides: int) -> tuple[Hand, ...]:
    """Returns shuffled rolls that cover every possible hand, or none if there are too many."""
    if (count := math.comb(sides + size - 1, size)) > _MOST_FED:
        return ()
    hands = itertools.combinations_with_replacement(range(sides), size)
    chance = random.Random(0)
    rolls = [tuple(chance.sample(hand, size)) for hand in [*hands] * math.ceil(_LEAST_FED / count)]
    chance.shuffle(rolls)
    return (*rolls, rolls[-1])  # fair dice can come up the same twice running


def _always_alike(hand: Hand, total: int, terms: Terms) -> tuple[str, str, str]:
    """Returns the kind of fault, a message and a hint for rolls that all had one pattern."""
    die, dice, rolls, face = terms.die, terms.dice, f"{total:,} {terms.roll}s", terms.face
    if len(set(hand)) == 1:
        return (
            "copied",
            f"In each of {rolls}, all the {dice} showed the same {face}.",
            f"Do you draw a new number for every {die}, or draw once and copy it?",
        )
    if len(set(hand)) == len(hand):
        return (
            "never repeats",
            f"In {rolls}, no two {dice} ever showed the same {face}.",
            f"Real {dice} can match. Can your random call pick the same {face} twice?",
        )
    message = f"Each of {rolls} had the same pattern as {terms.named(hand)}."
    return "dependent", message, f"Do you draw a new number for every {die}?"


def _outliers(seen: Counter[K], odds: Mapping[K, float], risk: float = FALSE_ALARM) -> list[K]:
    """Returns the keys whose count chance cannot explain, the worst first.

    By Chernoff's bound, a fair count lies this far out on one side with a chance of at most
    exp(-surprise). Each key has two sides, and all of them share the `risk`.
    """
    trials = seen.total()
    limit = math.log(2 * len(odds) / risk)
    surprise = {key: trials * _kl_divergence(seen[key] / trials, p) for key, p in odds.items()}
    return sorted((key for key in odds if surprise[key] > limit), key=lambda key: -surprise[key])


def _kl_divergence(seen: float, due: float) -> float:
    sides = ((seen, due), (1 - seen, 1 - due))
    return sum(q * math.log(q / p) for q, p in sides if q > 0 and p > 0)


def _pattern_odds(size: int, sides: int) -> tuple[dict[Hand, float], float]:
    """Returns the chance of each pattern, and the chance that two hands are the same."""
    odds, repeat = {}, 0.0
    for groups in range(1, min(size, sides) + 1):
        for pattern in itertools.combinations_with_replacement(range(1, size - groups + 2), groups):
            if sum(pattern) == size:
                hands = math.perm(sides, groups) // math.prod(
                    map(math.factorial, Counter(pattern).values())
                )
                odds[pattern] = hands * _chance(pattern, sides)
                repeat += hands * _chance(pattern, sides) ** 2
    return odds, repeat


def _hand_odds(size: int, sides: int) -> dict[Hand, float]:
    if math.comb(sides + size - 1, size) > _MAX_HANDS:
        return {}
    hands = itertools.combinations_with_replacement(range(sides), size)
    return {hand: _chance(_pattern(hand), sides) for hand in hands}


def _chance(pattern: Hand, sides: int) -> float:
    """Returns the chance of one particular hand that has this pattern."""
    orders = math.factorial(sum(pattern)) / math.prod(map(math.factorial, pattern))
    return float(orders / sides ** sum(pattern))


@functools.lru_cache(maxsize=_MAX_HANDS)
def _pattern(hand: Hand) -> Hand:
    """Returns the sizes of the groups of equal dice, such as (2, 3) for a full house."""
    return tuple(sorted(Counter(hand).values()))
