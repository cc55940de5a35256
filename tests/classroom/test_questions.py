"""One answer settles a wording for the whole class."""

import html
import re
import shutil

import pytest
from asking import CHECKS_THAT_ASK, CLASS, HIGHER, MARKUP, class_with_questions, program
from made_up import check, student
from markers import Marker
from office import CHECKS
from support import SUMS_COURSE, rows_in

from grader.classroom.questions import class_marks
from grader.report.alarms import alarms
from grader.report.question_tables import question_tables, wordings_in
from grader.report.questions import advice, asked, refusal
from grader.results import Column, Question, Topic

HELD = ("review", 0)


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    return class_with_questions(tmp_path_factory.mktemp("asked"))


@pytest.fixture
def office(graded_once, tmp_path):
    return graded_once.copied_to(tmp_path)


def row(office, shown):
    rows = wordings_in(class_marks(office.out).results().students)
    [found] = [row for row in rows if shown in row.cells.values()]
    return found


def answer(office, verdict, shown, *more):
    return office("questions", f"--{verdict}", row(office, shown).name, *more)


def feedback(office, id):
    return " ".join((office.out / f"feedback/{id}.txt").read_text().split())


def test_a_run_shows_one_row_for_each_wording(graded_once):
    lines = [re.split(r" *│ *", line)[1:-1] for line in graded_once.said.splitlines()]
    assert [cells[1:3] for cells in lines if "Go higher" in cells or "Too low" in cells] == [
        ["Too low", "Too high"],
        ["Go higher", "Go lower"],
    ]
    assert "3 questions for you" in graded_once.said
    assert MARKUP in graded_once.said
    assert "Needs a look" not in graded_once.said
    assert "bob, cy and di" in graded_once("questions")
    report = (graded_once.out / "report.html").read_text()
    assert html.escape(MARKUP) in report
    assert row(graded_once, "Go higher").name in report


def test_a_check_passes_once_all_its_questions_are_accepted(office):
    assert "bob: 0 in review -> 10 (says +6, double +4)" in answer(office, "accept", "Go higher")
    assert [office.marks[id] for id in ("bob", "cy", "di")] == [("graded", 10), ("graded", 6), HELD]
    assert "Every check passed" in feedback(office, "bob")
    assert "earns nothing" not in feedback(office, "cy")
    assert "use the solution's words" not in feedback(office, "di")
    assert "It says something else" not in feedback(office, "di")
    assert 'as many decimals as the solution does: "Tip: 7.25"' in feedback(office, "di")

    answer(office, "accept", "Tip: 7.2")
    assert [office.marks[id] for id in ("di", "eve", "flo")] == [
        ("graded", 10),
        HELD,
        ("graded", 10),
    ]


def test_a_refusal_loses_the_check_and_the_student_is_told(office):
    answer(office, "refuse", "Go higher")
    assert [office.marks[id] for id in ("bob", "di", "flo")] == [("graded", 0)] * 2 + [HELD]
    told = 'did not accept "Go higher" and "Go lower" in place of "Too low" and "Too high".'
    assert told in feedback(office, "di")
    assert told in html.unescape((office.out / "feedback/di.html").read_text())
    assert "To be sure" not in feedback(office, "di")


def test_a_hidden_check_says_that_it_was_refused_but_not_what(office):
    office.write({"assignments/sums/hidden.py": CHECKS_THAT_ASK.partition("@check(points=4")[0]})
    office.write({CHECKS: SUMS_COURSE[CHECKS].partition("@check(points=4")[0]})
    office.run("--add")
    assert "Too low" not in feedback(office, "bob")
    answer(office, "refuse", "Go higher")
    assert "did not accept it" in feedback(office, "bob")
    assert "Too low" not in feedback(office, "bob")


def test_answers_apply_to_late_work_and_can_be_changed_and_undone(office):
    before = office.rows
    answer(office, "accept", "Go higher")
    assert "already" in answer(office, "accept", "Go higher")
    office.write({"late/gus.py": f"{HIGHER}# late\n"})
    office.run("late", "--add", "--fresh")
    assert office.marks["gus"] == ("graded", 10)
    answer(office, "refuse", "Go higher")
    assert office.marks["gus"] == ("graded", 0)
    assert 'refused in says: "Go higher" for "Too low"' in office("history")
    for _ in range(3):
        office("undo")
    assert office.rows == before


def test_an_answer_lifts_no_other_hold_and_accepting_that_answers_nothing(office):
    office.write({f"late/{id}.py": f"import not_installed\n{HIGHER}" for id in ("gus", "hal")})
    office.run("late", "--add")
    with Marker(office.out) as pat:
        pat.act("gus", "settle", verdict="accept")
        assert pat.mark_of("gus") == HELD
        assert ">gus<" not in pat.page("/doubts")
    answer(office, "accept", "Go higher")
    assert [office.marks[id] for id in ("gus", "hal")] == [("graded", 10), ("review", 10)]


