"""Runs one check against one session, and catches whatever comes of it."""

import linecache
import traceback
from dataclasses import dataclass

from ..answers.key import AnswerKey, NoAnswerError
from ..errors import GraderError
from ..results import Status
from ..running.failure import Failure
from ..running.session import Evidence, Session
from ..vocabulary.check import Check
from ..vocabulary.expect import under_check, with_recent_calls
from ..vocabulary.handles import ProgramHandle

_NO_ANSWER = (
    "This check needs an answer of the solution's {} that was not recorded, so it cannot "
    "judge your program here. This is not your fault; please tell your instructor."
)


@dataclass(frozen=True)
class Attempt:
    """One check, run once."""

    evidence: Evidence
    failure: Failure | None = None
    error: Exception | None = None  # the check itself raised

    @property
    def passed(self) -> bool:
        return self.failure is None


def attempt(check: Check, session: Session, key: AnswerKey, seed: int) -> Attempt:
    session.begin(f"{seed}/{check.id}")
    token = under_check.set(session)
    error = None
    try:
        check.run(student=ProgramHandle(session), solution=ProgramHandle(key))
        return Attempt(session.evidence, session.evidence.doubtful)
    except Failure as raised:
        failure = raised
    except AssertionError as raised:
        failure = Failure(with_recent_calls(session, str(raised) or _asserted(raised)))
        failure.__traceback__ = raised.__traceback__
    except NoAnswerError as lacking:
        failure = Failure(_NO_ANSWER.format(lacking), Status.ERROR, final=True)
    except (GraderError, OSError, MemoryError):
        raise  # our trouble or the machine's, whatever the student did
    except Exception as raised:
        failure = Failure(with_recent_calls(session, "The check could not make sense of this."))
        error = raised
    finally:
        under_check.reset(token)
    if stubs := sorted(filter(session.unwritten, session.evidence.functions_called)):
        message = f"{stubs[0]} is not written yet."
        failure = Failure(message, Status.MISSING, "", "not_written", cause="stub", final=True)
        error = None
    return Attempt(session.evidence, failure, error)


def _asserted(error: AssertionError) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    line = linecache.getline(frame.filename, frame.lineno or 0).strip()
    return f"This should hold, but does not: {line.removeprefix('assert ')}"
