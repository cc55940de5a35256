"""Who gets which mark, who gets none, and the feedback that goes back."""

from dataclasses import replace
from datetime import datetime

import pytest
from lms_support import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    RIGHT,
    WORKSHEET,
    export_of,
    listed_class,
    marks_in,
    results,
    rows_of,
    student,
    unzipped,
)

from grader.classroom.lms.feedback import feedback_zip

GROUPS = """\
Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)
Participant 57,Otto Nobody,Red Foxes,,10.00,-
Participant 58,Mara Quill,Blue Herons,,10.00,-
Participant 59,Zoë Fable,Blue Herons,,10.00,-
"""
TWO_MARAS = BRIGHTSPACE.replace("Fable,Zoë", "Quill,Mara")
NAMELESS = "Username,Lab Points Grade <Numeric MaxPoints:10>\n#mara,\n#mquill3,"


def canvas(id, name="quillmara", **keys):
    return student(id, system="canvas", user=id, name=name, **keys)


def moodle(id, name):
    return student(id, system="moodle", number=id, name=name)


def brightspace(id, name, **keys):
    return student(id, system="brightspace", name=name, **keys)


def gradescope(**keys):
    return student("x", system="gradescope", **keys)


def git(login, **keys):
    return student(login, system="git", login=login, **keys)


def filled(export, *students):
    """The rows of the upload that have full marks, each as one text, and what is told."""
    upload = export_of(export).filled(results(*students))
    rows = [",".join(row) for row in rows_of(upload.data) if "10" in row]
    return [row for row in rows if "Points Possible" not in row], "\n".join(upload.lines)


SURE = {
    "canvas by its own id": (CANVAS.replace("00451278", "40217"), [canvas("40217")], ["Quill"]),
    "three numbers": (CANVAS, [canvas("7", "team", other_readings="40218_99")], ["Fable"]),
    "moodle group": (GROUPS, [moodle("57", "Blue Herons")], ["Quill", "Fable"]),
    "older moodle group": (GROUPS, [moodle("58", "Blue Herons-Mara Quill")], ["Quill"]),
    "anonymous moodle": (WORKSHEET, [moodle("88413", "Participant")], ["Fable"]),
    "blackboard": (BLACKBOARD, [student("MQuill3", system="blackboard")], ["Quill"]),
    "blackboard without a receipt": (
        BLACKBOARD.replace("mquill3", "other"),
        [student("fable", system="blackboard", title_and_username="Lab_1_z_fable")],
        ["Fable"],
    ),
    "surname first": (BRIGHTSPACE, [brightspace("1", "Quill, Mara")], ["mquill3"]),
    "namesakes with usernames": (TWO_MARAS, [brightspace("1", "z_fable Mara Quill")], ["z_fable"]),
    "an id of its own": (
        TWO_MARAS,
        [brightspace("1", "Mara Quill", school_id="00451278")],
        ["z_f"],
    ),
    "only usernames": (NAMELESS, [brightspace("1", "mquill3 Mara Quill")], ["mquill3"]),
    "gradescope by email": (WORKSHEET, [gradescope(email="MQuill3@example.edu")], ["Quill"]),
    "lost zeros": (CANVAS.replace("00451277", "451277"), [gradescope(sid="00451277")], ["Quill"]),
    "classroom's roster": (CANVAS, [git("z_fable", roster="00451277")], ["Quill"]),
    "plain, by email": (WORKSHEET, [student("z_fable@example.edu")], ["Fable"]),
    "plain, by name": (CANVAS, [student("quill_mara"), student("ZoeFable")], ["Quill", "Fable"]),
    "plain, by canvas ids": (CANVAS, [student("40217"), student("40218")], ["Quill", "Fable"]),
}


@pytest.mark.parametrize(("export", "students", "marked"), SURE.values(), ids=SURE)
def test_the_mark_reaches_its_student(export, students, marked):
    rows, _ = filled(export, *students)
    assert len(rows) == len(marked)
    assert all(name in row for name, row in zip(marked, rows, strict=True))


