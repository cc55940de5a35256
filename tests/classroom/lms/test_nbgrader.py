"""Releases and marks, through the real nbgrader."""

import csv
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from kits import all_files
from labs import CAFE
from support import (
    ROOT,
    SUMS,
    SUMS_COURSE,
    TOLL_COURSE,
    command,
    edited,
    rows_in,
    spawned,
    write,
)

NAMES = ["yahtzee", "tuple_out"]  # without hidden checks and with; each notebook takes a kernel
# So that the kernel is this Python.
PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def nbgrader(*args, cwd):
    return spawned(*args, cwd=cwd, module="nbgrader", env=os.environ | PATH)


def exported(course):
    """Gives what `nbgrader export` writes, without the seconds that the command takes to start."""
    from nbgrader.api import Gradebook
    from nbgrader.plugins import CsvExportPlugin

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        CsvExportPlugin(to=str(course / "grades.csv")).export(book)
    with (course / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    return {(row["assignment"], row["student_id"]): float(row["score"]) for row in rows}


@pytest.mark.timeout(400)
def test_the_solution_gets_100_and_the_untouched_notebook_0(tmp_path):
    for name in NAMES:
        command("release", name, "--format", "nbgrader", "-o", ".", cwd=tmp_path)
    nbgrader("generate_assignment", "*", cwd=tmp_path)
    for name in NAMES:
        released = (tmp_path / f"release/{name}/{name}.ipynb").read_text()
        assert len(released) < 40_000  # without the sealed hidden checks
        assert "SOLUTION" not in released
        assert not any("hidden" in file for file in all_files(tmp_path / f"release/{name}"))
        for student, origin in (("solved", "source"), ("untouched", "release")):
            write(tmp_path, {f"submitted/{student}/{name}/": ""})
            shutil.copy(
                tmp_path / f"{origin}/{name}/{name}.ipynb", tmp_path / f"submitted/{student}/{name}"
            )
    nbgrader("autograde", "*", cwd=tmp_path)
    due = {"solved": 100, "untouched": 0}
    assert exported(tmp_path) == {(name, s): due[s] for name in NAMES for s in due}

    for name in NAMES:  # no cell has started the game
        cells = json.loads((tmp_path / f"autograded/solved/{name}/{name}.ipynb").read_text())[
            "cells"
        ]
        assert not any(
            c["outputs"] for c in cells if "checker" not in "".join(c["source"]) and "outputs" in c
        )

    nbgrader("generate_feedback", "tuple_out", "--student", "untouched", cwd=tmp_path)
    page = (tmp_path / "feedback/untouched/tuple_out/tuple_out.html").read_text()
    assert "game_over is right for any totals" in page
    assert "H4sI" not in page  # how the sealed text starts

    # The same notebooks without nbgrader's kernel.
    command(
        ".", "-a", "tuple_out", "--course", ROOT, "-o", tmp_path / "out", cwd=tmp_path / "submitted"
    )
    assert {id: row["score"] for id, row in rows_in(tmp_path / "out").items()} == due


def test_our_marks_show_in_the_export_and_manual_scores_survive(tmp_path):
    from nbgrader.api import Gradebook

    late = '[late]\ndue = 2026-10-01T12:00:00\nzone = "UTC"\npercent_per_day = 10\n'
    files = {
        "assignments/sums/assignment.toml": f'title = "Sums"\n{late}',
        "submitted/ann/sums/sums.py": SUMS,
        "submitted/ann/sums/timestamp.txt": "2026-10-02 13:00:00.000000 UTC",
        "submitted/bob/sums/sums.py": edited("2 * n", "n", SUMS),
        "submitted/cy/sums/sums.py": "import not_installed_here\ndef double(n): pass",
    }
    write(tmp_path, SUMS_COURSE | files)
    said = command("submitted", "--gradebook", "gradebook.db", "-j", 1, cwd=tmp_path).stdout
    assert "Left as they were: cy (review)." in said
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        book.find_grade("double", "sums", "sums", "bob").manual_score = 5
        book.db.commit()

    # A check is renamed, so nbgrader has no row for the new one.
    checks = tmp_path / "assignments/sums/checks.py"
    checks.write_text(edited("def halve", "def halves", checks.read_text()))
    command("submitted", "--gradebook", "gradebook.db", "-j", 1, cwd=tmp_path)
    command("adjust", "cy", "--score", "3", "--accept", cwd=tmp_path)
    assert exported(tmp_path) == {("sums", "ann"): 8, ("sums", "bob"): 9, ("sums", "cy"): 3}


def test_a_courses_own_settings_are_kept_with_a_warning(tmp_path):
    write(tmp_path, {"nbgrader_config.py": "c = get_config()"})
    said = command("release", "yahtzee", "--format", "nbgrader", "-o", ".", cwd=tmp_path).stderr
    assert "ClearHiddenTests" in said
    assert (tmp_path / "nbgrader_config.py").read_text() == "c = get_config()"


def test_a_script_without_functions_makes_a_notebook(tmp_path):
    write(tmp_path, TOLL_COURSE)
    command("release", "toll", "--format", "nbgrader", "-o", "nb", cwd=tmp_path)
    nbgrader("generate_assignment", "toll", cwd=tmp_path / "nb")
    for student, origin in (("solved", "source"), ("untouched", "release")):
        notebook = (tmp_path / f"nb/{origin}/toll/toll.ipynb").read_bytes()
        assert (b"sys.argv" in notebook) == (student == "solved")
        write(tmp_path, {f"nb/submitted/{student}/toll/toll.ipynb": notebook})
    nbgrader("autograde", "toll", cwd=tmp_path / "nb")
    assert exported(tmp_path / "nb") == {("toll", "solved"): 10, ("toll", "untouched"): 0}


def test_a_project_is_a_notebook_for_each_file_with_partial_credit(tmp_path):
    write(tmp_path / "own", CAFE)
    command("release", "cafe", "--format", "nbgrader", "-o", tmp_path, cwd=tmp_path / "own")
    nbgrader("generate_assignment", "cafe", cwd=tmp_path)
    for name in ("till.ipynb", "prices.ipynb"):
        text = (tmp_path / "source/cafe" / name).read_text()
        write(tmp_path, {f"submitted/ann/cafe/{name}": text.replace("// 5", "// 5 + (count == 1)")})
    nbgrader("autograde", "cafe", cwd=tmp_path)
    assert exported(tmp_path) == {("cafe", "ann"): 9}
    assert "ModuleNotFound" not in (tmp_path / "autograded/ann/cafe/till.ipynb").read_text()
    command("submitted", "--course", "own", "--gradebook", "gradebook.db", "-j", 1, cwd=tmp_path)
    assert exported(tmp_path) == {("cafe", "ann"): 11}
