"""Runs an assignment's checks on its solution, and on variations of that."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from ..course.assignment import Assignment
from ..errors import AuthorError, GraderError
from ..intake.parts import exercise_in
from ..judging.answers.cache import Cache
from ..judging.answers.key import Named, SolutionError, Versions
from ..judging.answers.live_key import LiveKey
from ..judging.answers.stand_ins import Calls
from ..judging.running.evidence import Evidence
from ..judging.running.failure import Failure
from ..judging.running.session import Session
from ..judging.vocabulary.check import Check
from ..results import CheckResult
from ..sandbox.box import Sandbox
from ..sandbox.file_uses import FileUses
from ..sandbox.program import Program
from ..sandbox.wire import Message
from .attempt import attempt
from .checker import Checker
from .given import GivenFiles
from .known_mistakes import KnownMistakes, require_fitting, versions_of
from .loaded_checks import LoadedChecks
from .opened import Look, noting_opened, states_of
from .suite import Suite


@dataclass(frozen=True)
class _SolutionRecord:
    """Holds what marking needs from the run of all checks on the solution."""

    learned: dict[str, dict[str, Any]]  # by the key's name
    beyond_calls: frozenset[str]  # the checks that run the whole program, or use objects
    suites: dict[str, Message]
    paths_used: frozenset[str]  # in the program's folder
    read_in_public: frozenset[str]
    opened: dict[Look, str]  # the state of each file and folder that the checks themselves read


class PreparedAssignment:
    """Proves the checks, and raises `GraderError` unless the solution passes every one.

    With a `cache` it may not have run them, so it is then good only for marking. `uses` learns of
    the solution's files even if a check fails. `opened` carries what the checks have read from one
    proof to the next, since Python reads a module only once.
    """

    def __init__(
        self,
        assignment: Assignment,
        sandbox: Sandbox,
        seed: int,
        cache: Cache | None = None,
        uses: FileUses | None = None,
        opened: set[Look] | None = None,
    ) -> None:
        cache = cache or Cache()
        self._assignment = assignment
        self._sandbox = sandbox
        self._seed = seed
        self.evidence: dict[str, Evidence] = {}  # what the solution did in each check
        self._cost: dict[str, float] = {}
        self._uses = uses or FileUses()
        self._opened = set() if opened is None else opened
        self.keys = {file: self._new_live_key(file) for file in assignment.files or [""]}
        constants = {n: value for key in self.keys.values() for n, value in key.constants.items()}
        with noting_opened(self._opened):
            self.declared = LoadedChecks(assignment, constants)
        for mistake in self.declared.mistakes.values():
            require_fitting(mistake, assignment, self.keys.get(mistake.file))
        self._record = cache.get(
            "solution", self._prove, lambda kept: kept.opened == states_of(kept.opened)
        )
        self.opened = self._record.opened
        self.mistakes = KnownMistakes(
            *(assignment, self.declared, self.keys, self._new_session, seed),
            *(self._record.beyond_calls, cache, self.opened),
        )
        for file, key in self.keys.items():
            key.restore(self._record.learned[file])
        self.close()
        self._likeliest_first = sorted(self._cost, key=self._cost.__getitem__)
        self.suites = self._proved_suites()
        self.given = self._given_files()
        self.checker = Checker(
            self.declared.checks, self.keys, sandbox, seed, self.given, self.suites.values()
        )

    def _new_live_key(self, file: str) -> LiveKey:
        solution = self._assignment.solution_of(file)
        try:
            with self._sandbox.noting(self._uses):
                key = LiveKey(self._sandbox, solution, self._learn_mistakes, self._versions_of)
        except SolutionError as error:
            raise GraderError(f"The solution {solution.main} is broken. {error}") from None
        if file:  # A lab would otherwise hold a guest for each of its files.
            key.close()
        return key

    def close(self) -> None:
        """Ends the solution's guests. A later call without a recorded answer starts a new one."""
        for key in self.keys.values():
            key.close()

    def key_of(self, check: str) -> LiveKey:
        return self.keys[self.declared.checks[check].file]

    def _given_files(self) -> GivenFiles:
        files, record = self._assignment.solution.files, self._record
        data = {name: content for name, content in files.items() if not name.endswith(".py")}
        public = {n: content for n, content in data.items() if n in record.read_in_public}
        public |= self._assignment.given
        hidden = {name: content for name, content in data.items() if name not in public}
        return GivenFiles(public, hidden, sorted(record.paths_used))

    def _proved_suites(self) -> dict[str, Suite]:
        """Restores the suites from their records. A test that both files have counts once."""
        assignment, suites = self._assignment, {}
        taken: set[str] = set()
        for file in assignment.suites:
            suite = suites[file] = Suite(assignment, file, self._sandbox, self._seed)
            suite.restore(self._record.suites[file], str(assignment.folder / file))
            suite.tests = {key: test for key, test in suite.tests.items() if test.id not in taken}
            taken.update(test.id for test in suite.tests.values())
        for name in sorted(taken & self.declared.checks.keys()):
            raise GraderError(f"{assignment.folder}: a check and a test are both named {name}.")
        return suites

    def _prove(self) -> _SolutionRecord:
        """Runs every check on the solution, and learns from that what each one calls."""
        assignment, uses, read_in_public = self._assignment, self._uses, set()
        calls: dict[str, Calls] = {file: [] for file in self.keys}
        with self._sandbox.noting(uses), noting_opened(self._opened):
            for hidden in sorted(
                {False, *(check.hidden for check in self.declared.checks.values())}
            ):
                for file, key in self.keys.items():
                    calls[file] += self._prove_file(file, hidden)
                    key.record_stand_ins(calls[file], hidden)
                    if file:
                        key.close()
                if not hidden:
                    read_in_public |= uses.read
        beyond_calls = (name for name, one in self.evidence.items() if one.runs or one.used_objects)
        suites = {
            file: Suite(assignment, file, self._sandbox, self._seed).prove(assignment, uses)
            for file in assignment.suites
        }
        if assignment.kit_suite:
            read_in_public.update(suites[assignment.kit_suite]["read"])
        return _SolutionRecord(
            {file: key.learned() for file, key in self.keys.items()},
            frozenset(beyond_calls),
            suites,
            frozenset(uses.read | uses.written | uses.supplied | uses.absent),
            frozenset(read_in_public),
            states_of(self._opened),
        )

    def _prove_file(self, file: str, hidden: bool) -> Calls:
        checks = [c for c in self.declared.checks.values() if (c.file, c.hidden) == (file, hidden)]
        with self._new_session(self._assignment.solution, file) as session:
            session.is_solution = True
            return [call for check in checks for call in self._prove_check(check, session)]

    def _prove_check(self, check: Check, session: Session) -> Calls:
        """Runs a check on the solution, raises if it fails, and returns the calls that it made."""
        key, known = self.keys[check.file], None
        # Once a function is seen to give objects, it gives handles, so the check runs again.
        while known != len(key.gives_objects):
            known = len(key.gives_objects)
            tried = attempt(check, session, key, self._seed)
        if tried.failure:
            raise GraderError(self._author_fault(check, tried.failure, tried.error))
        if tried.evidence.tally and not tried.evidence.tally.verdicts:
            code = check.function.__code__
            where = f"{code.co_filename}, line {code.co_firstlineno}"
            raise GraderError(
                f"{where}: {check.id} has partial=True, but no cases of `agree` to count."
            )
        self.evidence[check.id] = tried.evidence
        self._cost[check.id] = session.budget.seconds - session.budget.cpu
        key.functions_called[check.id] = frozenset(tried.evidence.functions_called)
        if tried.evidence.tested:
            key.tested[check.id] = tried.evidence.tested
        return tried.evidence.calls

    def _author_fault(self, check: Check, failure: Failure, error: Exception | None) -> str:
        """Words why a check cannot grade anyone, with its line in the author's file."""
        what = f"raised {type(error).__name__}: {error}" if error else f"fails:\n{failure.message}"
        if isinstance(error, AuthorError):
            what = f"cannot be used: {error}"
            return (
                f"{self.declared.locate(error)}: nobody can be graded, as the check "
                f"{check.id} {what}"
            )
        return (
            f"{self.declared.locate(error or failure)}: nobody can be graded, because on the "
            f"solution itself the check {check.id} {what}"
        )

    def _new_session(self, whole: Program, file: str) -> Session:
        program = exercise_in(whole, file, self._assignment.files)
        return Session(self._sandbox, program, self.keys[file].functions)

    def _learn_mistakes(self, name: str) -> Iterator[tuple[str, Named]]:
        return self.mistakes.behaviours_in(name)

    def _versions_of(self, module: str) -> Versions:
        return versions_of(module, self._assignment, self.declared)

    def first_lost(self, program: Program, seed: int | None = None) -> CheckResult | None:
        """Returns any one check that a variation of the solution loses, as quickly as possible."""
        # What takes several times as long as the solution's slowest check is an endless loop.
        seconds = 0.3 + 4 * max(self._cost.values(), default=0)
        with ExitStack() as stack:
            sessions = {f: stack.enter_context(self._new_session(program, f)) for f in self.keys}
            changed = [
                f for f, own in sessions.items() if own.program != self._assignment.solution_of(f)
            ]
            for name in self._likeliest_first:
                check = replace(self.declared.checks[name], partial=False)
                if seed is None and check.file not in changed:
                    continue
                session, key = sessions[check.file], self.keys[check.file]
                session.budget.seconds = min(session.budget.seconds, seconds)
                if failure := attempt(check, session, key, seed or self._seed).failure:
                    # Neighbouring variations tend to be caught by the same check.
                    self._likeliest_first.sort(key=lambda other: other != check.id)
                    return failure.as_result(check.as_passed)
        lost = (suite.first_lost(program, seed) for suite in self.suites.values())
        return next(filter(None, lost), None)
