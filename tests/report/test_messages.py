"""A check's parts, put together as text and on a page."""

from decimal import Decimal

from made_up import check, student

from grader.report.messages import message_of
from grader.report.pages.student import student_page

SCREENS = {"shown": "Bill? 50\nTip: 5", "due": "Bill: 50\nTip: 7.5", "pointed": (1, 1)}


def test_every_part_has_its_place():
    more = {"wrong_runs": (2, 3), "stand_ins": ("tip",), "hint": "Why?", "unmet": ("rule",)}
    assert message_of(check(message="7.5 was due.", **SCREENS, **more)).split("\n") == [
        "This check earns nothing until rule passes. It would not have passed anyway:",
        "7.5 was due.",
        "    Your screen:   The solution's:",
        "      Bill? 50       Bill: 50",
        "    > Tip: 5       > Tip: 7.5",
        "It is wrong for 2 of the 3 runs.",
        "This was tried with a correct tip in place of yours.",
        "Hint: Why?",
    ]


def test_wide_files_go_one_above_the_other():
    lost = check(message="No.", due="x" * 70, pointed=(-1, 0), of_files=True)
    assert message_of(lost).split("\n")[1:] == [
        "    Your file:",
        "      (nothing)",
        "    The solution's:",
        "    > " + "x" * 70,
    ]


def test_a_page_draws_the_screens_once_and_keeps_other_quotations():
    lost = check(message="The file held:\n    ann,3", **SCREENS)
    page = student_page(student(lost), "Task", Decimal(10))
    assert (page.count("Tip: 7.5"), page.count("ann,3")) == (1, 1)


def test_a_programs_own_words_are_not_taken_for_a_hint():
    page = student_page(student(check(message="Hint: guess higher")), "Task", Decimal(10))
    assert "<p>Hint: guess higher</p>" in page
