"""An instructor's own pytest or unittest file, run by pytest inside a guest."""

import math
import sys
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import PurePosixPath

from ..course.assignment import Assignment
from ..errors import GraderError
from ..results import CheckResult, Status
from ..running import crashes
from ..running.failure import Failure
from ..running.values import fingerprint
from ..sandbox.box import Sandbox
from ..sandbox.guest import StoppedError
from ..sandbox.program import Budget, Program
from ..sandbox.replies import Crash, crash_in, field
from ..sandbox.wire import Message, WireError
from ..text import one_line

_NOT_FOR_GUESTS = ("checks", "hidden", "mistakes")
# A student's file of one of these names would change how the tests run.
_RESERVED = {"conftest", "__init__", "pytest", "_pytest", "pytest_timeout", "gradescope_utils"}


@dataclass(frozen=True)
class Verdict:
    """How one test ended."""

    failure: Failure | None
    skips: int = 0  # of subtests
    crash: Crash | None = None


class Suite:
    """Making one runs the file on the solution, which gives the list of tests."""

    def __init__(self, assignment: Assignment, sandbox: Sandbox, seed: int) -> None:
        self._file = str(assignment.suite)
        self._main = assignment.solution.main
        self._sandbox = sandbox
        self._seed = seed
        modules = {n: text for n, text in assignment.modules.items() if n not in _NOT_FOR_GUESTS}
        self._files = {**assignment.data, **{f"{n}.py": t.encode() for n, t in modules.items()}}
        self._files.pop(self._main, None)  # a copy of the solution must not answer for students
        self.tests: dict[str, CheckResult] = {}
        self._skips: dict[str, int] = {}
        self._prove(assignment)

    def _prove(self, assignment: Assignment) -> None:
        where = assignment.folder / self._file
        run = _SuiteRun(self._sandbox, self._program(assignment.solution), None)
        run.start(self._request(self._seed, False))
        verdicts = {"": run.fault, **run.verdicts} if run.fault else run.verdicts
        for name, verdict in verdicts.items():
            if verdict.failure and verdict.failure.mistake != "skipped":
                what = f"the test {name}" if name else "the file"
                raise GraderError(
                    f"{where}: nobody can be graded, because on the solution itself "
                    f"{what} fails:\n{verdict.failure.message}"
                )
            if not verdict.failure:  # what the solution skips, nobody can earn
                self.tests[name] = _declared(name, run.collected[name], str(where))
                self._skips[name] = verdict.skips
        if not self.tests:
            raise GraderError(f"{where} has no test that passes on the solution.")

    def _request(self, seed: int, until_lost: bool) -> Message:
        return {"file": self._file, "ours": list(self._files), "seed": seed, "stop": until_lost}

    def _program(self, program: Program) -> Program:
        own = {
            name: data
            for name, data in program.files.items()
            if name != program.main and not _is_reserved(PurePosixPath(name))
        }
        files = {**own, **self._files, self._main: program.files[program.main]}
        return replace(program, main=self._main, files=files)

    def mark(
        self,
        program: Program,
        seed: int | None = None,
        missing_packages: set[str] | None = None,
        until_lost: bool = False,
    ) -> list[CheckResult]:
        """After a hang or a crash of Python, a new guest takes the tests that are left."""
        program = self._program(program)
        verdicts: dict[str, Verdict] = {}
        while left := [name for name in self.tests if name not in verdicts]:
            run = _SuiteRun(self._sandbox, program, left)
            run.start(self._request(seed or self._seed, until_lost))
            verdicts |= run.verdicts
            if run.fault or not run.verdicts or until_lost:
                absent = Verdict(Failure("This test was not run.", cause="not run"))
                verdicts = dict.fromkeys(left, run.fault or absent) | verdicts
        for crash in (verdict.crash for verdict in verdicts.values()):
            if missing_packages is not None and crash and crash.missing_package:
                missing_packages.add(crash.name)
        return [self._result(name, verdicts[name]) for name in self.tests]

    def _result(self, name: str, verdict: Verdict) -> CheckResult:
        failure = verdict.failure
        if not failure and verdict.skips > self._skips[name]:
            failure = Failure("A part of this test was skipped.")
        return failure.as_result(self.tests[name]) if failure else self.tests[name]


def _is_reserved(path: PurePosixPath) -> bool:
    top = path.parts[0].removesuffix(".py")
    return path.name == "conftest.py" or top in _RESERVED or top in sys.stdlib_module_names


def _declared(name: str, test: Message, where: str) -> CheckResult:
    points = test.get("points")
    if type(points) not in (int, float) or not 0 <= (points or 0) < math.inf:
        raise GraderError(f"{where}: the test {name} cannot be worth {points!r} points.")
    goal, hidden = one_line(str(test.get("goal"))), bool(test.get("hidden"))
    name = name if hidden else one_line(str(test.get("name")))  # which shows a case's inputs
    return CheckResult(name, goal, Status.PASSED, Decimal(str(points)), hidden)


class _SuiteRun:
    """One guest's share of the tests. Each test, and collecting them, has a time limit."""

    def __init__(self, sandbox: Sandbox, program: Program, only: list[str] | None) -> None:
        self.collected: Message = {}
        self.verdicts: dict[str, Verdict] = {}
        self.fault: Verdict | None = None  # before any test ran
        self._sandbox = sandbox
        self._program = program
        self._only = only
        self._budget = Budget(sandbox.limits.seconds)
        self._running = ""

    def start(self, request: Message) -> None:
        request = request | {"do": "suite", "only": self._only}
        request |= {"backstop": self._budget.wall}
        guest = self._sandbox.start(self._program)
        try:
            guest.ask(request, self._budget, dict, self._observe)
        except StoppedError as stop:
            verdict = Verdict(crashes.stopped(stop, self._program, self._sandbox.limits))
            if self._running:
                self.verdicts[self._running] = verdict
            elif not self.verdicts:
                self.fault = verdict
        finally:
            guest.close()

    def _observe(self, message: Message) -> None:
        if "collected" in message:
            self.collected = field(message, "collected", dict)
        if "uncollected" in message:
            self.fault = self._verdict(message["uncollected"], "Importing your file")
        if "starting" in message:
            name = field(message, "starting", str)
            expected = self.collected if self._only is None else self._only
            if self._running or name in self.verdicts or name not in expected:
                raise WireError("a test out of turn")
            self._running = name
            self._budget.renew()
        if "ended" in message and self._running:
            self.verdicts[self._running] = self._verdict(message["ended"], "Your code")
            self._running = ""

    def _verdict(self, report: Message, during: str) -> Verdict:
        outcome, text = field(report, "outcome", str), field(report, "text", str, "")[:2000]
        if case := field(report, "case", str, "")[:200]:
            text = f"For {case}:\n{text}"
        if outcome == "passed":
            return Verdict(None, field(report, "skips", int, 0))
        if crash := crash_in(report):
            return Verdict(crashes.crashed(crash, self._program, during), crash=crash)
        if outcome == "skipped":
            return Verdict(Failure("This test was skipped, which is no pass.", mistake="skipped"))
        status = Status.TIMED_OUT if outcome == "timed_out" else Status.FAILED
        return Verdict(Failure(text, status, behaviour=fingerprint(text)))
