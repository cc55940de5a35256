"""`expect_fair` checks that a function's dice are fair, by steering them or by counting."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...sandbox.inputs import DIE, Population
from ...sandbox.replies import Outcome
from ..running.batch import Batch
from ..running.cases import Cases
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import canonical, fingerprint, show
from .diagnosis import diagnose
from .fairness import RANGE_HINT, Hand, Terms, every_hand, leans, unfairness
from .handles import Function, copied
from .script import inputs_from

ROLLS = 2000
_SECOND_LOOK = 5  # Rolls that look biased are followed by this many times as many.
_TIMES_EACH = 25  # Each face is expected this often, so that none is missing by chance.
_MAX_POPULATION = 1000
_BATCH = 250  # Each batch has its own time limit, because one roll may print and draw a lot.
_TIMES_EACH_IN_BRIEF = 12  # This replaces `_TIMES_EACH` when an edit to the program is tried.
_FIRST_BATCH = 20  # Only these first rolls report what they print.
_SHARE_OF_LIMIT = 0.1  # All rolls go in one batch if they need less than this share of the limit.


def expect_fair(
    function: Function,
    *args: Any,
    dice: int = 1,
    faces: Callable[[Any], Sequence[Any] | None] | None = None,
    shape: str = "",
    in_place: bool = False,
    population: Population = DIE,
) -> None:
    """Fails unless `function(*args)` makes `dice` fair, independent draws from `population`.

    The function must return a list of faces, unless `faces` turns its result into such a list (or
    into None, if the result lacks the form that the text `shape` describes). With `in_place`, the
    first argument, as the call leaves it, counts as the result.
    """
    session = function.runner
    if not isinstance(session, Session) or not 1 <= dice <= 10:
        raise TypeError("expect_fair takes a function of the student's, and 1 to 10 dice")
    if not isinstance(population, Sequence):
        raise TypeError("a population is a range or a tuple, as in population=range(1, 21)")
    if not 2 <= len(population) <= _MAX_POPULATION or len(set(population)) < len(population):
        raise ValueError(f"a population has 2 to {_MAX_POPULATION:,} different things")

    form = _Form(dice, faces, shape, Terms.of(population))

    def roller(session: Session) -> _Roller:
        return _Roller(session, function.name, args, in_place, form)

    def judge_briefly(session: Session, numbers: Sequence[int]) -> list[bool]:
        roller(session).judge(_TIMES_EACH_IN_BRIEF * len(population) // dice)
        return [True]

    try:
        roller(session).judge(max(ROLLS, _TIMES_EACH * len(population) // dice))
    except Failure as failure:
        failure.cases = Cases(1, [0], judge_briefly, has_inputs=False)
        raise


@dataclass(frozen=True)
class _Form:
    """Describes what the result of one roll must look like."""

    dice: int
    faces: Callable[[Any], Sequence[Any] | None] | None
    shape: str
    terms: Terms

    @functools.cached_property
    def positions(self) -> dict[str, int]:
        return {canonical(thing): number for number, thing in enumerate(self.terms.things)}

    def faces_in(self, value: Any) -> Sequence[Any] | None:
        found = self.faces(copied(value)) if self.faces else value
        is_pick = self.dice == 1 and self.terms.things != DIE
        if is_pick and found is not None and not isinstance(found, list):
            return [found]
        return found if isinstance(found, list | tuple if self.faces else list) else None


@functools.lru_cache(maxsize=2048)  # Programs with the same dice share their outcomes.
def _hand_if_well_formed(outcome: Outcome, form: _Form) -> Hand | None:
    positions = [form.positions.get(canonical(f), -1) for f in form.faces_in(outcome.value) or ()]
    return tuple(sorted(positions)) if len(positions) == form.dice and -1 not in positions else None


class _Roller:
    """Calls one function again and again, and judges the rolls that it returns."""

    def __init__(
        self, session: Session, name: str, args: tuple[Any, ...], in_place: bool, form: _Form
    ) -> None:
        self._session = session
        self._args = args
        self._in_place = in_place
        self._form = form
        self._terms = form.terms
        inputs = inputs_from(draws={form.terms.things: ()})  # The guest then notes other draws.
        # A stand-in replays rolls of the solution's, and needs to print what they printed.
        count = _BATCH if session.is_solution else _FIRST_BATCH
        self._first = Batch(name, [args] * count, {}, inputs)
        self._draws: set[int] = set()  # the numbers of draws that single rolls have made
        self._at_once = _BATCH

    def judge(self, rolls: int) -> None:
        """Rolls up to so many times, and fails if chance cannot explain the dice."""
        terms, hands = self._terms, self._roll(self._first)
        if rolls >= ROLLS and self._is_fair_by_construction():
            return
        hands += self._roll_unsteered(rolls - len(hands))
        if not any(self._draws):
            message = (
                f"{self._first.show()} makes no random draw, so it has {terms.rolled} nothing."
            )
            hint = f"Which function of the random module could {terms.roll_one}?"
            raise Failure(message, hint=hint, mistake="no_draw", final=True)
        finding = unfairness(tuple(hands), terms)
        if not finding and rolls >= ROLLS and leans(hands, len(terms.things)):
            finding = unfairness(tuple(self._roll_unsteered(_SECOND_LOOK * rolls)), terms)
        if finding:
            raise _unfairness_failure(self._session, terms, *finding)

    def _is_fair_by_construction(self) -> bool:
        """Returns whether each die is one even pick, and every steered hand is returned intact."""
        dice, sides, evidence = self._form.dice, len(self._terms.things), self._session.evidence
        rolls = every_hand(dice, sides)
        if not rolls or self._draws != {dice} or evidence.other_draws:
            return False
        picks = sides, [position for roll in rolls for position in roll]
        # The solution's rolls are recorded with their screens, so a stand-in can roll rare hands.
        fed = replace(
            self._batch_without_screens(len(rolls)), picks=picks, screens=self._session.is_solution
        )
        hands = self._roll(fed)
        is_as_fed = hands == [tuple(sorted(roll)) for roll in rolls]
        return is_as_fed and evidence.took_only_picks and self._draws == {dice}

    def _roll_unsteered(self, rolls: int) -> list[Hand]:
        hands: list[Hand] = []
        while (left := rolls - len(hands)) > 0:
            hands += self._roll(self._batch_without_screens(min(left, self._at_once)))
        return hands

    def _batch_without_screens(self, rolls: int) -> Batch:
        return replace(self._first, cases=[self._args] * rolls, screens=False)

    def _roll(self, batch: Batch) -> list[Hand]:
        """Returns the hands that the batch rolls, notes their draws, and sizes the next batch."""
        session, budget = self._session, self._session.budget
        budget.renew()
        outcomes = session.call(batch)
        # The work of a watched session must not depend on the clock.
        share_for_each = (1 - budget.cpu / budget.seconds) / len(outcomes)
        is_quick = share_for_each * ROLLS < _SHARE_OF_LIMIT and not session.watch
        self._at_once = ROLLS if is_quick else _BATCH
        different = {outcome: self._hand_of(outcome) for outcome in dict.fromkeys(outcomes)}
        self._draws.update(outcome.draws for outcome in different)
        return [different[outcome] for outcome in outcomes]

    def _hand_of(self, outcome: Outcome) -> Hand:
        """Returns the hand that one call rolled, and fails if it gave no possible hand."""
        session, form, terms, batch = self._session, self._form, self._terms, self._first
        if outcome.crash:
            failure = session.crashed(batch, 0, outcome)
            failure.message += _odd_draw(session, terms)
            raise failure
        if self._in_place:
            outcome = replace(outcome, value=(outcome.changed or self._args)[0])
        if hand := _hand_if_well_formed(outcome, form):
            return hand
        if (faces := form.faces_in(outcome.value)) is None:
            raise _wrong_form_failure(
                batch, outcome, form.shape or f"a list of {form.dice} {terms.face}s"
            )
        returned = f"{batch.show()} returned {show(outcome.value)}"
        odd_draw = bool(session.evidence.other_draws)
        raise _unfairness_failure(session, terms, *_impossible(returned, faces, form, odd_draw))


def _wrong_form_failure(batch: Batch, outcome: Outcome, due: str) -> Failure:
    mistake, hint = diagnose([(outcome, [])])
    message = f"{batch.show()} gave {show(outcome.value)}, but {due} was due."
    form = [mistake, isinstance(outcome.value, list) and len(outcome.value)]
    return Failure(message, hint=hint, mistake=mistake, behaviour=fingerprint(form))


def _impossible(
    returned: str, hand: Sequence[Any], form: _Form, odd_draw: bool
) -> tuple[str, str, str]:
    """Returns the kind of fault, a message and a hint for a hand that fair dice cannot give."""
    terms = form.terms
    for face in hand:
        if canonical(face) not in form.positions:
            message = f"{returned}, with a {terms.die} that shows {show(face)}."
            hint = "Which numbers can your random call give, and is each recorded as itself?"
            return f"extra face {show(face)}", message, hint
    message = f"{returned}, which is {len(hand)} {terms.dice} instead of {form.dice}."
    if odd_draw:  # A draw out of range, such as 0, may be what made a die go missing.
        return "odd draw", message, RANGE_HINT
    hint = f"Does each call start afresh, and count every {terms.die} exactly once?"
    return "number of dice", message, hint


def _unfairness_failure(
    session: Session, terms: Terms, kind: str, message: str, hint: str
) -> Failure:
    message += _odd_draw(session, terms)
    about_draws = kind != "number of dice"
    return Failure(message, hint=hint, behaviour=fingerprint(kind), about_draws=about_draws)


def _odd_draw(session: Session, terms: Terms) -> str:
    for draw in session.evidence.other_draws:
        return f"\nYour code draws {draw}, which is not a pick among {terms.count} equal chances."
    return ""
