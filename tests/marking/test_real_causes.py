"""Where a message could mislead, it names the real cause."""

import json

import pytest
from support import RIGHT, check_of, edited, lost, with_body, with_function

from grader.intake.submission import read_file
from grader.report.messages import message_of

PROSE = "Sure, here's the program that you asked for.\n"


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("if 5 in counts:\n        return 50\n    return 0", "start exactly under the line above"),
        ("if 5 in counts:\n    return 50\nelse if 4 in counts:\n    return 0", "one word for else"),
        ("if 5 in counts:\n    return 50\nelse 4 in counts:\n    return 0", "takes no condition"),
        ("if 5 in counts\n    return 50", "end with a colon"),
        ("return max(counts]", "bracket"),
        ("return 'fifty", "quotation mark"),
    ],
)
def test_a_syntax_error_gets_its_own_hint(mark, body, hint):
    assert hint in message_of(check_of(mark(with_body("yahtzee", body)), "yahtzee"))


def test_a_die_from_zero_is_about_the_range_and_not_about_counting(mark):
    body = "dice = [random.randint(0, 6) for _ in range(5)]\n"
    body += "return [0] + [dice.count(face) for face in range(1, 7)]"
    message = message_of(check_of(mark(with_body("roll_dice", body)), "roll_dice"))
    assert "randint(0, 6)" in message
    assert "lowest and highest" in message.partition("Hint:")[2]
    assert "exactly once" not in message


def test_only_a_helper_that_was_called_is_said_to_be_replaced(mark):
    source = edited("30 if 3 in counts and 2 in counts", "30 if 3 in counts or yahtzee(counts)")
    source += (
        "\n\ndef yahtzee(counts):\n    return 7\n\ndef four_of_a_kind(counts):\n    return 7\n"
    )
    result = mark(source)
    assert {"full_house", "yahtzee", "four_of_a_kind"} <= lost(result)
    assert "with a correct yahtzee in place" in message_of(check_of(result, "full_house"))
    assert "in place of yours" not in message_of(check_of(result, "four_of_a_kind"))


@pytest.mark.parametrize(
    ("source", "mistake"),
    [("# My game " + " ".join(RIGHT.split()), "lost_line_breaks"), (PROSE * 3, "not_python")],
    ids=["one comment", "prose"],
)
def test_a_file_that_is_no_program_is_told_so_in_every_check(mark, source, mistake):
    assert {check.mistake for check in mark(source).checks} == {mistake}


def test_prose_above_a_program_is_not_about_quotation_marks(mark):
    messages = "".join(message_of(check) for check in mark(PROSE + RIGHT).checks)
    assert ("ordinary text" in messages, "quotation" in messages) == (True, False)


def test_a_function_in_a_comment(mark):
    check = check_of(
        mark(with_function("def yahtzee(counts): 0").replace("def ya", "# def ya")), "yahtzee"
    )
    assert "yahtzee stands in a comment" in message_of(check)


def test_a_function_in_a_markdown_cell(yahtzee, tmp_path):
    cells = [
        {"cell_type": "code", "source": RIGHT.replace("def yahtzee(", "def unused(")},
        {"cell_type": "markdown", "source": "def yahtzee(counts):\n    return 50"},
    ]
    (path := tmp_path / "yahtzee.ipynb").write_text(json.dumps({"cells": cells}))
    check = check_of(yahtzee.grade(read_file(path)), "yahtzee")
    assert "yahtzee stands in cell 2, which is a Markdown" in message_of(check)
    assert [(place.cell, place.cell_line) for place in check.places] == [(2, 1)]
