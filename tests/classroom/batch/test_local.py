"""A pool of processes on this machine, whether they are forked or started anew."""

import sys
import threading
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest
from support import SUMS, SUMS_COURSE, edited, rows_in, submission, write

from grader.classroom.batch import tasks
from grader.classroom.batch.local import Pool
from grader.classroom.batch.tasks import Finished, Marked
from grader.course.catalog import Course
from grader.marking.worker import Job, Worker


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


def test_marks_that_were_shown_count_after_ctrl_c_and_the_next_run_adds_the_places(
    tmp_path, grade, monkeypatch
):
    def press_ctrl_c(*_):
        assert "3 students, 3 with a mark" in sys.stdout.buffer.getvalue().decode()
        raise KeyboardInterrupt

    def seen():
        rows = rows_in(tmp_path / "grades/sums")
        return [row["score"] for row in rows.values()], len(rows["1"]["checks"][0]["places"])

    write(tmp_path, SUMS_COURSE | {f"class/{n}.py": text for n, text in enumerate(SOURCES)})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tasks, "_finished", press_ctrl_c)
        grade("class", "-j", 1)
    assert seen() == ([10, 4, 6], 0)
    assert (tmp_path / "grades/sums/feedback/1.html").exists()
    assert "Reused 1 earlier result." in grade("class", "-j", 1).stdout
    assert seen() == ([10, 4, 6], 1)
