"""Marks programs with an assignment's checks and its answer key."""

import dataclasses
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..answers.key import AnswerKey
from ..locating.locator import Located
from ..results import CheckResult, Status
from ..running.failure import Failure
from ..running.session import Session
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..sandbox.watch import Watch
from ..text import listed
from ..vocabulary.check import Check
from .attempt import Attempt, attempt
from .file_faults import explained_by, file_fault
from .needs import with_needs
from .pointing import located, with_places
from .retries import settle
from .suite import Suite


@dataclass(frozen=True)
class ProgramMarks:
    """What the checks made of one program."""

    checks: tuple[CheckResult, ...]
    notes: tuple[str, ...]
    doubts: tuple[str, ...]  # reasons why the marks themselves may be wrong
    doubts_in_brief: tuple[str, ...]  # as much of those as concerns the student
    traceback: str


class Marker:
    """Needs no solution, so the kit uses it too."""

    def __init__(
        self,
        checks: Mapping[str, Check],
        key: AnswerKey,
        sandbox: Sandbox,
        seed: int,
        given: Mapping[str, bytes],
        suites: Iterable[Suite] = (),
    ) -> None:
        self._checks = checks
        self._key = key
        self._sandbox = sandbox
        self._seed = seed
        self._given = given
        self._suites = list(suites)
        self.points = {check.id: check.points for check in checks.values()}
        self.points |= {
            test.id: test.max_score for one in self._suites for test in one.tests.values()
        }

    def mark(self, program: Program, find_places: bool = False) -> ProgramMarks:
        """Without `find_places`, there are only those that a check comes upon by itself."""
        files = {**self._given, **program.files}
        given = tuple(name for name, data in self._given.items() if files[name] == data)
        program = dataclasses.replace(program, files=files, given=given)
        public = [name for name, check in self._checks.items() if not check.hidden]
        with Session(self._sandbox, program, self._key.functions) as session:
            first = {name: self._attempt(name, session) for name in public}
            # All that a student may read is taken before the program meets a hidden input.
            renamed, missing = dict(session.renamed), set(session.missing_packages)
            first = {name: first.get(name) or self._attempt(name, session) for name in self._checks}
        if session.contents and session.contents.has_demo:
            first |= self._without_demo(first, program)
        final = self._settled(first, program)
        results = with_needs(
            {name: self._result(self._checks[name], tried) for name, tried in final.items()},
            self._checks,
        )
        for suite in self._suites:
            results += suite.mark(program, missing, session.missing_packages)
        if no_program := file_fault(final.values(), program):
            results = [explained_by(no_program, result) for result in results]
        notes = [
            f"Your {own} was graded as {name}. Use the exact name, so that other code finds it."
            for name, own in renamed.items()
        ]
        errors = {check: tried.error for check, tried in final.items() if tried.error}
        doubts = [
            f"The check {check} could not handle what the program gave it." for check in errors
        ]
        doubts += [
            _doubt(self._checks[check], tried.failure)
            for check, tried in final.items()
            if tried.failure and tried.failure.doubtful
        ]
        brief = []
        if (missing or session.missing_packages) and any(
            r.status != Status.PASSED for r in results
        ):
            lacks = (
                f"program imports {listed(sorted(missing)) or 'a package'}, which is not "
                "installed where it was graded. That may not be"
            )
            doubts.append(f"The {lacks} the student's fault.")
            brief.append(f"Your {lacks} your fault.")
        faults, found = list(errors.values()), {}
        try:
            found = self._located(final, program) if find_places and not no_program else {}
        except Exception as error:  # places are a help, and never worth a mark
            faults.append(error)
        results = [with_places(result, found.get(result.id)) for result in results]
        lines = (line for error in faults for line in traceback.format_exception(error))
        return ProgramMarks(
            tuple(results), tuple(notes), tuple(doubts), tuple(brief), "".join(lines)
        )

    def _located(self, final: dict[str, Attempt], program: Program) -> dict[str, Located]:
        def reopen(tried: Attempt, watch: Watch) -> Session:
            stand_ins = {name: self._key.stand_ins[False][name] for name in sorted(tried.stand_ins)}
            names = self._key.functions
            return Session(self._sandbox, program, names, stand_ins, tried.without_demo, watch)

        public = {name: tried for name, tried in final.items() if not self._checks[name].hidden}
        return located(self._checks, public, self._key, self._seed, reopen)

    def _attempt(self, check: str, session: Session) -> Attempt:
        return attempt(self._checks[check], session, self._key, self._seed)

    def _without_demo(self, first: dict[str, Attempt], program: Program) -> dict[str, Attempt]:
        """Top-level code may have moved a counter on, filled a shared list or hidden `sum`."""
        lost = [
            name
            for name, tried in first.items()
            if (tried.evidence.used_objects or tried.evidence.calls)
            and tried.status in (Status.FAILED, Status.CRASHED)
        ]
        lost.sort(key=lambda name: self._checks[name].hidden)
        with Session(self._sandbox, program, self._key.functions, without_demo=True) as session:
            again = {name: self._attempt(name, session) for name in lost}
        return {
            name: dataclasses.replace(tried, without_demo=True)
            for name, tried in again.items()
            if tried.status in (Status.PASSED, Status.FAILED)
        }

    def _settled(self, first: dict[str, Attempt], program: Program) -> dict[str, Attempt]:
        """No hidden check has a say in a public one, so that the student kit agrees with us."""
        retried: dict[tuple[str, frozenset[str]], Attempt] = {}

        def retry(check: str, names: frozenset[str]) -> Attempt:
            if (check, names) not in retried:
                tables = self._key.stand_ins[self._checks[check].hidden]
                stand_ins = {name: tables[name] for name in sorted(names)}
                # A guest that has held some of the solution's answers is used for nothing else.
                with Session(self._sandbox, program, self._key.functions, stand_ins) as throwaway:
                    tried = self._attempt(check, throwaway)
                retried[check, names] = dataclasses.replace(tried, stand_ins=names)
            return retried[check, names]

        public = {name: tried for name, tried in first.items() if not self._checks[name].hidden}
        if any(not tried.passed for name, tried in first.items() if name not in public):
            first = settle(first, self._key.functions_called, retry)
        return first | settle(public, self._key.functions_called, retry)

    def _result(self, check: Check, tried: Attempt) -> CheckResult:
        result = CheckResult(check.id, check.goal, Status.PASSED, check.points, check.hidden)
        helpers = listed(sorted(tried.evidence.stand_ins_used & self._key.functions))
        failure = tried.failure
        if failure is None:
            kept = f"Points kept: only your {helpers} made it go wrong."
            return dataclasses.replace(result, message=kept) if helpers else result
        if known := failure.behaviour and self._key.recognise(check.id, failure.behaviour):
            failure = dataclasses.replace(failure, mistake=known[0], hint=known[1])
        if not tried.evidence.runs:  # code that tries the functions out may have called others
            helpers = listed(sorted(tried.evidence.stand_ins_called & self._key.functions))
        tried_with = [f"This was tried with a correct {helpers} in place of yours."]
        functions = tuple(sorted(self._key.functions_called[check.id]))
        result = dataclasses.replace(result, functions=functions, doubtful=bool(tried.error))
        return failure.as_result(result, *tried_with * bool(helpers))


def _doubt(check: Check, failure: Failure) -> str:
    reason = f": {failure.doubt}" if failure.doubt and not check.hidden else ""
    return f"The check {check.id} may have misread this program{reason}."
