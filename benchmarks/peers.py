"""Grades a class with peer_checks.py. Each function gives the checks that every student lost."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORKERS = 2
Lost = dict[str, set[str]]


def install_checks(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "peer_checks.py", folder)
    shutil.copy(HERE.parent / "solution/yahtzee.py", folder / "reference.py")


def with_unittest(students: list[Path], checks: Path) -> Lost:
    return _one_process_each(students, checks, ["unittest", "peer_checks"], "(?:FAIL|ERROR): test_")


def with_pytest(students: list[Path], checks: Path) -> Lost:
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", str(checks / "peer_checks.py")]
    return _one_process_each(students, checks, ["pytest", *options], r"FAILED \S*::test_")


def _one_process_each(students: list[Path], checks: Path, args: list[str], sign: str) -> Lost:
    # Our development tools bring plugins that an instructor's pytest would not have to load.
    environment = os.environ | {"PYTHONPATH": str(checks), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def lost_by(student: Path) -> set[str]:
        command = [sys.executable, "-m", *args]
        done = subprocess.run(command, cwd=student, env=environment, capture_output=True, text=True)
        said = done.stdout + done.stderr
        if not re.search(r"Ran 11 tests|\d+ passed", said):
            raise RuntimeError(said)
        return set(re.findall(rf"^{sign}(\w+)", said, re.MULTILINE))

    with ThreadPoolExecutor(WORKERS) as pool:
        return dict(zip([s.name for s in students], pool.map(lost_by, students), strict=True))


def prepare_nbgrader(students: list[Path], course: Path, checks: list[str]) -> None:
    install_checks(course / "source/yahtzee")
    _write_notebook(course / "source/yahtzee", "", checks)
    _nbgrader("generate_assignment", course)
    for student in students:
        code = (student / "yahtzee.py").read_text()
        _write_notebook(course / "submitted" / student.name / "yahtzee", code, checks)


def with_nbgrader(students: list[Path], course: Path) -> Lost:
    _nbgrader("autograde", course)
    lost = {}
    for student in students:
        notebook = course / "autograded" / student.name / "yahtzee/yahtzee.ipynb"
        lost[student.name] = {
            cell["metadata"]["nbgrader"]["grade_id"]
            for cell in json.loads(notebook.read_text())["cells"]
            if any(output["output_type"] == "error" for output in cell["outputs"])
        }
    return lost


def _nbgrader(command: str, course: Path) -> None:
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    words = [sys.executable, "-m", "nbgrader", command, "yahtzee"]
    subprocess.run(words, cwd=course, env=os.environ | path, capture_output=True, check=True)


def _write_notebook(folder: Path, code: str, checks: list[str]) -> None:
    def cell(source: str, name: str, **tags: object) -> dict[str, object]:
        tags = {"schema_version": 3, "grade_id": name, "grade": False, "solution": False} | tags
        blank = {"cell_type": "code", "id": name, "execution_count": None, "outputs": []}
        return blank | {"source": source, "metadata": {"nbgrader": {"locked": False} | tags}}

    test = "from peer_checks import TestYahtzee as T\nT.setUpClass()\nT('test_{}').debug()"
    cells = [cell(f"%%writefile yahtzee.py\n{code}", "answer", solution=True)]
    cells += [cell(test.format(name), name, grade=True, locked=True, points=1) for name in checks]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "yahtzee.ipynb").write_text(json.dumps(notebook))
