"""The checks are proved once, and the solution's answers are kept while nothing has changed."""

import os

import pytest
from support import SUMS, SUMS_COURSE, edited, rows_in, submission, write

from grader.course.catalog import Course
from grader.judging.answers.cache import Cache, tidy
from grader.marking.worker import Job, Worker

COUNTS_PROOFS = """
@check(points=0)
def counts(student):
    from grader.judging.vocabulary.expect import under_check
    if under_check.get().is_solution:
        with open({log!r}, "a") as log:
            log.write(".")
"""


@pytest.fixture
def course(tmp_path):
    checks = "assignments/sums/checks.py"
    counting = COUNTS_PROOFS.format(log=str(tmp_path / "proofs"))
    write(tmp_path, SUMS_COURSE | {checks: SUMS_COURSE[checks] + counting})
    return tmp_path


def proofs(course):
    return len((course / "proofs").read_text())


def test_all_workers_and_later_runs_share_one_proof(course, grade):
    write(course, {"class/ann.py": SUMS, "class/bob.py": edited("2 * n", "3 * n", SUMS)})

    def scores(out, *options):
        grade("class", "-j", 2, "-o", out, *options, status=0)
        return [row["score"] for row in rows_in(course / out).values()]

    assert (scores("first"), scores("second"), proofs(course)) == ([10, 4], [10, 4], 1)
    assert (scores("second", "--fresh"), proofs(course)) == ([10, 4], 2)
    write(course, {"solution/sums.py": edited("2 * n", "3 * n", SUMS)})
    assert (scores("second"), proofs(course)) == ([4, 10], 3)


def test_they_are_not_kept_for_another_seed(course):
    def prepare(seed):
        job = Job(Course(course).load("sums"), seed=seed, cache=course / "cache")
        with Worker(job) as worker:
            assert worker.grade(submission(SUMS, {})).score == 10
        return proofs(course)

    assert [prepare(0), prepare(0), prepare(1)] == [1, 1, 2]


def test_what_cannot_be_kept_or_read_is_worked_out(tmp_path):
    cache = Cache(tmp_path / "answers")
    assert cache.get("a", lambda: 1) == cache.get("a", lambda: 2) == 1
    next(cache.folder.iterdir()).write_bytes(b"torn")
    assert cache.get("a", lambda: 3) == cache.get("a", lambda: 4) == 3
    assert cache.get("b", lambda: lambda: 5)() == 5
    (tmp_path / "file").touch()
    assert Cache(tmp_path / "file/answers").get("a", lambda: 6) == 6


def test_old_answers_are_removed(tmp_path):
    write(tmp_path, {"old/a": "", "new/a": ""})
    os.utime(tmp_path / "old", (0, 0))
    tidy(tmp_path)
    assert os.listdir(tmp_path) == ["new"]
