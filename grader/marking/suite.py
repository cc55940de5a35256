"""Marks with an instructor's own pytest or unittest file, which pytest runs inside a guest."""

import ast
import math
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from pathlib import PurePosixPath

from ..course.assignment import Assignment, with_imports
from ..errors import GraderError
from ..judging.running.failure import Failure
from ..judging.running.skips import Skips
from ..results import CheckResult, Status
from ..sandbox.box import Sandbox
from ..sandbox.file_uses import FileUses
from ..sandbox.program import Program
from ..sandbox.wire import Message
from ..text import one_line
from .suite_run import SuiteRun, Verdict
from .suite_text import without_tests

_NOT_FOR_GUESTS = ("checks", "hidden", "mistakes")
# A student's file of one of these names would change how the tests run.
_RESERVED = {"conftest", "__init__", "pytest", "_pytest", "pytest_timeout", "gradescope_utils"}


class Suite:
    """Runs one test file. It knows its tests once `restore` has the record that `prove` made."""

    def __init__(self, assignment: Assignment, file: str, sandbox: Sandbox, seed: int) -> None:
        self._file = file
        self._main = assignment.solution.main
        self._sandbox = sandbox
        self._seed = seed
        modules = {n: text for n, text in assignment.modules.items() if n not in _NOT_FOR_GUESTS}
        self._files = {**assignment.data, **{f"{n}.py": t.encode() for n, t in modules.items()}}
        self._lab, self._theirs = assignment.files, assignment.program_names
        for name in self._theirs:  # a copy of the solution must not answer for students
            self._files.pop(name, None)
        self._modules = modules
        self.tests: dict[str, CheckResult] = {}
        self.record: Message = {}

    def prove(self, assignment: Assignment, uses: FileUses) -> Message:
        """Runs the tests on the solution, and returns a record of those that pass."""
        where, solution = assignment.folder / self._file, assignment.solution
        solution = replace(solution, given=tuple(solution.files))
        self.record = {"tests": {}, "sealed": []}
        self.record["outlines"] = {name: _outline(solution.files[name]) for name in self._theirs}
        run, seen = self._proof(self._with_suite_files(solution), None, f"{where}", uses)
        self.record["tests"] = tests = {
            name: run.collected[name] | {"skips": verdict.skips}
            for name, verdict in run.verdicts.items()
            if not verdict.failure  # A test that the solution skips is left out.
        }
        if not tests:
            raise GraderError(f"{where} has no test that passes on the solution.")
        self.record["hidden"] = [name for name, test in run.collected.items() if test["hidden"]]
        self.record["read"] = sorted(seen.read)
        public = [name for name, test in tests.items() if not test["hidden"]]
        if public and (
            self.record["hidden"] or len(assignment.suites) > 1 or "hidden" in assignment.modules
        ):
            where_public = f"{where}, without what only hidden tests and checks use"
            seen = self._proof(self._public_program(solution), public, where_public, uses)[1]
            self._keep_public(seen, assignment.given)
            self._proof(self._public_program(solution), public, where_public, uses)
        return self.record

    def _proof(
        self, program: Program, only: list[str] | None, where: str, uses: FileUses
    ) -> tuple[SuiteRun, FileUses]:
        """Raises unless the tests pass. Returns the run and its files, which `uses` also gains."""
        run = SuiteRun(self._sandbox, program, only)
        with self._sandbox.noting(FileUses()) as seen:
            run.start(self._request_to_run_tests(self._seed, False))
        uses.read |= seen.read
        uses.written |= seen.written
        uses.absent |= seen.absent
        verdicts = {"": run.fault, **run.verdicts} if run.fault else run.verdicts
        for name, verdict in verdicts.items():
            if verdict.failure and verdict.failure.mistake != "skipped":
                what = f"the test {name}" if name else "the file"
                raise GraderError(
                    f"{where}: nobody can be graded, because on the solution itself "
                    f"{what} fails:\n{verdict.failure.message}"
                )
        return run, seen

    def _keep_public(self, seen: FileUses, given: Iterable[str]) -> None:
        """Records the files that the public tests need, and those that no program needs to open."""
        opened = {*seen.read, *seen.tested, *given}
        code = b"\n".join(text for name, text in self._public_texts.items() if name in opened)
        # A test may only ask whether a file exists, which cannot be observed.
        quoted = set(re.findall(r"""[\w.-]+(?=["'])""", code.decode()))
        public = [
            n
            for n in [*self._files, *seen.read, *given]
            if n in opened or PurePosixPath(n).name in quoted or n.endswith("/__init__.py")
        ]
        only_tested = (seen.tested & self._files.keys()) - seen.read - set(given)
        self.record["public_files"] = sorted(set(public))
        self.record["sealed"] = sorted(
            n for n in only_tested if n == self._file or not n.endswith(".py")
        )

    def restore(self, record: Message, where: str = "") -> None:
        self.record = record
        self.tests = {name: declared(name, test, where) for name, test in record["tests"].items()}

    def _request_to_run_tests(self, seed: int, stop: bool) -> Message:
        request = {"file": self._file, "ours": [*self._files], "seed": seed, "stop": stop}
        return request | {"outlines": self.record["outlines"], "sealed": []}

    def _with_suite_files(self, program: Program) -> Program:
        """Returns the program with the suite's files, and without its own that would clash."""
        own = {
            name: data
            for name, data in program.files.items()
            if name != program.main and not _is_reserved(PurePosixPath(name))
        }
        own |= {name: program.files[name] for name in self._lab}
        files = {**own, **self._files, self._main: program.files[program.main]}
        return replace(program, main=self._main, files=files)

    @cached_property
    def _public_texts(self) -> dict[str, bytes]:
        modules = with_imports(self._modules, [PurePosixPath(self._file).stem, "conftest"])
        texts = {f"{name}.py": text.encode() for name, text in modules.items()}
        texts = {name: text for name, text in texts.items() if name not in self._theirs}
        hidden = self.record["hidden"]
        public = self.record["tests"].keys() - set(hidden)
        return without_tests(texts, hidden, public) if hidden else texts

    def _public_program(self, program: Program) -> Program:
        """Leaves out all that is hidden, since a student reads what the public tests say."""
        data = {name for name in program.given if not name.endswith(".py")}
        ours = {*self._files, *data}
        secret = ours - set(self.record.get("public_files", ours))
        whole = self._with_suite_files(program)
        files = {**whole.files, **self._public_texts}
        return replace(whole, files={n: text for n, text in files.items() if n not in secret})

    def mark(
        self, program: Program, missing: set[str], missing_in_hidden: set[str], slow: list[str]
    ) -> list[CheckResult]:
        """Runs the public tests, and then all.

        The sets gain the packages that were missing, and `slow` the tests that only need more time.
        """
        whole = self._with_suite_files(program)
        request = self._request_to_run_tests(self._seed, stop=False)
        public = [name for name, test in self.tests.items() if not test.hidden]
        sealed = {"sealed": self.record["sealed"]}
        verdicts = self._verdicts(self._public_program(program), request | sealed, public, missing)
        if len(public) < len(self.tests):
            verdicts = self._verdicts(whole, request, [*self.tests], missing_in_hidden) | verdicts
        slow += self._passed_with_more_time(whole, verdicts)
        return [self._result_from_verdict(name, verdicts[name]) for name in self.tests]

    def _passed_with_more_time(self, program: Program, verdicts: dict[str, Verdict]) -> list[str]:
        """Tries the tests that were lost for time again, up to the first that is endless."""
        lost = [n for n in self.tests if (failure := verdicts[n].failure) and failure.out_of_time]
        if not lost:
            return []
        run = SuiteRun(self._sandbox, program, lost, Skips(), relaxed=True)
        run.start(self._request_to_run_tests(self._seed, stop=False))
        return [self.tests[name].id for name, one in run.verdicts.items() if not one.failure]

    def first_lost(self, program: Program, seed: int | None) -> CheckResult | None:
        request = self._request_to_run_tests(seed or self._seed, stop=True)
        verdicts = self._run(self._with_suite_files(program), request, list(self.tests), None, [])
        results = (self._result_from_verdict(name, verdicts[name]) for name in self.tests)
        return next((test for test in results if test.status != Status.PASSED), None)

    def _verdicts(
        self, program: Program, request: Message, tests: list[str], missing: set[str]
    ) -> dict[str, Verdict]:
        """Runs the tests, and retries with lenient loading those that loading may have cost."""
        runs: list[SuiteRun] = []
        verdicts = self._run(program, request, tests, None, runs)

        def again(skips: Skips) -> dict[str, Verdict]:
            lost = [name for name in tests if verdicts[name].failure]
            return self._run(program, request, lost, skips, runs)

        if any(run.import_failed or run.fault for run in runs):
            verdicts |= again(Skips())
        if any(run.has_demo for run in runs):
            verdicts |= {
                n: one for n, one in again(Skips(without_demo=True)).items() if not one.failure
            }
        crashes = [
            *(one.crash for one in verdicts.values()),
            *(one for run in runs for one in run.crashes),
        ]
        missing.update(crash.name for crash in crashes if crash and crash.missing_package)
        return verdicts

    def _run(
        self,
        program: Program,
        request: Message,
        tests: list[str],
        skips: Skips | None,
        runs: list[SuiteRun],
    ) -> dict[str, Verdict]:
        """Runs the tests. After a hang or a crash of Python, a new guest takes the rest."""
        verdicts: dict[str, Verdict] = {}
        while left := [name for name in tests if name not in verdicts]:
            runs.append(run := SuiteRun(self._sandbox, program, left, skips))
            run.start(request)
            verdicts |= run.verdicts
            is_over = run.fault or not run.verdicts or run.import_failed or request["stop"]
            if is_over and not run.stopped_loading:
                absent = Verdict(Failure("This test was not run.", cause="not run"))
                verdicts = dict.fromkeys(left, run.fault or absent) | verdicts
        return verdicts

    def _result_from_verdict(self, name: str, verdict: Verdict) -> CheckResult:
        failure = verdict.failure
        if not failure and verdict.skips > self.record["tests"][name]["skips"]:
            failure = Failure("A part of this test was skipped.")
        return failure.as_result(self.tests[name]) if failure else self.tests[name]