DOUBTFUL = {
    "canvas id under SIS": (CANVAS, [canvas("451277")], "Not in the export"),
    "anonymous canvas": (CANVAS, [student("40217", system="canvas", anonymous="40217")], "anonym"),
    "three numbers": (CANVAS, [canvas("40217", "team", other_readings="40218_9")], "ambiguous"),
    "another worksheet": (WORKSHEET, [moodle("5", "Mara Quill")], "this very assignment"),
    "a group's number": (WORKSHEET, [moodle("88412", "Blue Herons")], "ambiguous"),
    "blackboard's student id": (BLACKBOARD, [student("00451277", system="blackboard")], "Not in"),
    "brightspace's number": (BRIGHTSPACE, [brightspace("00451277", "Ann Other")], "Not in"),
    "namesakes in the export": (TWO_MARAS, [brightspace("1", "Mara Quill")], "ambiguous"),
    "namesakes in the download": (
        *(BRIGHTSPACE, [brightspace("1", "Mara Quill"), brightspace("2", "Mara Quill")]),
        "ambiguous (2)",
    ),
    "an id against a name": (
        *(BRIGHTSPACE, [brightspace("1", "Mara Quill", school_id="00451278")], "ambiguous"),
    ),
    "a given name as username": (NAMELESS, [brightspace("1", "Mara Quill")], "first and last"),
    "a classmate's id": (CANVAS, [gradescope(sid="00451278", name="Mara Quill")], "ambiguous"),
    "id against email": (
        *(CANVAS, [gradescope(sid="00451278", email="mquill3@example.edu", name="Mara Quill")]),
        "ambiguous",
    ),
    "a school number under ID": (CANVAS, [gradescope(sid="40217")], "Not in"),
    "one chance ID": (CANVAS, [student("40217"), student("51"), student("52")], "Not in"),
    "one chance login": (CANVAS, [git("mquill3"), git("xx"), git("yy")], "Not in"),
    "half a name": (CANVAS, [student("mara")], "Not in"),
    "one student twice": (CANVAS, [student("mquill3"), student("Mara Quill")], "ambiguous (2)"),
    "review": (CANVAS, [student("mquill3", status="review")], "Mara Quill (mquill3): review"),
    "missing": (CANVAS, [student("onobody", status="missing")], "(onobody): missing"),
    "error": (CANVAS, [student("onobody", status="error")], "(onobody): error"),
    "locked": (WORKSHEET.replace("Yes", "No"), [student("mquill3")], "cannot be changed"),
}


