"""The output folder, and late and adjusted marks in the reports that are not pages."""

import io
import json
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from made_up import check, results, student, write_all
from rich.console import Console
from support import write

from grader.origin import Origin
from grader.report import files
from grader.report.feedback import feedback
from grader.report.summary import print_summary

LATE = student(
    check("a", "passed"),
    check("b", message="Wrong.", adjusted=Decimal(4)),
    origin=Origin(name="Ann\nExample", submitted=datetime(2026, 11, 2, 9, tzinfo=UTC)),
    days_late=2,
    penalty=Decimal("2.5"),
    comment="Nearly.\x1b[2J",
    source="x = 1",
)


def text(result):
    return feedback(result, "Task", Decimal(20))


def test_the_text_explains_the_score():
    assert text(LATE).startswith(
        "Task: Ann Example (ann)\n"
        "Score: 11.5 of 20\n"
        "Your instructor set the score for b to 4 of 10.\n"
        "Handed in 2 days late: a penalty of 2.5 was taken from your 14 points.\n\n"
        "Comment from your instructor:\n   Nearly.\n\n"
        "1. b (4 of 10)\n"
    )


def test_no_penalty_is_claimed_on_an_adjusted_total():
    assert (
        "Your instructor set your total; the checks add up to 14.\n"
        "Handed in 2 days late; no penalty was taken"
    ) in text(replace(LATE, adjusted=Decimal(18)))


def test_a_check_that_was_given_all_its_points_is_no_problem():
    report = text(student(check(message="Wrong.", adjusted=Decimal(10))))
    assert "sums to 10 of 10" in report
    assert "Wrong." not in report


def test_a_passed_check_that_was_marked_down_earns_no_praise():
    assert "Well done" not in text(student(check(status="passed", adjusted=Decimal(0))))


def test_the_summary_has_names_and_remarks():
    print_summary(results(LATE), Console(file=(screen := io.StringIO()), width=100))
    line = " ".join(screen.getvalue().splitlines()[1].split())
    assert line == "Ann Example (ann) 11.5 b (2 days late: -2.5, adjusted, commented)"


def test_results_json_has_the_added_fields():
    [row] = json.loads(files.results_json(results(LATE)))["students"]
    late = {"submitted": "2026-11-02T09:00:00+00:00", "late": True, "days_late": 2, "penalty": 2.5}
    assert row.items() >= (late | {"comment": LATE.comment, "adjusted": None}).items()
    assert [one["adjusted"] for one in row["checks"]] == [None, 4]
    assert json.loads(files.results_json(results()))["students"] == []


def test_all_that_is_written_is_known_as_output(tmp_path):
    write_all(results(LATE), tmp_path)
    assert len(list(tmp_path.rglob("*.*"))) == 5
    assert files.holds_only_output(tmp_path)


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        *((f"gradebook.sqlite{end}", True) for end in ("", "-wal", "-shm", "-journal")),
        *((name, True) for name in ("upload.csv", "upload.xls", "feedback.zip")),
        *((name, False) for name in ("upload.py", "yahtzee.py", "report.html.py")),
    ],
)
def test_output_is_told_from_a_students_files(tmp_path, name, ours):
    write(tmp_path, {name: ""})
    assert files.holds_only_output(tmp_path) == ours