def _is_reserved(path: PurePosixPath) -> bool:
    top = path.parts[0].removesuffix(".py")
    return path.name == "conftest.py" or top in _RESERVED or top in sys.stdlib_module_names


def _outline(solution: bytes) -> Message:
    """Returns the names that the solution defines, and whether importing it runs a program."""
    body = ast.parse(solution.decode()).body
    defined = [one for one in body if isinstance(one, ast.FunctionDef | ast.ClassDef)]
    loose = [one for one in body if one not in defined and "__name__" not in ast.unparse(one)]
    nodes = (node for top in loose for node in ast.walk(top))
    calls = any(isinstance(one, ast.Expr) and isinstance(one.value, ast.Call) for one in nodes)
    return {"names": [one.name for one in defined], "is_script": calls or not defined}


def declared(name: str, test: Message, where: str) -> CheckResult:
    """Returns a recorded test as a passed check, with its name, goal and points."""
    points = test.get("points")
    if type(points) not in (int, float) or not 0 <= (points or 0) < math.inf:
        raise GraderError(f"{where}: the test {name} cannot be worth {points!r} points.")
    goal, hidden = one_line(str(test.get("goal"))), bool(test.get("hidden"))
    name = name if hidden else one_line(str(test.get("name")))  # a full name shows a case's inputs
    return CheckResult(name, goal, Status.PASSED, Decimal(str(points)), hidden)
