"""`expect`, `call` and `fail`: how a check says what is due."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NoReturn

from ..running.batch import Batch
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint, first_difference, same, show
from ..sandbox.replies import Outcome
from .diagnosis import diagnose
from .handles import Function, copied

under_check: ContextVar[Session] = ContextVar("under_check")

_TRAIL_SHOWN = 6


@dataclass(frozen=True)
class Call:
    """`raised` is the name of a built-in exception class or None, and `error` its message."""

    value: Any
    raised: str | None
    error: str
    args: tuple[Any, ...]
    screen: str


def call(
    function: Function, *args: Any, dice: Sequence[int] = (), answers: Sequence[str] = ()
) -> Call:
    """Call a function with steered dice and typed answers, and report all that it did."""
    batch = Batch(function.name, [args], {}, faces(dice), typed(answers))
    return _report(args, function.once(batch))


def call_each(function: Function, *, on: Iterable[tuple[Any, ...]]) -> list[Call]:
    """As `call` for every tuple of arguments, in one round trip. A student's crash fails."""
    batch = Batch(function.name, list(on))
    outcomes = function.party.call(batch)
    for case, outcome in enumerate(outcomes):
        if outcome.crash and isinstance(function.party, Session):
            raise function.party.crashed(batch, case, outcome)
    return list(map(_report, batch.cases, outcomes))


def _report(args: Sequence[Any], outcome: Outcome) -> Call:
    crash = outcome.crash
    left = tuple(args) if outcome.changed is None else copied(outcome.changed)
    raised, error = (crash.kind, crash.message) if crash else (None, "")
    return Call(copied(outcome.value), raised, error, left, outcome.screen)


def faces(dice: Iterable[int]) -> list[int]:
    dice = list(dice)
    if set(map(type, dice)) - {int} or set(dice) - {1, 2, 3, 4, 5, 6}:
        raise ValueError("dice must be whole numbers from 1 to 6")
    return dice


def typed(answers: Iterable[str]) -> list[str]:
    if isinstance(answers, str):
        raise TypeError(f"answers must be a list, as in [{answers!r}]")
    return [str(answer) for answer in answers]


def fail(
    message: str,
    *,
    hint: str = "",
    seen: Any = None,
    review: bool = False,
    shown: str = "",
    due: str = "",
) -> NoReturn:
    """Fail the check. Where a known mistake gives the same `seen`, its hint replaces `hint`.

    `review` asks the instructor to look, where the check may have misread a right program.
    `shown` is a part of the screen, and the student's page sets it beside what was `due`.
    """
    behaviour = "" if seen is None else fingerprint(seen)
    raise Failure(message, hint=hint, behaviour=behaviour, doubtful=review, shown=shown, due=due)


def with_trail(session: Session, message: str) -> str:
    trail = session.evidence.trail
    return "\n".join([*["..."] * (len(trail) > _TRAIL_SHOWN), *trail[-_TRAIL_SHOWN:], message])


def expect(got: Any, due: Any, *, hint: str = "", within: float = 0) -> None:
    """Fail unless `got` is the same as `due`, showing the calls since the last `expect`."""
    session = under_check.get()
    evidence = session.evidence
    if same(got, due, within):
        evidence.trail.clear()
        return
    message, mistake = f"Found {show(got)}, but {show(due)} was due.", None
    if evidence.trail and evidence.calls:
        batch, (*_, last) = evidence.calls[-1]
        if last.crash and not isinstance(due, str):
            raise session.crashed(batch, -1, last)
        if evidence.trail[-1] == f"{batch.show(-1)} returned {show(got)}":
            message = f"but {show(due)} was due."
            mistake, found = diagnose([(last, due)])
            hint = found or hint
    raise Failure(
        with_trail(session, message + first_difference(got, due)),
        hint=hint,
        mistake=mistake,
        behaviour=fingerprint([evidence.trail, got]) if evidence.calls else "",
    )
