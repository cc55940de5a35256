"""What the engine recognises by itself, and the reports that students read."""

import os

import pytest
from support import ROOT, check_of, edited, lost, with_body, with_function

from grader.report.messages import message_of

FULL = "3 in counts and 2 in counts"
RECOGNISED = {
    "not_written": with_body("full_house", '"""Soon."""\npass'),
    "printed_instead": with_body("full_house", f"print('Score:', 30 * ({FULL}))"),
    "returned_none": with_body("full_house", f"if {FULL}:\n    return 30"),
    "returned_text": with_body("full_house", f"return '30' if {FULL} else '0'"),
    "returned_boolean": with_body("full_house", f"return {FULL}"),
    "wrong_parameters": with_function("def full_house(counts, total):\n    return 0"),
    "changed_argument": with_body("full_house", f"counts.sort()\nreturn 30 * ({FULL})"),
    "wrong_constant": with_body("full_house", f"return 25 if {FULL} else 0"),
    "always_the_same": with_body("full_house", "return 0"),
    "keeps_state": "seen = []\n" + with_body("full_house", "seen.append(1)\nreturn len(seen)"),
    "any_three_is_full": with_body("full_house", "return 30.0 * counts.count(3)"),
}


@pytest.mark.parametrize("mistake", RECOGNISED)
def test_recognised_by_behaviour(mark, mistake):
    result = mark(RECOGNISED[mistake])
    assert lost(result) == {"full_house"}
    assert check_of(result, "full_house").mistake == mistake


def test_no_hint_where_the_evidence_does_not_fit(mark):
    check = check_of(
        mark(with_body("full_house", "return 30 * (2 in counts[:5] and 3 in counts)")), "full_house"
    )
    assert check.mistake is None
    assert message_of(check) == (
        "For the dice 5 5 6 6 6:\n"
        "full_house([0, 0, 0, 0, 0, 2, 3]) returned 0, but 30 was due.\n"
        "It is wrong for 10 of the 252 hands."
    )


def test_a_crash_shows_the_students_line_only(mark):
    check = check_of(mark(with_body("yahtzee", "return random.choice([])")), "yahtzee")
    assert check.status == "crashed"
    assert "on line 35, in yahtzee:\n    return random.choice([])\nIndexError" in message_of(check)
    assert ".py" not in message_of(check)


def test_a_forgotten_import_is_named(mark):
    result = mark(edited("import random", ""))
    assert "Does your file import random?" in message_of(check_of(result, "roll_dice"))


def test_a_crash_is_traced_to_the_top_level_error_behind_it(mark):
    source = "PRIZE = int('fifty')\n" + edited("return 50", "return PRIZE")
    assert "PRIZE = int('fifty')" in message_of(check_of(mark(source), "yahtzee"))


@pytest.mark.usefixtures("short_second_try")
def test_reports_on_the_examples_are_the_golden_ones(grade, tmp_path):
    """To accept new wording, run with UPDATE_GOLDEN=1 and read the diff."""
    assert grade(ROOT / "examples/submissions", "-o", "out").returncode == 0
    reports = {path.name: path.read_bytes() for path in (tmp_path / "out/feedback").glob("*.txt")}
    golden = ROOT / "tests/golden/feedback"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.mkdir(exist_ok=True)
        for name, report in reports.items():
            (golden / name).write_bytes(report)
    assert reports == {path.name: path.read_bytes() for path in golden.iterdir()}
    assert max(report.count(b"\n") for report in reports.values()) < 50
