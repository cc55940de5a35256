"""Ties a value that a check has judged to the call that gave it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...sandbox.replies import Outcome
from ..running.batch import Batch
from ..running.cases import Cases
from ..running.evidence import Evidence
from ..running.session import Session
from ..running.values import same

_MOST_EARLIER = 100


def call_behind(evidence: Evidence, value: Any) -> tuple[Batch, int, Outcome] | None:
    """Finds the call of the last `call_each` that a judged value came from.

    That is the one call that the check has read, or else the only one that gave `value`.
    """
    if not (evidence.each and evidence.calls and evidence.calls[-1][0] is evidence.each):
        return None
    batch, outcomes = evidence.calls[-1]
    fitting = list(evidence.read_of_each)
    if len(fitting) != 1:
        fitting = [n for n in fitting or range(len(outcomes)) if same(outcomes[n].value, value)]
    return (batch, fitting[0], outcomes[fitting[0]]) if len(fitting) == 1 else None


def calls_as_cases(
    evidence: Evidence, batch: Batch, case: int, is_right: Callable[[Outcome], bool]
) -> Cases[Session]:
    """Returns the failed call as a wrong case, and the check's earlier calls as right cases."""
    earlier = [
        (other, number, outcome)
        for other, outcomes in evidence.calls[-_MOST_EARLIER:]
        for number, outcome in enumerate(outcomes[:_MOST_EARLIER])
        if not outcome.draws and (other is not batch or number < case)
    ]
    calls = [*((other, number) for other, number, _ in earlier), (batch, case)]

    def judge_one(session: Session, number: int) -> bool:
        own, at = calls[number]
        [got] = session.call(replace(own, cases=[own.cases[at]]))
        if number == len(earlier):
            return is_right(got)
        before = earlier[number][2]
        return same(got.value, before.value) and bool(got.crash) == bool(before.crash)

    def judge(session: Session, numbers: Sequence[int]) -> list[bool]:
        return [judge_one(session, number) for number in numbers]

    return Cases(len(calls), [len(earlier)], judge)
