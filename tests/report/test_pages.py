"""What the pages hold, short of a browser."""

import html
import json
import re
import shlex
import shutil
import unicodedata
from dataclasses import replace
from decimal import Decimal
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import check, graded, results, student, yahtzee_class
from support import ROOT, check_of, edited

from grader.notes import NoteKind
from grader.report.feedback import feedback
from grader.report.files import results_json
from grader.report.names import file_name
from grader.report.pages.differences import compared
from grader.report.pages.listing import MAX_LINES, listing
from grader.report.pages.messages import pieces
from grader.report.pages.mistakes import group_mistakes
from grader.report.pages.overview import Surroundings, class_page, histogram, pass_rates
from grader.report.pages.student import student_page
from grader.results import Place

AROUND = Surroundings(PurePosixPath("/my grades"))


def page(result):
    return student_page(result, "Task", Decimal(100))


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", str(markup)))


def marks(shown, due):
    return tuple([text for text, differs in side if differs] for side in compared(shown, due))


def grouped(*students):
    return [(group.title, group.students) for group in group_mistakes(students)]


def test_equal_wrong_answers_form_a_group_whether_known_or_not():
    class_ = yahtzee_class()
    students = [class_[name] for name in ("right", "exactly_three", "odd", "crash", "odd_too")]
    assert grouped(*students) == [
        ("Wrong answers from full_house", [2, 4]),
        ("Exactly three, in three_of_a_kind", [1]),
        ("Crash with IndexError", [3]),
    ]


def test_crashes_are_grouped_without_line_numbers_or_the_students_names():
    errors = [("NameError", f"name '{name}' is not defined") for name in "ab"]
    students = [
        student(check(status="crashed", message=f"It crashed on line {line}.", raised=error))
        for line, error in enumerate([*errors, ("KeyError", "3")], 1)
    ]
    assert grouped(*students) == [("Crash with NameError", [0, 1]), ("Crash with KeyError", [2])]


def test_one_cause_counts_once_in_whichever_checks_it_shows():
    def typo(id, line):
        message = f"Python cannot read line {line}:\n    if x\nSyntaxError: expected ':'"
        return check(id, "crashed", message=message, mistake="syntax_error", cause=str(line))

    students = student(typo("a", 3), typo("b", 3), typo("c", 9)), student(typo("d", 5))
    assert grouped(*students) == [("Python cannot read the code", [0, 1])]


def test_a_named_mistake_is_one_card_whatever_the_check_and_the_behaviour():
    def none(id, behaviour, **more):
        return check(id, mistake="returned_none", behaviour=behaviour, message=id, **more)

    students = student(none("h", "3", hidden=True), none("a", "1")), student(none("b", "2"))
    [group] = group_mistakes(students)
    assert (group.students, list(group.checks), group.points_lost) == ([0, 1], ["a", "h", "b"], 30)
    assert group.example.id == "a"


def test_a_hidden_twin_joins_its_public_check_and_ties_go_by_points():
    def wrong(id, function, **more):
        return check(id, behaviour=id, message=id, functions=(function,), **more)

    twins = wrong("b", "g"), wrong("more_b", "g", hidden=True)
    groups = group_mistakes([student(wrong("a", "f"), *twins, wrong("c", "h", hidden=True))])
    assert [list(group.checks) for group in groups] == [["b", "more_b"], ["a"], ["c"]]


def test_one_faulty_line_is_one_card_that_shows_it():
    def lost(id, line, is_guess=False):
        place = Place("task.py", line, "Here.", code=f"total -= {line}", is_guess=is_guess)
        return check(id, behaviour=id, message=id, summary=f"{id} goes wrong.", places=(place,))

    unearned = check("d", unmet=("a",), passes_alone=True)
    students = (
        student(lost("a", 9, True)),
        student(lost("a", 3), lost("b", 3), lost("c", 5), unearned),
    )
    cards = [
        (group.title, group.students, list(group.checks)) for group in group_mistakes(students)
    ]
    assert cards == [("a goes wrong", [1, 0], ["a", "b", "d"]), ("c goes wrong", [1], ["c"])]
    assert "total -= 3" in class_page(results(*students), AROUND)


def test_one_mistake_in_two_wordings_and_two_checks_is_one_card(assignment):
    solution = 'n = int(input("N: "))\nprint("Half:", n / 2)\nprint("Big" if n > 5 else "Small")\n'
    one = "@check(points=1)\ndef {}(student, solution):\n"
    one += "    agree(student, solution, on=map(script, {!r}))\n"
    mark = assignment(solution, one.format("odd", "379") + one.format("even", "468"))
    own = 'n = int(input("Number? "))\nprint("big" if n > 5 else "small")\n'
    own += 'print(f"That halves to {n / 4:.2f}.")\n'
    [group] = group_mistakes([mark(solution.replace("/ 2", "/ 4")), mark(own)])
    assert (group.title, group.students) == ('Wrong or missing: "Half: \u2026"', [0, 1])
    assert list(group.checks) == ["odd", "even"]


