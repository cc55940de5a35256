"""Marks programs against one assignment, after proving its checks on the solution."""

import dataclasses
import traceback
from dataclasses import dataclass

from ..errors import GraderError
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..text import listed, printable
from .assignment import Assignment
from .attempt import Attempt, attempt
from .excuses import settle
from .failure import Failure
from .planting import plant
from .reference import Reference, SolutionError
from .results import CheckResult, Status
from .rubric import Check, Mistake, Rubric
from .session import Session

_MAX_SHOWN = 4000


@dataclass(frozen=True)
class Marks:
    checks: tuple[CheckResult, ...]
    notes: tuple[str, ...]
    doubts: tuple[str, ...]  # reasons why the marks themselves may be wrong
    traceback: str


class Marker:
    def __init__(self, assignment: Assignment, sandbox: Sandbox, seed: int) -> None:
        self._assignment = assignment
        self._sandbox = sandbox
        self._seed = seed
        self._subjects: dict[str, frozenset[str]] = {}
        self._plays: set[str] = set()
        self._known: dict[str, dict[str, Mistake]] = {}
        self._caught: set[str] = set()
        self._cost: dict[str, float] = {}
        try:
            self._reference = Reference(sandbox, assignment.solution)
        except SolutionError as error:
            raise GraderError(
                f"The solution {assignment.solution.main} is broken. {error}"
            ) from None
        self.rubric = Rubric(assignment, self._reference.constants)
        self._prove()

    def _prove(self) -> None:
        """Run every check on the solution, and learn from that what each one calls."""
        for mistake in self.rubric.mistakes.values():
            if mistake.target not in self._reference.functions:
                message = f"the solution has no function called {mistake.target}."
                raise GraderError(f"{mistake.where}: {message}")
        calls = []
        with self._session(self._assignment.solution) as session:
            session.recording = True
            for check in self.rubric.checks.values():
                tried = self._attempt(check, session)
                if tried.failure:
                    raise GraderError(self._author_fault(check, tried.failure, tried.error))
                self._cost[check.id] = session.budget.seconds - session.budget.cpu
                calls += tried.evidence.calls
                self._subjects[check.id] = frozenset(tried.evidence.subjects)
                if tried.evidence.runs:
                    self._plays.add(check.id)
        self._reference.finish_recording(calls)
        self._likeliest_first = sorted(self._cost, key=self._cost.__getitem__)

    def _author_fault(self, check: Check, failure: Failure, error: Exception | None) -> str:
        what = f"raised {type(error).__name__}: {error}" if error else f"fails:\n{failure.message}"
        return (
            f"{self.rubric.locate(error or failure)}: nobody can be graded, because on the "
            f"solution itself the check {check.id} {what}"
        )

    def _session(self, program: Program, stand_ins: frozenset[str] = frozenset()) -> Session:
        recorded = {name: self._reference.stand_in(name) for name in sorted(stand_ins)}
        return Session(self._sandbox, program, self._reference.functions, recorded)

    def _attempt(self, check: Check, session: Session) -> Attempt:
        return attempt(check, session, self._reference, self._seed)

    def mark(self, program: Program) -> Marks:
        checks = self.rubric.checks

        def retry(check: str, stand_ins: frozenset[str]) -> Attempt:
            # A guest that has held some of the solution's answers is used for nothing else.
            with self._session(program, stand_ins) as throwaway:
                return self._attempt(checks[check], throwaway)

        with self._session(program) as session:
            first = {check.id: self._attempt(check, session) for check in checks.values()}
        final = settle(first, self._subjects, retry)
        notes = [
            f"Your {own} was graded as {name}. Use the exact name, so that other code finds it."
            for name, own in session.renamed.items()
        ]
        errors = {check: tried.error for check, tried in final.items() if tried.error}
        doubts = [
            f"The check {check} could not handle what the program gave it." for check in errors
        ]
        doubts += [
            f"The check {check} may have misread this program."
            for check, tried in final.items()
            if tried.failure and tried.failure.doubtful
        ]
        if session.missing_packages and not all(tried.passed for tried in final.values()):
            doubts.append(
                f"The program imports {listed(sorted(session.missing_packages))}, which is not "
                "installed where it was graded. That may not be the student's fault."
            )
        return Marks(
            tuple(self._result(checks[check], tried) for check, tried in final.items()),
            tuple(notes),
            tuple(doubts),
            "".join(
                line for error in errors.values() for line in traceback.format_exception(error)
            ),
        )

    def _result(self, check: Check, tried: Attempt) -> CheckResult:
        result = CheckResult(check.id, check.goal, Status.PASSED, check.points, check.hidden)
        helpers = listed(sorted(tried.evidence.stand_ins_used & self._reference.functions))
        failure = tried.failure
        if failure is None:
            excuse = f"Points kept: only your {helpers} made it go wrong."
            return dataclasses.replace(result, message=excuse if helpers else "")
        mistake, hint = failure.mistake, failure.hint
        if failure.behaviour and (known := self._known_mistakes(check).get(failure.behaviour)):
            mistake, hint = known.id, known.hint
        lines = [failure.message]
        if helpers:
            lines.append(f"This was tried with a correct {helpers} in place of yours.")
        if hint:
            lines.append(f"Hint: {hint}")
        message = printable("\n".join(lines))
        return dataclasses.replace(
            result,
            status=failure.status,
            message=message,
            mistake=mistake,
            cause=failure.cause,
            behaviour=failure.behaviour,
            hint=printable(hint),
            shown=printable(failure.shown[:_MAX_SHOWN]),
            due=printable(failure.due[:_MAX_SHOWN]),
        )

    def _known_mistakes(self, check: Check) -> dict[str, Mistake]:
        """How each known mistake that could concern `check` behaves in it, found on first need."""
        if check.id not in self._known:
            known: dict[str, Mistake] = {}
            for mistake in self.rubric.mistakes.values():
                if self._concerns(mistake, check):
                    with self._session(self.planted(mistake)) as session:
                        if failure := self._attempt(check, session).failure:
                            self._caught.add(mistake.id)
                            known.setdefault(failure.behaviour, mistake)
            self._known[check.id] = known
        return self._known[check.id]

    def _concerns(self, mistake: Mistake, check: Check) -> bool:
        """A function that has a check of its own is recognised there, and not in the program."""
        if mistake.target in self._subjects[check.id]:
            return True
        return check.id in self._plays and {mistake.target} not in self._subjects.values()

    def try_mistakes(self) -> tuple[set[str], set[str]]:
        """The ids of the known mistakes that some check catches, and of those it recognises."""
        known = [self._known_mistakes(check) for check in self.rubric.checks.values()]
        return self._caught, {m.id for found in known for seen, m in found.items() if seen}

    def first_lost(self, program: Program, seed: int | None = None) -> CheckResult | None:
        """Any one check that a variation of the solution fails, found as quickly as can be."""
        with self._session(program) as session:
            # What takes several times as long as the solution's slowest check is an endless loop.
            seconds = 0.3 + 4 * max(self._cost.values())
            session.budget.seconds = min(session.budget.seconds, seconds)
            for name in self._likeliest_first:
                check = self.rubric.checks[name]
                tried = attempt(check, session, self._reference, seed or self._seed)
                if tried.failure:
                    # Neighbouring variations tend to be caught by the same check.
                    self._likeliest_first.sort(key=lambda other: other != check.id)
                    result = CheckResult(name, check.goal, tried.failure.status, check.points)
                    return dataclasses.replace(result, message=tried.failure.message)
        return None

    def planted(self, mistake: Mistake) -> Program:
        return plant(mistake, self._assignment.modules["mistakes"], self._assignment.solution)

    def close(self) -> None:
        self._reference.close()
