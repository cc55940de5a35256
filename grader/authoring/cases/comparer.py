"""Makes one comparison of `agree` outside any check, on the solution or on another program."""

import random
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from ...judging.answers.key import AnswerKey
from ...judging.running.failure import Failure
from ...judging.running.session import Session
from ...judging.vocabulary.agree import agree
from ...judging.vocabulary.agreements import Agreement
from ...judging.vocabulary.check import Check
from ...marking.attempt import Attempt, attempt
from ...results import Status
from ...sandbox.box import Sandbox
from ...sandbox.program import Program


@dataclass(frozen=True)
class Comparer:
    """Compares programs with one file of a solution, whose answers are in `key`."""

    sandbox: Sandbox
    solution: Program
    key: AnswerKey

    def session(self, program: Program) -> Session:
        """Returns a session that runs this program in the sandbox."""
        return Session(self.sandbox, program, self.key.functions)

    def objection(self, agreement: Agreement) -> str:
        """Says why a check with these cases could grade nobody, or returns an empty text."""
        with self.session(self.solution) as session:
            session.is_solution = True
            tried = self._run_as_check(agreement, session)
        return str(tried.error or (tried.failure.message if tried.failure else ""))

    def passes(self, agreement: Agreement, session: Session) -> bool:
        return self._run_as_check(agreement, session).passed

    def failure(self, agreement: Agreement, session: Session) -> Failure | None:
        """Returns how the program fails, unless it passes or would only be asked about."""
        tried = self._run_as_check(agreement, session)
        return tried.failure if _is_sure_failure(tried) else None

    def wrong_cases(self, agreement: Agreement, session: Session) -> set[int] | None:
        """Returns the numbers of the cases that are surely wrong, or None if the code is absent."""
        tried = self._run_as_check(agreement, session, counts_cases=True)
        tally = tried.evidence.tally
        if tried.status == Status.MISSING:
            return None
        if tally and len(tally.verdicts) == len(agreement.cases):
            return {number for number, verdict in enumerate(tally.verdicts) if verdict.is_wrong}
        return set(range(len(agreement.cases))) if _is_sure_failure(tried) else set()

    def _run_as_check(
        self, asked: Agreement, session: Session, counts_cases: bool = False
    ) -> Attempt:
        """Runs the comparison as a check would. With `counts_cases`, each case has a verdict."""

        def compare(student: Any, solution: Any) -> None:
            if asked.function:
                student, solution = (getattr(one, asked.function) for one in (student, solution))
            agree(student, solution, on=asked.cases, **asked.options)

        check = Check("", "", Decimal(), False, compare, ("student", "solution"), random.Random())
        return attempt(replace(check, partial=counts_cases), session, self.key, 0)


def _is_sure_failure(tried: Attempt) -> bool:
    return bool(tried.failure and not tried.failure.doubtful and not tried.error)
