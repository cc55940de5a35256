"""`call` and `call_each`: all that a function did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..running.batch import Batch
from ..running.session import Session
from ..sandbox.replies import Outcome
from .handles import Function, copied
from .script import inputs_from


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
    batch = Batch(function.name, [args], {}, inputs_from(answers, dice=dice))
    return _report(args, function.once(batch))


def call_each(function: Function, *, on: Iterable[tuple[Any, ...]]) -> list[Call]:
    """As `call` for every tuple of arguments, in one round trip. A student's crash fails."""
    batch = Batch(function.name, list(on))
    outcomes = function.runner.call(batch)
    for case, outcome in enumerate(outcomes):
        if outcome.crash and isinstance(function.runner, Session):
            raise function.runner.crashed(batch, case, outcome)
    return list(map(_report, batch.cases, outcomes))


def _report(args: Sequence[Any], outcome: Outcome) -> Call:
    crash = outcome.crash
    left = tuple(args) if outcome.changed is None else copied(outcome.changed)
    raised, error = (crash.kind, crash.message) if crash else (None, "")
    return Call(copied(outcome.value), raised, error, left, outcome.screen)
