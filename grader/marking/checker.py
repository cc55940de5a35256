"""Marks programs with an assignment's checks and its answer key."""

import dataclasses
import re
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..intake.entry import stem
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
from .helpers import asking_about_helpers
from .suite import Suite

_COST_A_CASE = (Status.CRASHED, Status.TIMED_OUT, Status.OVER_LIMIT)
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


class Checker:
    """Marks programs. It needs only answer keys and no solution, so the kit uses it too.

    A lab has a key for each file. Any other assignment has one, whose name is empty.
    """

    def __init__(
        self,
        checks: Mapping[str, Check],
        keys: Mapping[str, AnswerKey],
        sandbox: Sandbox,
        seed: int,
        given: GivenFiles,
        suites: Iterable[Suite] = (),
    ) -> None:
        self.checks = checks
        self.files = tuple(filter(None, keys))
        self._keys = keys
        self._sandbox = sandbox
        self._seed = seed
        self.given = given
        self.suites = list(suites)
        self.points = {check.id: check.points for check in checks.values()}
        self.points |= {
            test.id: test.max_score for one in self.suites for test in one.tests.values()
        }
        self.bonus = tuple(check.id for check in checks.values() if check.bonus)

    def mark(self, program: Program, file: str = "") -> ProgramMarks:
        """Runs the checks of one file of a lab or, for no name, all others and the suites.

        It does not apply `needs`. The only places are those that a check meets, as in a crash.
        """
        program, for_hidden = self.given.beside(program, False), self.given.beside(program, True)
        own = {name: check for name, check in self.checks.items() if check.file == file}
        key = self._keys.get(file) or self._keys[self.files[0]]
        self._sandbox.lacks.clear()
        attempts = Attempts(own, key, self._sandbox, self._seed, program, for_hidden)
        final, missing = asking_about_helpers(own, attempts.final), attempts.missing_in_public
        results = [_result_of_attempt(own[name], tried, key) for name, tried in final.items()]
        slow = list(attempts.only_slow)
        for suite in () if file else self.suites:
            results += suite.mark(for_hidden, missing, attempts.missing_in_any, slow)
        # A file of the lab that was not handed in is no package that this machine lacks.
        for names in (missing, attempts.missing_in_any):
            names.difference_update(map(stem, self.files))
        results = [dataclasses.replace(r, doubtful=True) if r.id in slow else r for r in results]
        is_one_program = bool(file) or not self.files
        if no_program := is_one_program and file_fault(final.values(), program):
            results = [explained_by(no_program, result) for result in results]
        notes = [NoteKind.FUNCTION_RENAMED.of(own, name) for name, own in attempts.renamed.items()]
        errors = {check: tried.error for check, tried in final.items() if tried.error}
        doubts = [NoteKind.CHECK_RAISED.of(check) for check in errors]
        doubts += [
            _note_for_doubtful_failure(own[check], tried.failure)
            for check, tried in final.items()
            if tried.failure and tried.failure.doubtful
        ]
        doubts += [NoteKind.ONLY_SLOW.of(check, MORE_TIME) for check in slow]
        has_crashed = any(result.status == Status.CRASHED for result in results)
        if has_crashed and _STARTS_PROCESSES.search(program.source):
            doubts.append(NoteKind.NEEDS_PROCESSES.of())
        doubts += [NoteKind.BEYOND_WASM.of(lack) for lack in sorted(self._sandbox.lacks)]
        brief = []
        if (missing or attempts.missing_in_any) and any(r.status != Status.PASSED for r in results):
            packages = listed(sorted(missing)) or "a package"
            doubts.append(NoteKind.PACKAGE_MISSING.of(packages))
            brief.append(NoteKind.PACKAGE_MISSING_FOR_STUDENT.of(packages))
        checks = tuple(_as_reported(result, own.get(result.id)) for result in results)
        faults = "".join(line for e in errors.values() for line in traceback.format_exception(e))
        return ProgramMarks(
            checks, tuple(notes), tuple(doubts), tuple(brief), faults, attempts, not no_program
        )


def _result_of_attempt(check: Check, tried: Attempt, key: AnswerKey) -> CheckResult:
    helpers = sorted(tried.evidence.stand_ins_used & key.functions)
    failure = tried.failure
    if failure is None:
        return dataclasses.replace(check.as_passed, stand_ins=tuple(helpers))
    if known := failure.behaviour and key.recognise(check.id, failure.behaviour):
        failure = dataclasses.replace(failure, mistake=known[0], hint=known[1])
    if not tried.evidence.runs:  # leave out stand-ins that only top-level code called
        helpers = sorted(tried.evidence.stand_ins_called & key.functions)
    functions = tuple(sorted(key.functions_called[check.id]))
    result = dataclasses.replace(check.as_passed, functions=functions, doubtful=bool(tried.error))
    return failure.as_result(result, helpers)


def _as_reported(result: CheckResult, check: Check | None) -> CheckResult:
    """Turns a partial check's crash or limit into `failed`, and drops a hidden check's places."""
    if check and check.partial and result.status in _COST_A_CASE:
        result = dataclasses.replace(result, status=Status.FAILED)
    # A place would reveal something of a hidden check's inputs.
    return dataclasses.replace(result, places=()) if result.hidden else result


def _note_for_doubtful_failure(check: Check, failure: Failure) -> Note:
    if failure.mistake == "needs_window":
        return NoteKind.NEEDS_WINDOW.of(check.id)
    if failure.questions:
        return NoteKind.QUESTIONS.of(check.id)
    if failure.doubt and not check.hidden:
        return NoteKind.MISREAD_BECAUSE.of(check.id, failure.doubt)
    return NoteKind.MISREAD.of(check.id)
