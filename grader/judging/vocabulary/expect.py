"""`expect` compares one value with what is due."""

from contextvars import ContextVar
from typing import Any

from ..objects.prompt import after_prompt
from ..objects.steps import without_handles
from ..running.evidence import RecentCall
from ..running.failure import Failure
from ..running.session import Session
from ..running.tables import tables_of
from ..running.values import fingerprint, first_difference, same, show, stable_repr
from .diagnosis import diagnose
from .handles import recent_call
from .recent import call_behind, calls_as_cases

under_check: ContextVar[Session] = ContextVar("under_check")

_CALLS_SHOWN = 6


def with_recent_calls(session: Session, message: str) -> str:
    calls = [call.text for call in session.evidence.recent_calls]
    lines = [*(["..."] if calls[:-_CALLS_SHOWN] else []), *calls[-_CALLS_SHOWN:], message]
    return after_prompt(session.evidence.prompt_lines, "\n".join(lines))


def expect(got: Any, due: Any, *, hint: str = "", within: float | None = None) -> None:
    """Fails unless `got` is the same as `due`, and shows the calls since the last `expect`."""
    session = under_check.get()
    evidence = session.evidence
    if same(got, due, within):
        evidence.recent_calls.clear()
        evidence.read_of_each.clear()
        evidence.expects_met += 1
        return
    got, due = without_handles(got), without_handles(due)
    failure = Failure(f"Found {show(got)}, but {show(due)} was due.", hint=hint)
    before = [*evidence.prompt_lines, *(call.text for call in evidence.recent_calls)]
    call = call_behind(evidence, got)
    if call:
        evidence.recent_calls.append(recent_call(call[0].show(call[1]), call[2]))
    elif evidence.recent_calls and evidence.calls:
        batch, outcomes = evidence.calls[-1]
        call = batch, len(outcomes) - 1, outcomes[-1]
    if call and call[2].crash and not isinstance(due, str):
        raise session.crashed(*call)
    given = call[0].cases[call[1]] if call else ()
    latest = evidence.recent_calls[-1] if evidence.recent_calls else RecentCall("")
    was_returned = latest.has_returned and stable_repr(latest.value) == stable_repr(got)
    if call and was_returned and latest.value is call[2].value:
        failure.message = f"but {show(due)} was due."
        failure.mistake, found = diagnose([(call[2], due)])
        failure.hint = found or hint
        failure.cases = calls_as_cases(
            evidence, call[0], call[1], lambda again: same(again.value, due, within)
        )
    elif evidence.runs and was_returned:
        failure.message, given = f"but {show(due)} was due.", ()
    failure.message += first_difference(got, due, within) + tables_of(given, got, due, within)
    failure.message = with_recent_calls(session, failure.message)
    if evidence.calls or evidence.used_objects:
        failure.behaviour = fingerprint([before, got])
    raise failure
