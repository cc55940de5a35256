"""Explains every lost check in one way when the file as a whole is not a program."""

from collections.abc import Iterable
from dataclasses import replace

from ..judging.running.failure import Failure
from ..judging.running.misplaced import whole_file_fault
from ..results import CheckResult, Status
from ..sandbox.program import Program
from .attempt import Attempt


def file_fault(attempts: Iterable[Attempt], program: Program) -> Failure | None:
    has_worked = any(
        (one.passed and one.evidence.has_run)
        or one.evidence.calls
        or any(run.screen for run in one.evidence.runs)
        for one in attempts
    )
    return None if has_worked else whole_file_fault(program)


def explained_by(fault: Failure, result: CheckResult) -> CheckResult:
    if result.status in (Status.PASSED, Status.ERROR):
        return result
    return replace(fault.as_result(result), status=result.status, unmet=(), passes_alone=False)
