"""`expect_fair`: judges a function's dice, unsteered, against what chance allows."""

import functools
import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

from ..running.batch import Batch
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint, is_number, show
from ..sandbox.replies import Outcome
from ..text import listed
from .diagnosis import diagnose
from .handles import Function, copied

K = TypeVar("K", bound=Hashable)
Hand = tuple[int, ...]

ROLLS = 2000
FALSE_ALARM = 2e-7  # for each of the four tests
_BATCH = 250  # each gets a time limit of its own, because one roll may print and draw a lot
_FIRST_BATCH = 20  # only these report what they print
_SHARE_OF_LIMIT = 0.1  # rolls so quick that all the rest need no more go in one batch
_MAX_KNOWN = 10_000
_FACES = range(1, 7)


def expect_fair(
    function: Function,
    *args: Any,
    dice: int,
    faces: Callable[[Any], Sequence[Any] | None] | None = None,
    shape: str = "",
    in_place: bool = False,
) -> None:
    """Fail unless `function(*args)` rolls that many fair, independent dice.

    It must return a list of faces, unless `faces` turns what it returns into one (or into None,
    for a value that does not have the `shape` that this text describes). With `in_place`,
    its first argument, as the call leaves it, counts as what it returns.
    """
    session = function.party
    if not isinstance(session, Session) or not 1 <= dice <= 10:
        raise TypeError("expect_fair takes a function of the student's, and 1 to 10 dice")
    hands: list[Hand] = []
    known = _hands_read_by(faces, dice)
    draws = 0

    def hand_of(outcome: Outcome) -> Hand:
        if outcome.crash:
            failure = session.crashed(batch, 0, outcome)
            failure.message += _odd_draw(session)
            raise failure
        if in_place:
            outcome = replace(outcome, value=(outcome.changed or args)[0])
        if (key := repr(outcome.value)) not in known:
            hand = faces(copied(outcome.value)) if faces else outcome.value
            if not isinstance(hand, list | tuple if faces else list):
                raise _misshapen(batch, outcome, shape or f"a list of {dice} faces")
            if len(known) > _MAX_KNOWN:
                known.clear()
            known[key] = _checked(hand, dice, batch, outcome.value, session)
        return known[key]

    # A stand-in replays rolls of the solution's, and needs to print what they printed.
    batch = first = Batch(function.name, [args] * (_BATCH if session.recording else _FIRST_BATCH))
    while len(hands) < ROLLS:
        session.budget.renew()
        outcomes = session.call(batch)
        different = {outcome: hand_of(outcome) for outcome in dict.fromkeys(outcomes)}
        hands += map(different.__getitem__, outcomes)
        draws += sum(outcome.draws for outcome in different)
        left = ROLLS - len(hands)
        used = 1 - session.budget.cpu / session.budget.seconds
        at_once = left if used / len(outcomes) * left < _SHARE_OF_LIMIT else min(left, _BATCH)
        batch = Batch(function.name, [args] * at_once, screens=False)
    if not draws:
        message = f"{first.show()} makes no random draw, so it has rolled nothing."
        hint = "Which function of the random module could roll a die?"
        raise Failure(message, hint=hint, mistake="no_draw", final=True)
    if finding := unfairness(tuple(hands)):
        _fail(session, *finding)


@functools.lru_cache(maxsize=16)
def _hands_read_by(faces: object, dice: int) -> dict[str, Hand]:
    """A place to remember what each returned value stands for, from student to student."""
    return {}


def _misshapen(batch: Batch, outcome: Outcome, due: str) -> Failure:
    mistake, hint = diagnose([(outcome, [])])
    message = f"{batch.show()} gave {show(outcome.value)}, but {due} was due."
    form = [mistake, isinstance(outcome.value, list) and len(outcome.value)]
    return Failure(message, hint=hint, mistake=mistake, behaviour=fingerprint(form))


def _checked(hand: Sequence[Any], dice: int, batch: Batch, value: Any, session: Session) -> Hand:
    if len(hand) == dice and all(type(face) is int and 0 < face < 7 for face in hand):
        return tuple(sorted(hand))
    returned = f"{batch.show()} returned {show(value)}"
    for face in hand:
        if not is_number(face) or face not in _FACES:
            message = f"{returned}, with a die that shows {show(face)}."
            hint = "Which numbers can your random call give, and is each recorded as itself?"
            _fail(session, f"extra face {show(face)}", message, hint)
    if len(hand) != dice:
        message = f"{returned}, which is {len(hand)} dice instead of {dice}."
        hint = "Does each call start afresh, and count every die that it rolls exactly once?"
        _fail(session, "number of dice", message, hint)
    return tuple(sorted(map(int, hand)))


def _fail(session: Session, kind: str, message: str, hint: str) -> NoReturn:
    raise Failure(message + _odd_draw(session), hint=hint, behaviour=fingerprint(kind))


def _odd_draw(session: Session) -> str:
    for draw in session.evidence.other_draws:
        return f"\nYour code draws {draw}, which is not a pick among six equal chances."
    return ""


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
    if missing := [str(face) for face in _FACES if not by_face[face]]:
        return (
            f"missing {missing}",
            f"In {rolls:,} rolls, no die ever showed {listed(missing, 'or')}.",
            "Which are the lowest and highest numbers that your random call can give?",
        )
    if len(by_pattern) == 1 < len(pattern_odds) and _outliers(by_pattern, pattern_odds):
        return _always_alike(hands[0], rolls)
    for face in _outliers(by_face, dict.fromkeys(_FACES, 1 / 6)):
        return (
            "biased",
            f"Of {rolls * dice:,} dice, {by_face[face]:,} showed {face}; "
            f"fair dice give about {round(rolls * dice / 6):,}.",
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


@functools.lru_cache(maxsize=4096)
def _divergence(seen: float, due: float) -> float:
    sides = ((seen, due), (1 - seen, 1 - due))
    return sum(q * math.log(q / p) for q, p in sides if q > 0 and p > 0)


@functools.cache
def _odds(dice: int) -> tuple[dict[Hand, float], dict[Hand, float]]:
    hands: dict[Hand, float] = {}
    patterns: dict[Hand, float] = {}
    for hand in itertools.combinations_with_replacement(_FACES, dice):
        pattern = _pattern(hand)
        hands[hand] = math.factorial(dice) / math.prod(map(math.factorial, pattern)) / 6**dice
        patterns[pattern] = patterns.get(pattern, 0) + hands[hand]
    return hands, patterns


@functools.cache
def _pattern(hand: Hand) -> Hand:
    """The sizes of the groups of equal dice."""
    return tuple(sorted(Counter(hand).values()))


def _words(hand: Iterable[int]) -> str:
    return " ".join(map(str, hand))
