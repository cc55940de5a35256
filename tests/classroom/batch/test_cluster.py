"""A real Dask scheduler and two workers, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from labs import LAB, NO_CENTURIES, POSTAGE, inside
from support import (
    ROOT,
    SUMS,
    SUMS_COURSE,
    TOLL,
    TOLL_COURSE,
    command,
    edited,
    eventually,
    rows_in,
    spawned,
    write,
)

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SLOW = edited("2 * n", "__import__('threading').Event().wait(0.05) + 2 * n", SUMS)


@pytest.fixture
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")
    file = home / "scheduler.json"

    def start(role, *args):
        words = [sys.executable, "-m", "dask", role, *LOOPBACK, "--scheduler-file", file, *args]
        with (home / "log").open("a") as log:
            process = stack.enter_context(subprocess.Popen(words, cwd=home, stderr=log))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--no-nanny", "--nthreads", threads) for threads in "12"]
        eventually(lambda: (home / "log").read_text().count("Registered to") == 2)
        address = json.loads(file.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def started(folder, *args):
    words = [sys.executable, "-m", "grader", *map(str, args)]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return subprocess.Popen(words, cwd=folder, text=True, **pipes)


def test_the_results_are_the_local_ones_though_a_worker_is_killed(cluster, tmp_path):
    for case in sorted((ROOT / "tests/cases/submissions").iterdir())[::3]:
        shutil.copytree(case, tmp_path / "class" / case.name)
    solution = str(ROOT / "solution/yahtzee.py")
    write(tmp_path, {"class/copier.py": f"exec(open({solution!r}).read())"})
    with started(tmp_path, "class", "-o", "far", "--scheduler", cluster.address) as run:
        eventually(lambda: len(list(tmp_path.glob("far/feedback/*.txt"))) >= 2)
        cluster.workers[1].kill()
        assert (run.communicate()[1], run.returncode) == ("", 0)
    command("class", "-o", "near", cwd=tmp_path)
    far, near = ((tmp_path / out / "results.json").read_text() for out in ("far", "near"))
    assert far == near
    assert rows_in(tmp_path / "far")["copier"]["score"] == 0


def test_a_cluster_that_goes_away_is_an_error_and_nothing_is_lost(cluster, tmp_path):
    reads_data = """
from pathlib import Path
from grader import check

@check(points=1)
def data(student):
    assert student.halve(8) == int(Path(__file__).with_name("four.txt").read_text())
"""
    own = {"assignments/sums/hidden.py": reads_data, "assignments/sums/four.txt": "4"}
    write(tmp_path, SUMS_COURSE | own | {f"class/s{n}.py": SLOW for n in range(30)})
    with started(tmp_path, "class", "--scheduler", cluster.address) as run:
        eventually(lambda: list(tmp_path.glob("grades/sums/feedback/*.txt")))
        (tmp_path / "assignments/sums/four.txt").unlink()  # workers need none of our files
        before = len(list(tmp_path.glob("grades/sums/feedback/*.txt")))
        eventually(lambda: len(list(tmp_path.glob("grades/sums/feedback/*.txt"))) > before + 6)
        for worker in cluster.workers:
            worker.kill()
        said = run.communicate()[1]
    assert (run.returncode, said.count("\n"), "has no workers" in said) == (2, 1, True), said

    write(tmp_path, own)
    with started(tmp_path, "class", "--scheduler", cluster.address) as run:
        cluster.scheduler.kill()
        said = run.communicate()[1]
    assert (run.returncode, said.count("\n")) == (2, 1)

    command("class", cwd=tmp_path)
    results = json.loads((tmp_path / "grades/sums/results.json").read_text())
    assert results["reused"] > 6
    assert [row["score"] for row in results["students"]] == [11] * 30


def test_an_unreachable_scheduler_is_one_sentence(tmp_path):
    write(tmp_path, SUMS_COURSE | {"class/ann.py": SUMS})
    with socket.socket() as ours:  # bound, so that it is nobody else's, and not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        said = spawned("class", "--scheduler", address, cwd=tmp_path, status=2).stderr
    assert (said.startswith(f"No Dask scheduler answers at {address}"), said.count("\n")) == (
        True,
        1,
    )


def test_whole_programs_and_labs_are_graded_there_too(cluster, tmp_path):
    write(tmp_path, TOLL_COURSE | {"class/a.py": TOLL, "class/b.py": TOLL.replace(">= 50", "> 50")})
    spawned("class", "-o", "out", "--scheduler", cluster.address, cwd=tmp_path)
    assert [row["score"] for row in rows_in(tmp_path / "out").values()] == [10, 4]
    write(tmp_path, LAB | inside("labs/ann", {"Leap (1).py": NO_CENTURIES, "q2.py": POSTAGE}))
    spawned("labs", "-o", "lab_out", "--scheduler", cluster.address, cwd=tmp_path)
    assert rows_in(tmp_path / "lab_out")["ann"]["score"] == 3.75