@pytest.mark.parametrize(("export", "students", "says"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_doubt_changes_nothing_and_is_told(export, students, says):
    upload = export_of(export).filled(results(*students))
    assert upload.data == export_of(export).filled(results()).data
    assert says in "\n".join(upload.lines)
    assert all(one.id in "\n".join(upload.lines) for one in students)


@pytest.mark.parametrize("old", ["EX", "N/A"])
def test_an_excused_student_stays_excused(old):
    upload = export_of(CANVAS.replace("7.50", old)).filled(results(student("onobody")))
    assert marks_in(upload.data, "ID", "Doubling") == {}
    assert f"  Otto Nobody (onobody): {old}" in upload.lines


@pytest.mark.parametrize(
    ("export", "one", "says"),
    [
        (CANVAS, student("onobody"), "Otto Nobody (onobody): 7.50 by 10"),
        (CANVAS, canvas("40217", "blueherons"), "only this member"),
        (CANVAS, canvas("40217"), "was found (2):\n  Zoë Fable (40218)\n  Otto Nobody (40219)"),
        (CANVAS.replace("7.50", "complete"), canvas("40217"), "holds 'complete', and not points"),
        (CANVAS.replace("7.50", "B+"), canvas("40217"), "Canvas may drop a number there"),
        (WORKSHEET, student("mquill3"), "modified more recently in Moodle"),
        (WORKSHEET, student("mquill3", status="excused"), "exempt them in the LMS yourself (1)"),
        (WORKSHEET, student("mquill3", 0), "may take 0 for no change"),
        (WORKSHEET, student("mquill3", 5), "above the maximum"),
        (WORKSHEET.replace("Submitted for grading", "Draft"), student("mquill3"), "still a draft"),
        (BRIGHTSPACE.replace("#004", "4"), student("00451277"), "lacks leading zeros"),
    ],
    ids=lambda value: "",
)
def test_what_the_instructor_is_told(export, one, says):
    assert says in filled(export, one)[1]


def test_the_export_completes_only_sure_origins():
    students = [moodle("88413", "Participant"), moodle("88412", "Blue Herons")]
    zoe, group = export_of(WORKSHEET).completed({s.id: s.origin for s in students}).values()
    assert (zoe.name, zoe.submitted) == ("Zoë Fable", datetime(2026, 9, 15, 0, 5))
    assert group == students[1].origin


def test_canvas_ids_settle_where_feedback_goes():
    team = canvas("7", "team", attachment="40218", other_readings="40218_99")
    team = replace(team, origin=export_of(CANVAS).completed({"7": team.origin})["7"])
    assert list(unzipped(feedback_zip(results(team), str, str))) == ["team_40218_99_feedback.txt"]
    assert len(filled(CANVAS, team)[0]) == 1


def test_students_text_is_no_formula():
    upload = export_of(CANVAS.replace("Quill, Mara", "=1+1;@x")).filled(results(canvas("40217")))
    assert rows_of(upload.data)[2][0] == "'=1+1;'@x"
    upload = export_of(WORKSHEET.replace("Mara Quill", "- Mara\\")).filled(results())
    assert rows_of(upload.data)[1][1::7] == ["'- Mara&#92;", "-"]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (["team_7_LATE_40217_99_linked.py"], "team7_40217_99_feedback.txt"),
        (["123_40217_98_a.pdf", "123_40217_99_task-1.py"], "student_40217_99_feedback.txt"),
        (["LATE_anon_12345_99_task.py"], "anon_12345_99_feedback.txt"),
        (["A_8_assignsubmission_file_/task.py"], "A_8_assignsubmission_file_/feedback.txt"),
        (["a_b C_8_assignsubmission_file_task.py"], "a b C_8_assignsubmission_file_feedback.txt"),
        (["1-2 - A - May 1, 2026 907 PM - a.py"], "1-2 - A - May 1, 2026 907 PM - feedback.txt"),
        (["quillmara_40217_text.html"], None),
        (["Default group_assignsubmission_file/task.py"], None),
        (["ann.py"], None),
    ],
)
def test_feedback_is_named_as_the_lms_expects(tmp_path, files, name):
    [entry] = listed_class(tmp_path, dict.fromkeys(files, RIGHT))
    class_ = results(replace(student(entry.id), origin=entry.origin))
    data = feedback_zip(class_, lambda _: "Hi", lambda _: "<p>")
    due = name and {name: "Hi"}
    if name and entry.origin.system != "canvas":  # which would show a page as the student's .py
        due[name.replace(".txt", ".html")] = "<p>"
    assert (data and unzipped(data)) == due


def test_feedback_is_for_sure_marks_and_always_the_same(monkeypatch):
    one, two = canvas("1", attachment="8"), canvas("2", attachment="9")
    unsure = replace(canvas("3", attachment="7"), status="review")
    first = feedback_zip(results(one, two), str, str)
    monkeypatch.setattr("time.time", lambda: 1e9)
    assert feedback_zip(results(unsure, two, one), str, str) == first


def test_a_mistyped_id_does_not_give_the_mark_to_a_namesake():
    export = export_of(CANVAS.replace("Fable, Zoë", "Quill, Zoë"))
    mara = student("00451278", system="gradescope", sid="00451278", name="Mara Quill")
    upload = export.filled(results(mara))
    assert upload.lines[0].startswith("It has 0 marks")
    assert "could be Mara Quill (40217) or Zoë Quill (40218)" in " ".join(upload.lines)


@pytest.mark.parametrize(
    ("names", "marked"),
    [
        (["Mara Quill", "Zoë Fable", "Nobody Otto"], {"#mquill3": "10", "#z_fable": "10"}),
        (["Quill Mara", "Fable Zoë"], {"#mquill3": "10", "#z_fable": "10"}),
    ],
)
def test_names_come_in_one_order(names, marked):
    class_ = [student(str(n), system="brightspace", name=name) for n, name in enumerate(names)]
    upload = export_of(BRIGHTSPACE).filled(results(*class_))
    assert marks_in(upload.data, "Username", "Doubling") == marked
