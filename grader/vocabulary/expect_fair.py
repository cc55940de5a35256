"""`expect_fair`: judges a function's dice, unsteered, against what chance allows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from ..running.batch import Batch
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint, is_number, show
from ..sandbox.inputs import DIE
from ..sandbox.replies import Outcome
from .diagnosis import diagnose
from .fairness import Hand, unfairness
from .handles import Function, copied

ROLLS = 2000
_BATCH = 250  # each gets a time limit of its own, because one roll may print and draw a lot
_FIRST_BATCH = 20  # only these report what they print
_SHARE_OF_LIMIT = 0.1  # rolls so quick that all the rest need no more go in one batch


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
    session = function.runner
    if not isinstance(session, Session) or not 1 <= dice <= 10:
        raise TypeError("expect_fair takes a function of the student's, and 1 to 10 dice")
    hands: list[Hand] = []
    draws = 0

    def hand_of(outcome: Outcome) -> Hand:
        if outcome.crash:
            failure = session.crashed(batch, 0, outcome)
            failure.message += _odd_draw(session)
            raise failure
        if in_place:
            outcome = replace(outcome, value=(outcome.changed or args)[0])
        hand = faces(copied(outcome.value)) if faces else outcome.value
        if not isinstance(hand, list | tuple if faces else list):
            raise _misshapen(batch, outcome, shape or f"a list of {dice} faces")
        return _checked(hand, dice, batch, outcome.value, session)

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


def _misshapen(batch: Batch, outcome: Outcome, due: str) -> Failure:
    mistake, hint = diagnose([(outcome, [])])
    message = f"{batch.show()} gave {show(outcome.value)}, but {due} was due."
    form = [mistake, isinstance(outcome.value, list) and len(outcome.value)]
    return Failure(message, hint=hint, mistake=mistake, behaviour=fingerprint(form))


def _checked(hand: Sequence[Any], dice: int, batch: Batch, value: Any, session: Session) -> Hand:
    def fail(kind: str, what: str, hint: str) -> NoReturn:
        _fail(session, kind, f"{batch.show()} returned {show(value)}, {what}.", hint)

    for face in hand:
        if not is_number(face) or face not in DIE:
            hint = "Which numbers can your random call give, and is each recorded as itself?"
            fail(f"extra face {show(face)}", f"with a die that shows {show(face)}", hint)
    if len(hand) != dice:
        hint = "Does each call start afresh, and count every die that it rolls exactly once?"
        fail("number of dice", f"which is {len(hand)} dice instead of {dice}", hint)
    return tuple(sorted(map(int, hand)))


def _fail(session: Session, kind: str, message: str, hint: str) -> NoReturn:
    raise Failure(message + _odd_draw(session), hint=hint, behaviour=fingerprint(kind))


def _odd_draw(session: Session) -> str:
    for draw in session.evidence.other_draws:
        return f"\nYour code draws {draw}, which is not a pick among six equal chances."
    return ""
