"""`expect_fair`: judges a function's dice, unsteered, against what chance allows."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from ..running.batch import Batch
from ..running.cases import Cases
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import canonical, fingerprint, show
from ..sandbox.inputs import DIE, Population
from ..sandbox.replies import Outcome
from .diagnosis import diagnose
from .fairness import Hand, Terms, unfairness
from .handles import Function, copied
from .script import inputs_from

ROLLS = 2000
_TIMES_EACH = 25  # so that, by chance, no thing fails to come
_MAX_POPULATION = 1000
_BATCH = 250  # each gets a time limit of its own, because one roll may print and draw a lot
_TIMES_EACH_IN_BRIEF = 12  # for a first look at a changed program
_FIRST_BATCH = 20  # only these report what they print
_SHARE_OF_LIMIT = 0.1  # rolls so quick that all the rest need no more go in one batch
_RANGE_HINT = "Which are the lowest and highest numbers that your random call can give?"


def expect_fair(
    function: Function,
    *args: Any,
    dice: int = 1,
    faces: Callable[[Any], Sequence[Any] | None] | None = None,
    shape: str = "",
    in_place: bool = False,
    population: Population = DIE,
) -> None:
    """Fail unless `function(*args)` makes that many fair, independent draws from `population`.

    It must return a list of faces, unless `faces` turns what it returns into one (or into None,
    for a value that does not have the `shape` that this text describes). With `in_place`,
    its first argument, as the call leaves it, counts as what it returns.
    """
    session = function.runner
    if not isinstance(session, Session) or not 1 <= dice <= 10:
        raise TypeError("expect_fair takes a function of the student's, and 1 to 10 dice")
    if not isinstance(population, Sequence):
        raise TypeError("a population is a range or a tuple, as in population=range(1, 21)")
    if not 2 <= len(population) <= _MAX_POPULATION or len(set(population)) < len(population):
        raise ValueError(f"a population has 2 to {_MAX_POPULATION:,} different things")

    def judge(session: Session, rolls: int) -> None:
        _judge(session, function.name, args, rolls, dice, faces, shape, in_place, population)

    def judge_briefly(session: Session, numbers: Sequence[int]) -> list[bool]:
        judge(session, _TIMES_EACH_IN_BRIEF * len(population) // dice)
        return [True]

    try:
        judge(session, max(ROLLS, _TIMES_EACH * len(population) // dice))
    except Failure as failure:
        failure.cases = Cases(1, [0], judge_briefly, has_inputs=False)
        raise


def _judge(
    session: Session,
    name: str,
    args: tuple[Any, ...],
    rolls: int,
    dice: int,
    faces: Callable[[Any], Sequence[Any] | None] | None,
    shape: str,
    in_place: bool,
    population: Population,
) -> None:
    terms = Terms.of(population)
    numbers = {canonical(thing): number for number, thing in enumerate(population)}
    inputs = inputs_from(draws={population: ()})  # nothing is steered, but other draws are noted
    hands: list[Hand] = []
    draws = 0

    def hand_of(outcome: Outcome) -> Hand:
        if outcome.crash:
            failure = session.crashed(batch, 0, outcome)
            failure.message += _odd_draw(session, terms)
            raise failure
        if in_place:
            outcome = replace(outcome, value=(outcome.changed or args)[0])
        hand = faces(copied(outcome.value)) if faces else outcome.value
        if dice == 1 and population != DIE and hand is not None and not isinstance(hand, list):
            hand = [hand]
        if not isinstance(hand, list | tuple if faces else list):
            raise _misshapen(batch, outcome, shape or f"a list of {dice} {terms.face}s")
        if len(hand) != dice or not all(canonical(face) in numbers for face in hand):
            returned = f"{batch.show()} returned {show(outcome.value)}"
            odd_draw = bool(session.evidence.other_draws)
            _fail(session, terms, *_impossible(returned, hand, dice, numbers, terms, odd_draw))
        return tuple(sorted(numbers[canonical(face)] for face in hand))

    # A stand-in replays rolls of the solution's, and needs to print what they printed.
    batch = first = Batch(
        name, [args] * (_BATCH if session.is_solution else _FIRST_BATCH), {}, inputs
    )
    while len(hands) < rolls:
        session.budget.renew()
        outcomes = session.call(batch)
        different = {outcome: hand_of(outcome) for outcome in dict.fromkeys(outcomes)}
        hands += map(different.__getitem__, outcomes)
        draws += sum(outcome.draws for outcome in different)
        left = rolls - len(hands)
        used = 1 - session.budget.cpu / session.budget.seconds
        # The work of a watched session must not depend on the clock.
        is_quick = used / len(outcomes) * left < _SHARE_OF_LIMIT and not session.watch
        at_once = left if is_quick else min(left, _BATCH)
        batch = Batch(name, [args] * at_once, {}, inputs, screens=False)
    if not draws:
        message = f"{first.show()} makes no random draw, so it has {terms.rolled} nothing."
        hint = f"Which function of the random module could {terms.roll_one}?"
        raise Failure(message, hint=hint, mistake="no_draw", final=True)
    if finding := unfairness(tuple(hands), terms):
        _fail(session, terms, *finding)


def _misshapen(batch: Batch, outcome: Outcome, due: str) -> Failure:
    mistake, hint = diagnose([(outcome, [])])
    message = f"{batch.show()} gave {show(outcome.value)}, but {due} was due."
    form = [mistake, isinstance(outcome.value, list) and len(outcome.value)]
    return Failure(message, hint=hint, mistake=mistake, behaviour=fingerprint(form))


def _impossible(
    returned: str,
    hand: Sequence[Any],
    dice: int,
    possible: Container[str],
    terms: Terms,
    odd_draw: bool,
) -> tuple[str, str, str]:
    for face in hand:
        if canonical(face) not in possible:
            message = f"{returned}, with a {terms.die} that shows {show(face)}."
            hint = "Which numbers can your random call give, and is each recorded as itself?"
            return f"extra face {show(face)}", message, hint
    message = f"{returned}, which is {len(hand)} {terms.dice} instead of {dice}."
    if odd_draw:  # a face that is none may be lost, or be counted in an unused slot
        return "odd draw", message, _RANGE_HINT
    hint = f"Does each call start afresh, and count every {terms.die} exactly once?"
    return "number of dice", message, hint


def _fail(session: Session, terms: Terms, kind: str, message: str, hint: str) -> NoReturn:
    message += _odd_draw(session, terms)
    about_draws = kind != "number of dice"
    raise Failure(message, hint=hint, behaviour=fingerprint(kind), about_draws=about_draws)


def _odd_draw(session: Session, terms: Terms) -> str:
    for draw in session.evidence.other_draws:
        return f"\nYour code draws {draw}, which is not a pick among {terms.count} equal chances."
    return ""
