"""`call` and `call_each` report all that a function did, and not only what it returned."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...sandbox.replies import Outcome
from ..objects.handle import ObjectHandle
from ..objects.steps import steps_of
from ..running.batch import Batch
from ..running.session import Session
from .handles import Function, copied
from .recent import calls_as_cases
from .script import inputs_from


@dataclass(frozen=True)
class Call:
    """Holds what one call did. `exception` names the class raised, `raised` its built-in base."""

    value: Any
    raised: str | None
    error: str  # the exception's message
    args: tuple[Any, ...]
    screen: str
    exception: str | None = None
    _note_read: Callable[[], None] | None = field(default=None, repr=False, compare=False)

    def __getattribute__(self, name: str) -> Any:
        """Notes that the check has read this call, so that `expect` knows which call to show."""
        if name in ("value", "args", "screen") and self._note_read:
            self._note_read()
        return object.__getattribute__(self, name)


def call(
    function: Function | ObjectHandle,
    *args: Any,
    dice: Sequence[int] = (),
    answers: Sequence[str] = (),
) -> Call:
    """Calls a function or method with steered dice and typed answers, and reports what it did."""
    inputs = inputs_from(answers, dice=dice)
    if isinstance(function, Function) and not function.takes_steps(args):
        outcome = function.once(Batch(function.name, [args], {}, inputs))
        return _call_from_outcome(outcome, outcome.value, copied(outcome.changed) or args)
    handle = function.handle() if isinstance(function, Function) else function
    steps = steps_of(handle)
    outcome = steps.outcome("call", (handle, *args), {}, inputs)
    left = steps.with_handles(outcome.changed)[1:] if outcome.changed else args
    return _call_from_outcome(outcome, steps.with_handles(outcome.value), left)


def call_each(function: Function, *, on: Iterable[tuple[Any, ...]]) -> list[Call]:
    """Does `call` for each tuple of arguments in one round trip. A student's crash fails."""
    if not isinstance(function, Function):
        raise TypeError("call_each takes a function; for a method or a class, use call")
    batch = Batch(function.name, list(on))
    outcomes = function.runner.call(batch)
    for case, outcome in enumerate(outcomes):
        if outcome.crash and isinstance(function.runner, Session):
            failure = function.runner.crashed(batch, case, outcome)
            evidence = function.runner.evidence
            failure.cases = calls_as_cases(evidence, batch, case, lambda again: not again.crash)
            raise failure
    read: set[int] = set()
    if isinstance(function.runner, Session):
        function.runner.evidence.each, function.runner.evidence.read_of_each = batch, read
    return [
        _call_from_outcome(
            one, function.value_of(one), copied(one.changed) or args, partial(read.add, case)
        )
        for case, (args, one) in enumerate(zip(batch.cases, outcomes, strict=True))
    ]


def _call_from_outcome(
    outcome: Outcome, value: Any, args: Sequence[Any], note_read: Callable[[], None] | None = None
) -> Call:
    if crash := outcome.crash:
        return Call(value, crash.kind, crash.message, tuple(args), outcome.screen, crash.title)
    return Call(value, None, "", tuple(args), outcome.screen, None, note_read)
