"""`expect`: compares one value with what is due."""

from contextvars import ContextVar
from typing import Any

from ..objects.prompt import after_prompt
from ..objects.steps import without_handles
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint, first_difference, same, show
from .diagnosis import diagnose

under_check: ContextVar[Session] = ContextVar("under_check")

_CALLS_SHOWN = 6


def with_recent_calls(session: Session, message: str) -> str:
    recent_calls = session.evidence.recent_calls
    lines = [*["..."] * (len(recent_calls) > _CALLS_SHOWN), *recent_calls[-_CALLS_SHOWN:], message]
    return after_prompt(session.evidence.prompt_lines, "\n".join(lines))


def expect(got: Any, due: Any, *, hint: str = "", within: float = 0) -> None:
    """Fail unless `got` is the same as `due`, showing the calls since the last `expect`."""
    session = under_check.get()
    evidence = session.evidence
    if same(got, due, within):
        evidence.recent_calls.clear()
        return
    got, due = without_handles(got), without_handles(due)
    message, mistake = f"Found {show(got)}, but {show(due)} was due.", None
    if evidence.recent_calls and evidence.calls:
        batch, (*_, last) = evidence.calls[-1]
        if last.crash and not isinstance(due, str):
            raise session.crashed(batch, -1, last)
        if evidence.recent_calls[-1] == f"{batch.show(-1)} returned {show(got)}":
            message = f"but {show(due)} was due."
            mistake, found = diagnose([(last, due)])
            hint = found or hint
    seen = [[*evidence.prompt_lines, *evidence.recent_calls], got]
    raise Failure(
        with_recent_calls(session, message + first_difference(got, due, within)),
        hint=hint,
        mistake=mistake,
        behaviour=fingerprint(seen) if evidence.calls or evidence.used_objects else "",
    )
