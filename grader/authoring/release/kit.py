"""Builds the student kit: the starter, the handout, and the public checks with recorded answers."""

import importlib.metadata
import os
import re
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from pathlib import Path, PurePosixPath

from ...course.assignment import Assignment, with_imports
from ...course.catalog import Course
from ...course.settings import read_text
from ...errors import InputError
from ...intake.choosing import CHECKER
from ...judging.answers.recording import record
from ...kit.kit import Kit, points_for
from ...marking.preparation import PreparedAssignment
from ...marking.worker import Worker
from ...report.by_hand import still_to_come
from ...report.wording import in_points
from ...sandbox.program import Program
from ...sandbox.wire import Message, encode_files
from ...zips import zipped
from ..starters import written_files

Files = dict[str, bytes]

PACKAGE = Path(__file__).resolve().parents[2]
_ENGINE = """
    *.py judging/**/*.py kit/*.py marking/**/*.py sandbox/*.py sandbox/inside/**/*.py
    course/__init__.py course/assignment.py course/packages.py
    intake/__init__.py intake/choosing.py intake/decoding.py intake/entry.py intake/neighbours.py
    intake/cells.py intake/notebook.py intake/submission.py intake/tree.py
    intake/beside.py intake/lab.py intake/lab_names.py intake/parts.py
    report/__init__.py report/by_hand.py report/feedback.py report/messages.py
    report/notes.py report/problems.py report/questions.py report/sections.py report/wording.py
"""


def kit_files(course: Course, kit: Kit, assignment: Assignment) -> Files:
    starters = {
        PurePosixPath(name).with_suffix(path.suffix).as_posix(): course.starter_text(path).encode()
        for name, path in written_files(course, assignment).items()
    }
    tools = {name: template(name) for name in ("check.py", "conftest.py")}
    return {**support_files(course, kit), **tools, **starters}


def support_files(course: Course, kit: Kit) -> Files:
    """Returns the files that go beside the student's program or notebook."""
    files = {CHECKER: zipped(checker_files(kit), compress=True)}
    if (handout := course.folder(kit.assignment.name) / "README.md").exists():
        files["README.md"] = read_text(handout).encode()
    files |= {**kit.assignment.samples, **kit.assignment.given}
    return files


def checker_files(kit: Kit) -> Files:
    """Returns what the kit's one archive holds: the checks, their answers and the engine."""
    engine = package_files(PACKAGE, _ENGINE)
    engine |= library_files("charset_normalizer", "[!_]*.py __init__.py")  # the kit's only library
    return {"__main__.py": template("__main__.py"), **kit.files(), **engine}


def package_files(package: Path, patterns: str) -> Files:
    """Returns the files of a package that match any of the patterns, by their paths for import."""
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for pattern in patterns.split()
        for path in sorted(package.glob(pattern))
    }


def library_files(name: str, patterns: str) -> Files:
    """Returns the files of an installed library that match the patterns, and its licence."""
    files = package_files(Path(str(importlib.import_module(name).__file__)).parent, patterns)
    licences = (path for path in importlib.metadata.files(name) or [] if "LICENSE" in path.name)
    return files | {f"{name}/{path.name}": path.read_binary() for path in licences}


def template(name: str) -> bytes:
    return (Path(__file__).with_name("templates") / f"{name}.txt").read_bytes()


def public_kit(worker: Worker, with_suite: bool = True) -> Kit:
    """Returns the students' kit. It is recorded without hidden.py, so it has no hidden input."""
    assignment = worker.job.assignment
    suite = assignment.kit_suite if with_suite else None
    if "checks" not in assignment.modules and not suite:
        raise InputError(
            f"{assignment.name} has no checks.py. A suite is not handed out, unless kit_suite "
            "names it for the kit."
        )
    roots = ["checks", *([Path(suite).stem, "conftest"] if suite else [])]
    modules = with_imports(assignment.modules, roots)
    private = {"hidden", "mistakes"}
    if suite and assignment.suite not in (None, suite):
        private.add(Path(str(assignment.suite)).stem)
    if secret := sorted(modules.keys() & private):
        raise InputError(f"The public checks import {secret[0]}.py, which is never handed out.")
    return _recorded(replace(assignment.public(), kit_suite=suite), modules, worker)


def whole_kit(worker: Worker) -> Kit:
    """Returns a kit that has the hidden checks too, for a notebook's hidden test cells."""
    assignment = worker.job.assignment
    modules = with_imports(assignment.modules, ["checks", "hidden"])
    return _recorded(replace(assignment, suite=None, kit_suite=None), modules, worker)


def _withheld(whole: PreparedAssignment, public: PreparedAssignment) -> list[str]:
    """Says in words how many points the hidden checks and tests are worth."""
    left = {
        name: own for name, own in whole.checker.points.items() if name not in public.checker.points
    }
    bonus = [left.pop(name) for name in whole.checker.bonus if name in left]
    hidden = [points for name, points in left.items() if name in whole.declared.checks]
    tests = [points for name, points in left.items() if name not in whole.declared.checks]
    parts = {"hidden check": hidden, "hidden test": tests, "hidden bonus check": bonus}
    own_tests = [public.checker.points[name] for key in public.keys.values() for name in key.tested]
    worth = in_points(sum(own_tests, Decimal(0)))
    why = [f"your own tests ({worth}), which need the solution's code"] if own_tests else []
    return [*(points_for(noun, points) for noun, points in parts.items() if points), *why]


def _recorded(assignment: Assignment, modules: dict[str, str], worker: Worker) -> Kit:
    """Runs the checks on the solution, and returns a kit with its answers but not its code."""
    prepared = PreparedAssignment(assignment, worker.sandbox, worker.job.seed)
    opened = {os.path.realpath(look.path) for look in prepared.opened if look.is_read}
    # A check may read a constant only when it fails, which it never does on the solution.
    mentioned = set(re.findall(r"solution\.(\w+)", "\n".join(modules.values())))
    recording: Message = {"keys": {}}
    for file, key in prepared.keys.items():
        key.known = worker.prepared.keys[file].known  # Running the mistakes again would be slow.
        with closing(key):
            constants = key.constants_read | (key.constants.keys() & mentioned)
            recording["keys"][file] = record(key, constants)
    given = prepared.given
    recording["given"] = encode_files(given.public)
    recording["used"] = [name for name in given.used if not name.endswith((".py", ".pyc"))]
    recording["given_if_hidden"] = encode_files(given.hidden if "hidden" in modules else {})
    recording["withheld"] = _withheld(worker.prepared, prepared)
    recording["by_hand"] = still_to_come(assignment.by_hand)
    quoted = set()  # A test may only ask whether a file exists, which cannot be observed.
    for file, suite in prepared.suites.items():
        recording["suite"] = suite.record
        tests = with_imports(modules, [Path(file).stem, "conftest"])
        quoted.update(re.findall(r"""[\w.-]+(?=["'])""", "\n".join(tests.values())))
    data = {
        name: content
        for name, content in assignment.data.items()
        if os.path.realpath(assignment.folder / name) in opened or Path(name).name in quoted
    }
    nameless = Program(assignment.solution.main, {})
    assignment = replace(assignment, solution=nameless, modules=modules, data=data)
    return Kit(replace(assignment, given=given.public), recording)
