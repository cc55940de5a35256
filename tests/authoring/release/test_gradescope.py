"""The real run_autograder, in a temporary copy of Gradescope's layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from labs import CAFE, PRICES, TILL
from support import NAMES, ROOT, SUMS, SUMS_COURSE, TOLL, TOLL_COURSE, command, edited, write

from grader.authoring.release.bytecode import lend_bytecode

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")


@pytest.fixture
def root():
    """Open to all users, as /autograder is."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def install(root, name, course=ROOT):
    command("release", name, "--format", "gradescope", "-o", root, cwd=course)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    (root / "autograder.zip").unlink()
    lend_bytecode(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    # In place of setup.sh, which needs apt.
    write(root, {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
    (root / "venv/bin/python").chmod(0o755)


def submit(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", {"./": "", **files})
    subprocess.run(["bash", root / "run_autograder"], cwd=root, check=True, capture_output=True)
    results = json.loads((root / "results/results.json").read_text())
    assert results["output_format"] == "text"
    assert results["score"] == sum(test["score"] for test in results.get("tests", []))
    return results


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_gets_100_and_the_starter_0(root, name):
    install(root, name)
    assert submit(root, {f"{name}.py": (ROOT / f"solution/{name}.py").read_text()})["score"] == 100
    results = submit(root, {f"{name}.py": (ROOT / f"starter/{name}.py").read_text()})
    assert results["score"] == 0
    hidden = [test for test in results["tests"] if test["visibility"] == "after_published"]
    assert len(hidden) == (ROOT / f"assignments/{name}/hidden.py").exists()
    shown = 100 - sum(test["max_score"] for test in hidden)
    total = f"The checks shown here give 0 of {shown}. Hidden ones are added later."
    assert results["output"] == (total if hidden else "")
    assert all("inputs are not shown" in test["output"] for test in hidden)


@pytest.fixture
def sums(root, tmp_path):
    write(tmp_path, SUMS_COURSE)
    install(root, "sums", tmp_path)
    return root


def test_there_is_a_result_whatever_happens(sums):
    assert "hand in your program as sums.py" in submit(sums, {"sums.docx": b"PK\3\4"})["output"]
    assert "hand in your program as sums.py" in submit(sums, {})["output"]
    assert submit(sums, {"src/a.py": "from b import *", "src/b.py": SUMS})["score"] == 10
    write(sums, {"source/solution/sums.py": "broken("})
    assert "not your mark" in submit(sums, {"sums.py": SUMS})["output"]


@pytest.mark.skipif(getattr(os, "geteuid", int)() != 0, reason="only root can change user")
def test_without_landlock_the_source_and_results_stay_shut(sums):
    write(sums, {"source/grader/sandbox/inside/landlock.py": "raise RuntimeError('none')"})
    paths = [str(sums / "source/solution/sums.py"), str(sums / "results/results.json")]
    # The C library's own open, which the audit hook does not see.
    spy = f"""
import ctypes, os
opened = [ctypes.CDLL(None).open(path.encode(), 0) for path in {[*paths, "/etc/hostname"]}]
assert os.getuid() == 65534 and opened[0] == opened[1] == -1 < opened[2]
"""
    guarded = edited("    return 2 * n", f"    exec({spy!r}, {{}})\n    return 2 * n", SUMS)
    assert submit(sums, {"sums.py": guarded})["score"] == 10


def test_a_greedy_program_costs_a_check_before_the_container_is_full(sums):
    greedy = edited("    return 2 * n", "    held = b'x' * 600_000_000\n    return 2 * n", SUMS)
    results = submit(sums, {"sums.py": greedy})
    assert results["score"] == 4
    assert "512 MB of memory" in results["tests"][0]["output"]


def test_a_higher_memory_limit_asks_for_a_larger_container(tmp_path):
    settings = 'title = "Sums"\n[limits]\nmemory_mb = 2000'
    write(tmp_path, SUMS_COURSE | {"assignments/sums/assignment.toml": settings})
    done = command("release", "sums", "--format", "gradescope", "-o", "out", cwd=tmp_path)
    assert "a container of 2256 MB" in done.stderr


def test_a_whole_program_is_graded(root, tmp_path):
    write(tmp_path, TOLL_COURSE)
    install(root, "toll", tmp_path)
    assert submit(root, {"toll.py": TOLL})["score"] == 10
    assert submit(root, {"toll.py": edited(">= 50", "> 50", TOLL)})["score"] == 4


def test_what_is_marked_by_hand_is_still_to_come(root, tmp_path):
    settings = 'title = "Sums"\n[by_hand.style]\npoints = 5'
    write(tmp_path, SUMS_COURSE | {"assignments/sums/assignment.toml": settings})
    install(root, "sums", tmp_path)
    results = submit(root, {"sums.py": SUMS})
    assert results["output"] == "Still to come, marked by hand: 5 points for style."
    assert results["score"] == 10


def test_a_project_names_each_file_and_a_bonus_has_no_maximum(root, tmp_path):
    write(tmp_path, CAFE)
    install(root, "cafe", tmp_path)
    results = submit(
        root, {"Till (1).py": TILL, "prices.py": "from own import *", "own.py": PRICES}
    )
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("prices.py: price_of", 4, 4),
        ("till.py: bill", 6, 6),
        ("prices.py: crowds", 2, 0),
    ]
