"""The benchmarks still run. They stop by themselves at a wrong verdict."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "benchmarks/run.py"


@pytest.mark.skipif(sys.platform != "linux", reason="they use strict isolation")
@pytest.mark.parametrize("part", ["classes", "compare", "review", "scripts"])
def test_a_small_class_gets_its_due_verdicts(part):
    options = ["--students", "4", "--rounds", "1", "--sample", "0"]
    done = subprocess.run([sys.executable, RUN, part, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("4 students")


def test_the_disguised_copies_are_found(tmp_path):
    shutil.copytree(RUN.with_name("honest") / "rps", tmp_path / "rps")
    words = [sys.executable, RUN.with_name("similar.py"), "quality", "--seeds=1", "--classes"]
    done = subprocess.run([*words, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "'among the first 12': 9" in done.stdout
