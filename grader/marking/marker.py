"""Marks programs with an assignment's checks and its answer key."""

import dataclasses
import re
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..judging.answers.key import AnswerKey
from ..judging.running.failure import Failure
from ..judging.vocabulary.check import Check
from ..notes import Note, NoteKind
from ..results import CheckResult, Status
from ..sandbox.box import Sandbox
from ..sandbox.program import MORE_TIME, Program
from ..text import listed
from .attempt import Attempt
from .attempts import Attempts
from .file_faults import explained_by, file_fault
from .given import GivenFiles
from .needs import with_needs
from .suite import Suite

_STARTS_PROCESSES = re.compile(r"\b(import|from) multiprocessing\b|\bProcessPoolExecutor\b")


@dataclass(frozen=True)
class ProgramMarks:
    """Holds the results of all checks on one program."""

    checks: tuple[CheckResult, ...]
    notes: tuple[Note, ...]
    doubts: tuple[Note, ...]  # reasons why the marks themselves may be wrong
    doubts_in_brief: tuple[Note, ...]  # the part of the doubts that the student is told
    traceback: str
    attempts: Attempts  # what each check showed, for later passes
    is_program: bool  # False if the file as a whole cannot be run


class Marker:
    """Marks programs. It needs only an answer key and no solution, so the kit uses it too."""

    def __init__(
        self,
        checks: Mapping[str, Check],
        key: AnswerKey,
        sandbox: Sandbox,
        seed: int,
        given: GivenFiles,
        suites: Iterable[Suite] = (),
    ) -> None:
        self._checks = checks
        self._key = key
        self._sandbox = sandbox
        self._seed = seed
        self.given = given
        self._suites = list(suites)
        self.points = {check.id: check.points for check in checks.values()}
        self.points |= {
            test.id: test.max_score for one in self._suites for test in one.tests.values()
        }

    def mark(self, program: Program) -> ProgramMarks:
        """Runs every check. The only places are those that a check meets, as in a crash."""
        program, for_hidden = self.given.beside(program, False), self.given.beside(program, True)
        attempts = Attempts(self._checks, self._key, self._sandbox, self._seed, program, for_hidden)
        final, missing = attempts.final, attempts.missing_in_public
        results = with_needs(
            {name: self._result(self._checks[name], tried) for name, tried in final.items()},
            self._checks,
        )
        slow = list(attempts.only_slow)
        for suite in self._suites:
            results += suite.mark(for_hidden, missing, attempts.missing_in_any, slow)
        results = [dataclasses.replace(r, doubtful=True) if r.id in slow else r for r in results]
        if no_program := file_fault(final.values(), program):
            results = [explained_by(no_program, result) for result in results]
        notes = [NoteKind.FUNCTION_RENAMED.of(own, name) for name, own in attempts.renamed.items()]
        errors = {check: tried.error for check, tried in final.items() if tried.error}
        doubts = [NoteKind.CHECK_RAISED.of(check) for check in errors]
        doubts += [
            _doubt(self._checks[check], tried.failure)
            for check, tried in final.items()
            if tried.failure and tried.failure.doubtful
        ]
        doubts += [NoteKind.ONLY_SLOW.of(check, MORE_TIME) for check in slow]
        has_crashed = any(result.status == Status.CRASHED for result in results)
        if has_crashed and _STARTS_PROCESSES.search(program.source):
            doubts.append(NoteKind.NEEDS_PROCESSES.of())
        brief = []
        if (missing or attempts.missing_in_any) and any(r.status != Status.PASSED for r in results):
            packages = listed(sorted(missing)) or "a package"
            doubts.append(NoteKind.PACKAGE_MISSING.of(packages))
            brief.append(NoteKind.PACKAGE_MISSING_FOR_STUDENT.of(packages))
        # A place would reveal something of a hidden check's inputs.
        checks = tuple(
            dataclasses.replace(one, places=()) if one.hidden else one for one in results
        )
        faults = "".join(line for e in errors.values() for line in traceback.format_exception(e))
        return ProgramMarks(
            checks, tuple(notes), tuple(doubts), tuple(brief), faults, attempts, not no_program
        )

    def _result(self, check: Check, tried: Attempt) -> CheckResult:
        result = CheckResult(check.id, check.goal, Status.PASSED, check.points, check.hidden)
        helpers = sorted(tried.evidence.stand_ins_used & self._key.functions)
        failure = tried.failure
        if failure is None:
            return dataclasses.replace(result, stand_ins=tuple(helpers))
        if known := failure.behaviour and self._key.recognise(check.id, failure.behaviour):
            failure = dataclasses.replace(failure, mistake=known[0], hint=known[1])
        if not tried.evidence.runs:  # leave out stand-ins that only top-level code called
            helpers = sorted(tried.evidence.stand_ins_called & self._key.functions)
        functions = tuple(sorted(self._key.functions_called[check.id]))
        result = dataclasses.replace(result, functions=functions, doubtful=bool(tried.error))
        return failure.as_result(result, helpers)


def _doubt(check: Check, failure: Failure) -> Note:
    if failure.questions:
        return NoteKind.QUESTIONS.of(check.id)
    if failure.doubt and not check.hidden:
        return NoteKind.MISREAD_BECAUSE.of(check.id, failure.doubt)
    return NoteKind.MISREAD.of(check.id)
