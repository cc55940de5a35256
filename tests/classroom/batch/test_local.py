"""A pool of processes on this machine, whether they are forked or started anew."""

import os
import signal
import sys
import threading
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest
from support import SUMS, SUMS_COURSE, edited, rows_in, submission, write

from grader.classroom.batch import tasks
from grader.classroom.batch.local import Pool
from grader.classroom.batch.process import can_fork
from grader.classroom.batch.tasks import Finished, Marked
from grader.course.catalog import Course
from grader.marking.worker import Job, Worker
from grader.report import files


@contextmanager
def another_thread():
    done = threading.Event()
    (thread := threading.Thread(target=done.wait)).start()
    yield
    done.set()
    thread.join()


SOURCES = [SUMS, edited("2 * n", "3 * n", SUMS), edited("n / 2", "n // 0", SUMS)]
WORKS = [replace(submission(text, {}), id=str(n)) for n, text in enumerate(SOURCES)]


@pytest.fixture
def worker(tmp_path, isolation):
    write(tmp_path, SUMS_COURSE)
    with Worker(Job(Course(tmp_path).load("sums"), isolation)) as worker:
        yield worker


@pytest.mark.parametrize("company", [nullcontext, another_thread])
def test_a_pool_gives_the_workers_own_results_and_leaves_it_usable(worker, company):
    before = {work.id: worker.grade(work) for work in WORKS}
    with company(), Pool(2) as pool:
        reports = list(pool.grade_all(worker, WORKS))
    marked = {one.student: one.result for one in reports if isinstance(one, Marked)}
    placed = {one.student: one.with_places for one in reports if isinstance(one, Finished)}
    assert {name: placed[name] or marked[name] for name in marked} == before
    assert before == {work.id: worker.grade(work) for work in WORKS}
    assert [marked[name].score for name in "012"] == [10, 4, 6]


@pytest.mark.parametrize(("most", "due"), [(100, "MMMFFF"), (1, "MMFMFF")])
def test_marks_come_before_places_as_far_as_memory_allows(worker, monkeypatch, most, due):
    monkeypatch.setattr(tasks, "_MOST_UNFINISHED", most)
    reports = list(tasks.reports_on(WORKS, worker))
    assert "".join(type(one).__name__[0] for one in reports) == due
    marked, finished = (one for one in reports if one.student == "1")
    assert (marked.result.checks[0].places, marked.lacks_places) == ((), True)
    assert [place.line for place in finished.with_places.checks[0].places] == [2]


def press_ctrl_c(*_):
    assert "3 students, 3 with a mark" in sys.stdout.buffer.getvalue().decode()
    raise KeyboardInterrupt


@pytest.fixture
def seen(tmp_path):
    """Writes a class, and gives a function for its scores and the second student's places."""
    write(tmp_path, SUMS_COURSE | {f"class/{n}.py": text for n, text in enumerate(SOURCES)})

    def scores_and_places():
        rows = rows_in(tmp_path / "grades/sums")
        return [row["score"] for row in rows.values()], len(rows["1"]["checks"][0]["places"])

    return scores_and_places


def test_marks_that_were_shown_count_after_ctrl_c_and_the_next_run_adds_the_places(
    tmp_path, grade, monkeypatch, seen
):
    grade("class", "-j", 1, status=0)
    write(tmp_path, {"grades/sums/grades.csv": "typed by hand"})
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "_with_places_and_colouring", press_ctrl_c)
        said = grade("class", "-j", 1, "--fresh", status=130).stdout
    assert seen() == ([10, 4, 6], 0)
    assert "The feedback of 2 students does not point at the faulty lines yet." in said
    assert "Edited by hand" in said
    # The results from before --fresh have their places, but must not come back.
    assert "Reused 1 earlier result." in grade("class", "-j", 1, status=0).stdout
    assert seen() == ([10, 4, 6], 1)


def test_ctrl_c_never_leaves_the_outputs_half_written(grade, monkeypatch, seen):
    def interrupted(*args):
        signal.raise_signal(signal.SIGTERM)
        return class_files(*args)

    class_files = files.class_files
    monkeypatch.setattr(files, "class_files", interrupted)
    done = grade("class", "-j", 1, status=130)
    assert "Stopping as soon as the outputs are written." in done.stderr
    assert seen() == ([10, 4, 6], 1)


def test_a_worker_that_dies_after_marking_costs_only_places_and_that_is_said(
    grade, monkeypatch, seen
):
    if not can_fork():
        pytest.skip("only a fork inherits the patch")
    monkeypatch.setattr(tasks, "_with_places_and_colouring", lambda *_: os._exit(1))
    said = grade("class", "-j", 2, "--isolation", "portable", status=0).stdout
    assert "The feedback of 2 students does not point" in said
    assert seen() == ([10, 4, 6], 0)
