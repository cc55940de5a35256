"""A pool of processes on this machine, whether they are forked or started anew."""

import threading
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest
from support import SUMS, SUMS_COURSE, edited, submission, write

from grader.classroom.batch.local import grade_all
from grader.course.catalog import Course
from grader.marking.worker import Job, Worker


@contextmanager
def another_thread():
    done = threading.Event()
    (thread := threading.Thread(target=done.wait)).start()
    yield
    done.set()
    thread.join()


@pytest.mark.parametrize("company", [nullcontext, another_thread])
def test_a_pool_gives_the_workers_own_results_and_leaves_it_usable(tmp_path, isolation, company):
    write(tmp_path, SUMS_COURSE)
    sources = [SUMS, edited("2 * n", "3 * n", SUMS), edited("n / 2", "n // 0", SUMS)]
    works = [replace(submission(text, {}), id=str(n)) for n, text in enumerate(sources)]
    with Worker(Job(Course(tmp_path).load("sums"), isolation)) as worker:
        before = {work.id: worker.grade(work) for work in works}
        with company():
            pooled = {work.id: result for work, result in grade_all(worker, works, 2)}
        assert pooled == before == {work.id: worker.grade(work) for work in works}
    assert [result.score for result in before.values()] == [10, 4, 6]