def test_the_report_names_who_is_only_in_the_export_and_its_commands_work(unmarked, tmp_path):
    unmarked.run("--add")
    text = " ".join(text_of((unmarked.out / "report.html").read_text()).split())
    assert "without a hand-in or a mark: eve Example (405)." in text
    shutil.copytree(unmarked.out, tmp_path / "grades/other")
    words = shlex.split(re.search(r"grade (adjust 403 --accept -o \S+)", text)[1])
    unmarked(*words)
    assert unmarked.rows["403"]["decided"] == {"accept": "yes"}


def test_who_needs_a_look_has_id_score_and_next_step():
    unsure = student(check(), check("b", "passed"), id="a b", name="Ann", status="review")
    text = " ".join(text_of(class_page(results(unsure), AROUND)).split())
    assert "review Ann a b 10 of 20, held back from the upload." in text
    assert "grade adjust 'a b' --accept -o '/my grades'" in text


def test_full_marks_have_a_bar_of_their_own():
    scores = map(Decimal, ["-1", "0", "2.9", "3", "29.9", "30", "31"])
    assert histogram(list(scores), Decimal(30)) == [3, 1, 0, 0, 0, 0, 0, 0, 0, 1, 2]


def test_pass_rates_leave_out_students_without_a_mark_and_never_round_up():
    good = student(check("a", "passed"), check("b", "passed"))
    class_ = results(*[good] * 299, student(good.checks[0], check("b")), student(status="missing"))
    assert pass_rates(class_) == [("b", 299, 99), ("a", 300, 100)]


@pytest.mark.parametrize("students", [[], [student(status="missing")]])
def test_a_class_without_marks_has_a_report(students):
    assert "No check was lost." in class_page(results(*students), AROUND)


def test_the_page_has_the_problems_of_the_text_in_their_order():
    stubs = [check(id, "missing", cause="stub") for id in "bd"]
    result = student(check("a", message="No."), *stubs, check("c", mistake="syntax_error"))
    in_text = re.findall(r"^(\d\. .*) \(", feedback(result, "Task", Decimal(40)), re.MULTILINE)
    assert in_text == ["1. c", "2. a", "3. The checks b and d"]
    assert re.findall("<h3>(.*)</h3>", page(replace(result, source="def a(): pass"))) == [
        "1. The goal of c.",
        "2. a: The goal of a.",
        "3. Not written yet: b and d",
    ]


def test_backticks_become_code_but_not_in_a_students_value():
    markup = page(student(check(message="f() gave 'a`b`'.", hint="Is `x < 1` true?")))
    assert "Is <code>x &lt; 1</code> true?" in markup
    assert "a`b`" in markup


def test_a_student_does_not_read_the_instructors_notes():
    notes = NoteKind.OTHER_NAME.of("Bo Example"), NoteKind.FILE_RENAMED.of("a.py", "b.py")
    result = student(check(), status="review", notes=notes, student_notes=notes[1:])
    for report in page(result), feedback(result, "Task", Decimal(10)):
        assert "Bo Example" not in report
        assert "a.py was graded as b.py." in report


def test_two_ids_never_share_a_page():
    ids = ["a/b", "a_b", file_name("a/b"), file_name("a/b").upper(), "\xe9", "e\u0301"]
    assert len({unicodedata.normalize("NFD", file_name(id)).casefold() for id in ids}) == len(ids)


@pytest.mark.parametrize("status", ["passed", "failed", "crashed"])
def test_a_hidden_check_and_a_traceback_leave_no_trace(status):
    secrets = dict.fromkeys(["message", "hint", "shown", "due", "cause"], "secret on line 1")
    telling = check("quiz", status, hidden=True, mistake="syntax_error", **secrets)
    silent = check("quiz", "passed" if status == "passed" else "failed", hidden=True)
    one = student(check(), telling, source="x = 1", traceback="secret")
    other = student(check(), silent, source="x = 1")
    assert page(one) == page(other)
    assert feedback(one, "Task", Decimal(20)) == feedback(other, "Task", Decimal(20))
    assert "The goal of quiz." in page(one)


