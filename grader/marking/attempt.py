"""Runs one check against one session, and catches whatever comes of it."""

import linecache
import traceback
from dataclasses import dataclass, replace

from .. import sandbox
from ..errors import GraderError
from ..judging.answers.key import AnswerKey, NoAnswerError
from ..judging.objects.steps import RaisedError
from ..judging.running.evidence import Evidence
from ..judging.running.failure import Failure
from ..judging.running.misplaced import unseen_definition
from ..judging.running.session import Session
from ..judging.running.tally import Tally
from ..judging.vocabulary.check import Check
from ..judging.vocabulary.expect import under_check, with_recent_calls
from ..judging.vocabulary.handles import handle_for
from ..results import Status

_NO_ANSWER = (
    "This check needs an answer of the solution's {} that was not recorded, so it cannot "
    "judge your program here. This is not your fault; please tell your instructor."
)


@dataclass(frozen=True)
class Attempt:
    """Records one run of one check."""

    evidence: Evidence
    failure: Failure | None = None
    error: Exception | None = None  # an exception from the check's own code
    stand_ins: frozenset[str] = frozenset()  # the functions that correct ones replaced
    without_demo: bool = False
    ran_out_of_time: bool = False  # true even if the check caught the time-out
    was_brief: bool = False  # the check had only a part of the time limit

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def was_cut_short(self) -> bool:
        """Returns whether a shortened time limit ran out, so that this attempt cannot count."""
        return self.was_brief and self.ran_out_of_time

    @property
    def cases_right(self) -> int:
        """Counts the cases that may earn partial credit, so that attempts can be compared."""
        share = self.failure.share if self.failure else None
        return share.right + len(share.in_doubt) if share and not share.is_constant else 0

    @property
    def status(self) -> Status:
        return self.failure.status if self.failure else Status.PASSED


def attempt(check: Check, session: Session, key: AnswerKey, seed: int) -> Attempt:
    """Runs one check on one session, and returns what came of it without raising a failure."""
    used_up = session.budget.times_used_up
    tried = _run_and_catch_failure(check, session, key, seed)
    return replace(
        tried,
        ran_out_of_time=session.budget.times_used_up > used_up,
        was_brief=session.budget.seconds < session.limits.seconds,
    )


def _run_and_catch_failure(check: Check, session: Session, key: AnswerKey, seed: int) -> Attempt:
    """Turns whatever the check raises into a failure. An unwritten stub outranks that."""
    session.begin(f"{seed}/{check.id}")
    if check.partial and not session.watch:  # Looking for places needs only the first failure.
        session.evidence.tally = Tally()
    token = under_check.set(session)
    failure: Failure | None
    error = None
    try:
        _call_check_function(check, session, key)
        tally, doubt = session.evidence.tally, session.evidence.doubtful
        failure = tally.failure(doubt) if tally else doubt
        if not (tally and tally.failures):
            return Attempt(session.evidence, failure)
    except Failure as raised:
        failure = raised
    except AssertionError as raised:
        failure = Failure(with_recent_calls(session, str(raised) or _asserted(raised)))
        failure.__traceback__ = raised.__traceback__
    except NoAnswerError as lacking:
        failure = Failure(_NO_ANSWER.format(lacking), Status.ERROR, final=True)
    except Exception as raised:
        if _is_our_trouble(raised):
            raise
        failure = Failure(with_recent_calls(session, "The check could not make sense of this."))
        error = raised
    finally:
        under_check.reset(token)
    called = session.evidence.functions_called | (session.evidence.methods_called & key.methods)
    if stubs := sorted(filter(session.unwritten, called)):
        message = f"{stubs[0]} is not written yet."
        failure = Failure(message, Status.MISSING, "", "not_written", cause="stub", final=True)
        failure = unseen_definition(stubs[0], session.program, in_comments=False) or failure
        error = None
    return Attempt(session.evidence, failure, error)


def _call_check_function(check: Check, session: Session, key: AnswerKey) -> None:
    try:
        check.run(student=handle_for(session, key), solution=handle_for(key, key))
    except RaisedError as uncaught:
        raise uncaught.failure.with_traceback(uncaught.__traceback__) from None


def _is_our_trouble(error: Exception) -> bool:
    """Returns whether the error is the grader's or the machine's, and not the check's."""
    frames = traceback.walk_tb(error.__traceback__)
    in_sandbox = any(frame.f_globals.get("__package__") == sandbox.__name__ for frame, _ in frames)
    return isinstance(error, (GraderError, MemoryError)) or (
        isinstance(error, OSError) and in_sandbox
    )


def _asserted(error: AssertionError) -> str:
    """Words a failed `assert` that has no message, by quoting its line."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    line = linecache.getline(frame.filename, frame.lineno or 0).strip()
    return f"This should hold, but does not: {line.removeprefix('assert ')}"
