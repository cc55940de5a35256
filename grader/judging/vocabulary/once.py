"""`once` lets several checks judge the same games, which are played only once."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ..running.failure import Failure
from ..running.session import Session
from .expect import under_check

T = TypeVar("T")


@functools.lru_cache(maxsize=4)  # programs are marked one after another
def memory_of(session: Session) -> dict[object, Any]:
    """Returns the dictionary in which results are remembered for this session's program."""
    return {}


def once(function: Callable[..., T]) -> Callable[..., T]:
    """Makes a function remember its result or failure, for each program and set of arguments."""

    @functools.wraps(function)
    def remembering(*arguments: Any) -> T:
        session = under_check.get()
        memory, evidence = memory_of(session), session.evidence
        key = function, *arguments
        if key not in memory:
            runs = len(evidence.runs)
            called, evidence.functions_called = evidence.functions_called, set()
            try:
                outcome: T | Failure = function(*arguments)
            except Failure as failure:
                outcome = failure
            finally:
                called, evidence.functions_called = evidence.functions_called, called
            memory[key] = outcome, called, evidence.runs[runs:][-1:]
        outcome, called, last_run = memory[key]
        # Retries and known mistakes go by what a check has called and run.
        evidence.functions_called |= called
        evidence.runs += [run for run in last_run if run not in evidence.runs]
        if isinstance(outcome, Failure):
            raise outcome
        return cast(T, outcome)

    return remembering