def test_the_page_explains_the_score():
    late = {"days_late": 1, "penalty": Decimal("0.5"), "comment": "See me."}
    text = text_of(page(student(check(adjusted=Decimal(4)), name="Ann Example", **late)))
    for words in ("Ann Example (ann)", "3.5 of 100", "sums to 4 of 10", "1 day late", "See me."):
        assert words in text


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("For the dice 3 4 5 6 6:", ["3 4 5 6 6"]),
        ("With the dice 1 2 3, we typed 4 4.", ["1 2 3"]),
        ("For the dice 1 2 7:", []),
        ("For the dice 1 2 34:", []),
        ("It rolls the dice 5 times.", []),
    ],
)
def test_only_real_faces_are_drawn(line, dice):
    assert [text for kind, text in pieces(line) if kind == "dice"] == dice
    assert "".join(text for _, text in pieces(line)) == line


def test_only_places_in_the_file_shown_are_marked():
    places = Place("own.py", 2, "here"), Place("other.py", 3, "there")
    lost = check(message="f() returned 'on line 1'.", places=places)
    markup = page(student(lost, source="a\nb\nc", main="own.py"))
    assert re.findall(r'id="(L\d)"', markup) == re.findall(r'href="#(L\d)"', markup) == ["L2"]


def test_places_link_into_cells_and_helper_modules():
    places = Place("own.py", 4, "Here.", 7, 2), Place("dice.py", 2, "There.")
    code = {"source": "a\nb\nc\nd", "cells": ((1, 2), (3, 7)), "modules": {"dice.py": "x\ny"}}
    result = student(check(places=places), main="own.py", **code)
    markup = page(result)
    assert re.findall(r'href="#(\w+)">Go to (.*?)<', markup) == [
        ("L4", "line 2 of cell 7"),
        ("F1L2", "line 2 of dice.py"),
    ]
    marked = re.findall(r'<li id="(\w+)".*?>(.*?)<a', markup)
    assert [(id, text_of(line)) for id, line in marked] == [("L4", "d"), ("F1L2", "y")]
    assert re.findall(r">Cell (\d)<", markup) == ["2", "7"]
    assert json.loads(results_json(results(result)))["students"][0]["checks"][0]["places"] == [
        {"file": "task.py", "line": 2, "why": "Here.", "cell": 7},
        {"file": "dice.py", "line": 2, "why": "There."},
    ]


def test_code_is_highlighted_line_by_line():
    lines = listing('def iffy(x2):  # <b>\n    return """a\nif""", 1').lines.values()
    assert [re.findall('<span class="([ksmc]|nf).*?">(.*?)</span>', line) for line in lines] == [
        [("k", "def"), ("nf", "iffy"), ("c", "# &lt;b&gt;")],
        [("k", "return"), ("s", '"""a')],
        [("s", 'if"""'), ("m", "1")],
    ]


@given(st.lists(st.sampled_from([*"'\"\\\n #<&1é²rf", '"""', "def ", "if"])).map("".join))
def test_highlighting_keeps_every_character(source):
    assert "\n".join(map(text_of, listing(source).lines.values())) == source.rstrip()


def test_a_huge_file_is_cut_and_says_so():
    markup = page(student(source="x\n" * 500_000))
    assert markup.count(">x</span></li>") == MAX_LINES
    assert "only its beginning is shown" in markup


@pytest.mark.parametrize(
    ("shown", "due", "marked"),
    [
        ("One: 1\nTwo: 0", "One   1\nTwo   2", (["0"], ["2"])),
        ("One 1\nNone\nTwo 2", "One 1\nTwo 2", (["None"], [])),
        ("One -1", "One 1", (["-1"], ["1"])),
        ("Hi.", "Hi!", (["."], ["!"])),
        ("", "One 1", ([], ["One 1"])),
    ],
)
def test_differences(shown, due, marked):
    assert marks(shown, due) == marked


@given(st.text("ab -.\n"), st.text("ab -.\n"))
def test_marking_keeps_both_texts(shown, due):
    assert ["".join(text for text, _ in side) for side in compared(shown, due)] == [shown, due]


@pytest.mark.parametrize(
    ("program", "marked"),
    [("swapped", (["0", "25"], ["25", "0"])), ("misspelled", (["Ful"], ["Full"]))],
)
def test_only_what_is_wrong_in_a_table_is_marked(program, marked):
    lost = check_of(yahtzee_class()[program], "table_values")
    assert marks(lost.shown, lost.due) == marked


def test_a_wrong_layout_stands_beside_the_sample():
    sample = (ROOT / "tests/golden/sample.txt").read_text().splitlines()[1:8]
    assert check_of(yahtzee_class()["stacked"], "table_layout").due.splitlines() == sample


def test_a_wrong_card_stands_beside_the_right_one():
    solution = (ROOT / "solution/yahtzee_game.py").read_text()
    [result] = graded("yahtzee_game", edited("{total:4}", "{total + 1:4}", solution))
    lost = check_of(result, "score_card")
    assert marks(lost.shown, lost.due) == (["4"], ["3"])
    assert page(replace(result, checks=(lost,))).count('class="die ') == 5
