"""The student kit: the starter, the handout, and the public checks with recorded answers."""

import ast
import contextlib
import importlib.metadata
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import charset_normalizer

from ..answers.recording import record
from ..course.assignment import Assignment
from ..course.catalog import Course
from ..course.settings import read_text
from ..course.starter import has_markers, make_starter
from ..errors import InputError
from ..kit.kit import FOLDER, Kit
from ..marking.preparation import PreparedAssignment
from ..marking.worker import Worker
from ..sandbox.program import Program
from ..sandbox.wire import encode_files

Files = dict[str, bytes]

PACKAGE = Path(__file__).resolve().parents[1]
_ENGINE = """
    *.py answers/*.py comparing/*.py kit/*.py marking/*.py reading/*.py running/*.py
    sandbox/**/*.py vocabulary/*.py course/__init__.py course/assignment.py
    intake/__init__.py intake/choosing.py intake/decoding.py intake/entry.py intake/neighbours.py
    intake/cells.py intake/notebook.py intake/submission.py intake/tree.py
    report/__init__.py report/feedback.py report/problems.py report/wording.py
"""


def kit_files(course: Course, kit: Kit) -> Files:
    assignment = kit.assignment
    return {
        assignment.solution.main: starter(course, assignment.name).encode(),
        "check.py": template("check.py"),
        "conftest.py": template("conftest.py"),
        **support_files(course, kit),
    }


def support_files(course: Course, kit: Kit) -> Files:
    """What goes beside the student's file or notebook."""
    engine = {
        f"grader/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for pattern in _ENGINE.split()
        for path in sorted(PACKAGE.glob(pattern))
    }
    checker = {"__init__.py": template("checker.py"), **kit.files(), **engine, **_decoder_files()}
    files = {f"{FOLDER}/{name}": data for name, data in checker.items()}
    if (handout := course.folder(kit.assignment.name) / "README.md").exists():
        files["README.md"] = read_text(handout).encode()
    files |= kit.assignment.given
    return files


def _decoder_files() -> Files:
    """The one library that a kit needs, without its compiled parts, and with its licence."""
    folder = Path(charset_normalizer.__file__).parent
    files = {f"{folder.name}/{path.name}": path.read_bytes() for path in folder.glob("[!_]*.py")}
    files[f"{folder.name}/__init__.py"] = (folder / "__init__.py").read_bytes()
    for path in importlib.metadata.files("charset-normalizer") or []:
        if path.name == "LICENSE":
            files[f"{folder.name}/LICENSE"] = path.read_binary()
    return files


def template(name: str) -> bytes:
    return (PACKAGE / "release" / "templates" / f"{name}.txt").read_bytes()


def starter(course: Course, name: str) -> str:
    solution = course.solution(name)
    source, written = read_text(solution), course.root / "starter" / solution.name
    if not has_markers(source) and written.exists():
        return read_text(written)
    return make_starter(source, f"solution/{solution.name}")


def public_kit(worker: Worker) -> Kit:
    """Proved afresh without hidden.py, so that no call of a hidden check is among the answers."""
    assignment = worker.job.assignment
    if "checks" not in assignment.modules:
        raise InputError(
            f"{assignment.name} has no checks.py. A suite needs pytest and is not handed out."
        )
    modules = _imported(assignment, ["checks"])
    if secret := sorted(modules.keys() & {"hidden", "mistakes"}):
        raise InputError(f"The public checks import {secret[0]}.py, which is never handed out.")
    return _recorded(assignment.public(), modules, worker)


def whole_kit(worker: Worker) -> Kit:
    assignment = worker.job.assignment
    modules = _imported(assignment, ["checks", "hidden"])
    return _recorded(replace(assignment, suite=None), modules, worker)


def _recorded(assignment: Assignment, modules: dict[str, str], worker: Worker) -> Kit:
    with _noting_opened_files() as opened:
        prepared = PreparedAssignment(assignment, worker.sandbox, worker.job.seed)
    prepared.key.known = worker.prepared.key.known  # slow to learn, and the same
    code = "\n".join(modules.values())
    try:
        # A constant may be read only to word a failure.
        mentioned = prepared.key.constants.keys() & set(re.findall(r"solution\.(\w+)", code))
        recording = record(prepared.key, prepared.key.constants_read | mentioned)
    finally:
        prepared.key.close()
    recording["given"] = encode_files(assignment.given)
    data = {
        name: content
        for name, content in assignment.data.items()
        if os.path.realpath(assignment.folder / name) in opened
    }
    nameless = Program(assignment.solution.main, {})
    return Kit(replace(assignment, solution=nameless, modules=modules, data=data), recording)


@contextlib.contextmanager
def _noting_opened_files() -> Iterator[set[str]]:
    """The only sure way to tell a public check's data from a hidden one's."""
    opened: set[str] = set()
    noting = True

    def note(event: str, args: tuple[Any, ...]) -> None:
        if noting and event == "open" and isinstance(args[0], (str, os.PathLike)):
            opened.add(os.path.realpath(args[0]))

    sys.addaudithook(note)
    try:
        yield opened
    finally:
        noting = False  # a hook cannot be removed


def _imported(assignment: Assignment, names: list[str]) -> dict[str, str]:
    """Those modules of the assignment, and the ones that they import."""
    found: dict[str, str] = {}
    while names:
        if (name := names.pop(0)) in assignment.modules and name not in found:
            found[name] = assignment.modules[name]
            for node in ast.walk(ast.parse(found[name])):
                if isinstance(node, ast.Import):
                    names += [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom):
                    names.append(node.module or "")
    return found
