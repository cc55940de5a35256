"""Result records for the tests of the reports, and one class that is really graded."""

from decimal import Decimal
from functools import cache

from support import RIGHT, ROOT, edited, submission, with_body, write

from grader.course.catalog import Course
from grader.marking.worker import Job, Worker
from grader.origin import Origin
from grader.report import files
from grader.report.pages.overview import Surroundings
from grader.results import CheckResult, Results, Standing, Status, StudentResult

EXACTLY_THREE = "return sum_counts(counts) if 3 in counts else 0"
PROGRAMS = {
    "right": RIGHT,
    "exactly_three": with_body("three_of_a_kind", EXACTLY_THREE),
    "odd": with_body("full_house", "return 30 * (2 in counts[:5] and 3 in counts)"),
    "odd_too": with_body("full_house", "return 30 if 3 in counts and 2 in counts[1:5] else 0"),
    "crash": with_body("yahtzee", "return counts[7]"),
    "swapped": (ROOT / "tests/cases/submissions/wrong_swapped_rows/yahtzee.py").read_text(),
    "stacked": (ROOT / "tests/cases/submissions/wrong_stacked_table/yahtzee.py").read_text(),
    "misspelled": edited("Full House", "Ful House"),
}


def graded(assignment, *sources):
    with Worker(Job(Course(ROOT).load(assignment))) as worker:
        return [worker.grade(submission(source, {})) for source in sources]


@cache
def yahtzee_class():
    return dict(zip(PROGRAMS, graded("yahtzee", *PROGRAMS.values()), strict=True))


def check(id="sums", status="failed", **fields):
    return CheckResult(id, f"The goal of {id}.", Status(status), Decimal(10), **fields)


def student(*checks, id="ann", name=None, status="graded", **fields):
    fields.setdefault("origin", Origin(name=name))
    return StudentResult(id, "task.py", Standing(status), checks=checks, **fields)


def results(*students):
    points = {check.id: check.max_score for one in students for check in one.checks}
    return Results("task", "Task", "course", points, "strict", 0, students)


def write_all(results, out):
    files.prepare(out)
    for one in results.students:
        write(out, files.student_files(one, results.title, results.max_score))
    write(out, files.class_files(results, Surroundings(out)))