def test_a_score_by_hand_wins_and_a_total_is_held_when_its_checks_move(office):
    office("adjust", "bob", "--score", 5, "--accept")
    office("adjust", "eve", "--check", "says", "--score", 3)
    assert office.marks["eve"] == ("review", 3)  # double still depends on the answer
    office("adjust", "eve", "--check", "double", "--score", 4)
    assert office.marks["eve"] == ("graded", 7)
    answer(office, "accept", "Go higher")
    assert office.marks["bob"] == ("review", 5)


def test_markers_answers_merge_and_those_that_differ_hold_again(office):
    shutil.copytree(office.out, office.folder / "copy")
    answer(office, "accept", "Go higher", "--as", "Pat")
    answer(office, "refuse", "Go higher", "--as", "Sam", "-o", "copy")
    answer(office, "accept", "Tip: 7.2", "--as", "Sam", "-o", "copy")
    assert "settle them in `grade review`: bob and cy." in office("merge", "copy")
    assert [office.marks[id] for id in ("bob", "flo")] == [HELD, ("graded", 10)]
    with Marker(office.out) as pat:
        assert "Pat accepted it. Sam refused it." in pat.page("/questions")
    answer(office, "accept", "Go higher")
    office("merge", office.out, "-o", "copy")
    assert office.marks["bob"] == ("graded", 10)
    assert rows_in(office.folder / "copy") == office.rows


def test_results_json_brings_answers_back(office):
    answer(office, "accept", "Go higher")
    answer(office, "refuse", MARKUP)
    office("adjust", "cy", "--score", 7)
    office.run("class", "-o", "new")
    office("adjust", "--from", office.out / "results.json", "-o", "new")
    assert rows_in(office.folder / "new") == office.rows


def test_a_bad_row_answers_nothing(office):
    name, before = row(office, "Go higher").name, office.rows
    for other in ("zzzz", "", name[:2]):
        assert "no row" in office("questions", "--accept", name, "--refuse", other, status=2)
    assert "both" in office("questions", "--accept", name, "--refuse", name, status=2)
    assert office.rows == before


def test_a_page_that_is_out_of_date_overrules_nobody(office):
    address = f"/questions/{row(office, 'Go higher').id}"
    with Marker(office.out) as pat:
        [stamp] = set(re.findall(r'name="answers" value="(\w+)"', pat.page("/questions")))
        for _ in range(2):
            pat.send(address, verdict="accept", answers=stamp)
        assert len(pat.desk.saved) == 1
        assert "elsewhere" in pat.send(address, 409, verdict="refuse", answers=stamp)
        assert pat.mark_of("bob") == ("graded", 10)
        pat.send("/undo")
        assert pat.mark_of("bob") == HELD
        assert "Do these words mean the same?" in pat.page(f"/students/{pat.student('bob').key}")


def test_a_fact_that_many_lose_on_is_said_first(tmp_path):
    office = class_with_questions(tmp_path, CLASS | {f"s{n}": program("") for n in range(5)})
    alarm = 'The check says may be at fault: 5 of 11 students lose it on "Too low".'
    assert office.said.partition("isolation)")[2].index(alarm) < office.said.index("Student ")
    assert office("questions").startswith(alarm)
    with Marker(office.out) as pat:
        pages = [*map(pat.page, ["/", "/questions", "/doubts"])]
    for page in [*pages, html.unescape((office.out / "report.html").read_text())]:
        assert re.search(
            rf'<main[^>]*>\s*(<div[^>]*>)?<p class="alarm"[^>]*>{re.escape(alarm)}', page
        )


@pytest.mark.parametrize(
    ("alike", "others", "is_raised"), [(5, 10, True), (5, 11, False), (4, 0, False)]
)
def test_an_alarm_takes_a_third_of_the_class_and_five(alike, others, is_raised):
    class_ = [student(check(lost_on="Tip"))] * alike + [student(status="missing")] * 9
    class_ += [student(check(lost_on=str(n))) for n in range(others)]
    assert bool(alarms(class_)) == is_raised


def test_a_table_that_would_be_too_wide_goes_on_under_new_headings():
    def asking(*dues):
        question = Question(Topic.SAYINGS, str(dues), tuple(Column(due, "?") for due in dues))
        return student(check(questions=(question,)))

    rows = wordings_in([asking(*dues) for dues in ("ab", "bc", "xyz", "x")])
    assert ["".join(table.columns) for table in question_tables(rows)] == ["abc", "xyz"]


@pytest.mark.parametrize("topic", Topic)
@pytest.mark.parametrize("columns", [(), (Column("Tip: {7}", ""),), (Column("Tip: {7}", "7"),)])
def test_every_topic_has_words(topic, columns):
    question = Question(topic, "key", columns)
    assert asked(question).endswith("?")
    assert advice([question])[0].startswith("To be sure of the points")
    assert "did not accept" in refusal(question)
