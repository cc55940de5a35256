"""Tries out the student kit, to see that recorded answers judge as the solution does."""

import ast
import importlib.metadata
import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..course.assignment import Assignment
from ..course.catalog import Course
from ..course.packages import name_in
from ..errors import GraderError
from ..intake.choosing import CHECKER
from ..intake.parts import Part, exercise_in
from ..intake.submission import Submission
from ..kit.kit import Kit
from ..marking.checker import Checker
from ..marking.known_mistakes import program_with
from ..marking.worker import Worker, graded
from ..results import CheckResult, Status
from ..sandbox.program import Program
from ..sandbox.scopes import Import, imported_modules
from ..text import listed
from .release.bytecode import lend_bytecode
from .release.kit import Files, public_kit, support_files, template
from .release.writing import write_release


def marks_of(whole: Program, checker: Checker) -> tuple[CheckResult, ...]:
    """Marks a variation of the whole solution, as if a student had handed it in."""
    parts = tuple(
        Part(file, file, exercise_in(whole, file, checker.files)) for file in checker.files
    )
    result = graded(Submission("", program=whole, parts=parts), checker, find_places=False)
    if result.traceback and not result.checks:
        raise GraderError(f"The grader failed on a variation of the solution:\n{result.traceback}")
    return result.checks


def kit_faults(course: Course, worker: Worker) -> Iterator[str]:
    """Builds the kit, and yields each way in which it misjudges the solution or a mistake."""
    assignment, prepared = worker.job.assignment, worker.prepared
    kit = public_kit(worker)
    if undeclared := _undeclared_packages(
        assignment, kit, any(key.tested for key in prepared.keys.values())
    ):
        setting = f"requires = {json.dumps([*assignment.requires, *undeclared])}"
        yield f"The kit needs {listed(undeclared)}. Say so in assignment.toml: {setting}"
        return
    files: Files = support_files(course, kit)
    files |= {"check.py": template("check.py"), **assignment.solution.files}
    with tempfile.TemporaryDirectory() as folder:
        write_release(files, Path(folder))
        unpacked = runpy.run_path(str(Path(folder, CHECKER)))["FOLDER"]
        lend_bytecode(unpacked)
        # Students have no packages unless they are told to install some, so this run has none.
        bare = [] if assignment.requires or assignment.kit_suite else ["-I", "-S"]
        command = [sys.executable, *bare, "-X", "utf8", str(Path(folder, "check.py"))]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            yield f"In the kit, the solution lacks full marks:\n{done.stdout}{done.stderr}".strip()
            return
        checker = Kit.read(unpacked).checker(worker.sandbox)
        for mistake in prepared.declared.mistakes.values():
            checks = marks_of(program_with(mistake, assignment), checker)
            if stuck := [check for check in checks if check.status == Status.ERROR]:
                yield (
                    f"In the kit, {stuck[0].id} cannot judge the mistake {mistake.id}: it calls "
                    "the solution with arguments that depend on the student."
                )
            for check in checks:
                if check.status == Status.PASSED and not check.stand_ins and check.id in kit.checks:
                    known = prepared.key_of(check.id).known_mistakes(check.id).values()
                    if mistake.id in dict(known):
                        yield f"In the kit, {check.id} does not catch the mistake {mistake.id}."


def _undeclared_packages(assignment: Assignment, kit: Kit, has_own_tests: bool) -> list[str]:
    """Lists the packages that the solution or the checks import, but that `requires` lacks."""
    sources = [
        text.decode() for name, text in assignment.solution.files.items() if name.endswith(".py")
    ]
    # An import inside a function or a `try` may never be needed; running the kit will tell.
    tops = (
        top for text in [*sources, *kit.assignment.modules.values()] for top in ast.parse(text).body
    )
    imports = imported_modules([top for top in tops if isinstance(top, Import)])
    declared = {*map(name_in, assignment.requires), "grader"}
    declared |= {"pytest"} if assignment.kit_suite or has_own_tests else set()
    declared |= {"numpy"} if "pandas" in declared else set()
    own = {
        *assignment.modules,
        *(Path(name).parts[0].removesuffix(".py") for name in assignment.solution.files),
    }
    names = {name.partition(".")[0] for name in imports} - own - declared - sys.stdlib_module_names
    packages = importlib.metadata.packages_distributions() if names else {}
    needed = {packages.get(name, [name])[0] for name in names}
    return sorted(one for one in needed if one.lower() not in declared)
