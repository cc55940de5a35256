"""What the forms of `grade review` do to marks, feedback and the upload."""

import html
import re
import shutil

import pytest
from labs import INITIALS, LAB, NO_CENTURIES, RIGHT, inside
from markers import ANN, BOB, CY, DI, DOCSTRINGS, EVE, NAMES, Marker
from office import CHECKS, HALF, LATE, SETTINGS, STYLE, Office, canvas_export, canvas_file
from support import ROOT, SUMS, eventually

from grader.classroom.review import writer
from grader.classroom.review.roll import key_of
from grader.classroom.review.suggestions import suggestions_for
from grader.errors import InputError

CHECK = {"for": "double"}


@pytest.fixture
def pat(unmarked):
    with Marker(unmarked.out) as marker:
        yield marker


def feedback(marker, id, kind="txt"):
    marker.desk.writer.finish()
    return html.unescape((marker.desk.path / f"feedback/{id}.{kind}").read_text())


def resubmit(office, name, files):
    office.write(
        {f"late/{canvas_file(name, n, file=f)}": files[f] for n, f in enumerate(files, 9001)}
    )
    office.run("late", "--add")


def test_deductions_add_up_and_everyone_follows_a_change(pat):
    for deduction in (NAMES, NAMES, DOCSTRINGS):
        pat.deduct(ANN, deduction)
    pat.deduct(BOB, NAMES)
    assert (pat.mark_of(ANN), pat.mark_of(BOB)) == (("graded", 15), ("graded", 12))
    pat.change(NAMES, "9", "Poor names")
    assert (pat.mark_of(ANN), pat.mark_of(BOB)) == (("graded", 10), ("graded", 5))
    assert "Poor names (-9)" in feedback(pat, BOB)
    assert "in use, for 2 students" in pat.change(NAMES, "9", status=400, remove="")
    assert "from 0 to 10" in pat.change(NAMES, "11", status=400)
    assert "changed elsewhere" in pat.change(NAMES, "1", status=409, old_points="2")
    assert "already" in pat.act(ANN, "new-deduction", 400, text="poor names", points="1")
    pat.send("/undo")
    assert pat.mark_of(BOB) == ("graded", 12)
    pat.deduct(BOB, NAMES, taken=False)
    assert pat.mark_of(BOB) == ("unmarked", 4)


def test_a_deduction_that_is_typed_again_is_given(pat):
    for _ in range(2):
        pat.act(ANN, "new-deduction", text="unclear  Names.", points="2")
    [mark] = pat.student(ANN).result.by_hand
    assert (mark.score, [one.id for one in mark.deductions]) == (8, [NAMES])


def test_a_typed_score_and_a_repeated_deduction_come_back_from_results(pat, unmarked):
    for line in ("L0-1", "L0-2", "L0-2"):
        pat.deduct(BOB, NAMES, line=line)
    pat.set(BOB, "score", "9.5", "style")
    pat.change(NAMES, "3")
    text = feedback(pat, BOB)
    assert pat.mark_of(BOB) == ("graded", 12.5) and text.count("Unclear names") == 2
    shutil.move(unmarked.out, unmarked.folder / "lost")
    unmarked.run("class", "--gradebook", "export.csv")
    unmarked("adjust", "--from", "lost/results.json")
    assert feedback(pat, BOB) == text


def test_a_redo_travels_with_a_merge_and_gives_way_to_later_marks(pat, unmarked):
    def turn(marker, action, at, status=200):
        with marker.desk.view() as view:
            event = view.marks.events[at].id
        reply = marker.send(f"/{action}", status, event=event)
        return (
            marker.send(f"/{action}", event=event, confirmed=reply["token"])
            if "token" in reply
            else reply
        )

    shutil.copytree(unmarked.out, unmarked.folder / "lee")
    with Marker(unmarked.folder / "lee", "Lee") as lee:
        lee.deduct(ANN, NAMES)
        turn(lee, "undo", 1)
        turn(lee, "redo", 1)
    unmarked("merge", "lee")
    for action, mark in (("undo", ("unmarked", 10)), ("redo", ("graded", 18))):
        turn(pat, action, 2)
        assert pat.mark_of(ANN) == mark
    assert "Redone by Lee" in pat.page("/history")

    pat.deduct(ANN, DOCSTRINGS)
    assert "has replaced that one" in turn(pat, "undo", 1, 409)
    pat.send("/undo")
    pat.set(ANN, "score", "1", "style")
    assert "cannot be redone" in turn(pat, "redo", 3, 409)


def test_a_tab_that_is_behind_adds_but_replaces_nothing(pat, unmarked):
    old = pat.seen(ANN)
    pat.deduct(ANN, NAMES)
    pat.act(ANN, "comment", comment="c1", text="First")
    pat.deduct(ANN, DOCSTRINGS, **old)
    assert "changed elsewhere" in pat.act(ANN, "deduct-nothing", 409, **old)
    assert "changed elsewhere" in pat.act(ANN, "comment", 409, comment="c1", text="B", old_text="A")
    assert pat.mark_of(ANN) == ("graded", 15)

    old = pat.seen(BOB)
    resubmit(unmarked, "bob", {"sums.py": SUMS})
    assert "work has changed" in pat.deduct(BOB, NAMES, status=409, **old)
    assert pat.mark_of(BOB) == ("unmarked", 10)


def test_comments_reach_their_lines_and_are_kept_after_new_work(pat, unmarked):
    resubmit(unmarked, "bob", {"sums.py": f"import tools\n{HALF}", "tools.py": "spare = 1\n"})
    pat.act(BOB, "comment", comment="c1", text="Never used <b>", line="L1-1")
    pat.deduct(BOB, NAMES, line="L0-2")
    assert "no such line" in pat.act(BOB, "comment", 409, comment="c2", text="x", line="L0-99")
    text, page = feedback(pat, BOB), feedback(pat, BOB, "html")
    assert "Line 2: Unclear names (-2)\n       def double(n):" in text
    assert "Line 1 of tools.py: Never used <b>\n       spare = 1" in text
    assert re.search(r'<li id="F1L1".*spare.*<aside>Never used <b></aside>', page)

    pat.set(BOB, "total", "3")
    unmarked.write({f"later/{canvas_file('bob', 9009)}": SUMS})
    unmarked.run("later", "--add")
    assert (pat.mark_of(BOB), unmarked.upload) == (("review", 3), {})
    assert "-import tools" in pat.page("/doubts")
    pat.act(BOB, "settle", verdict="accept")
    assert pat.mark_of(BOB) == ("unmarked", 10)
    pat.act(BOB, "deduct-nothing")
    assert pat.mark_of(BOB) == ("graded", 20)
    assert "Line 1 of tools.py of your earlier work: Never used" in feedback(pat, BOB)


def test_an_override_is_taken_back_by_emptying_its_field(pat, unmarked):
    unmarked.write({SETTINGS: f"{STYLE}[late]\n{LATE}"})
    unmarked.run("--add")
    pat.act(BOB, "deduct-nothing")
    steps = [
        ("score", "5", "double", 19),
        ("submitted", "2026-11-01 12:00", "", 17),
        ("due", "2026-11-02", "", 19),
        ("total", "7", "", 7),
        ("total", "ex", "", None),
        ("total", "", "", 19),
        ("due", "", "", 17),
        ("submitted", "", "", 19),
        ("score", "", "double", 14),
    ]
    for field, value, check, score in steps:
        pat.set(BOB, field, value, check)
        assert pat.student(BOB).result.score == score, (field, value)
    assert pat.set(BOB, "due", "soon", status=400).startswith("A deadline takes a time")
    assert "total set to 7" in pat.page(f"/students/{key_of(BOB)}")


def test_a_group_is_changed_and_undone_as_one(pat):
    members = pat.members("/groups")
    pat.send("/groups/comment", member=members, comment="c1", text="Twice, not one more")
    assert "changed elsewhere" in pat.send("/groups/score", 409, member=members, value="2", **CHECK)
    pat.send("/groups/score", member=pat.members("/groups"), value="2", **CHECK)
    assert [pat.mark_of(id)[1] for id in (ANN, BOB, CY)] == [10, 6, 6]
    assert "Twice, not one more" in feedback(pat, CY)
    pat.send("/undo")
    assert [pat.mark_of(id)[1] for id in (ANN, BOB, CY)] == [10, 4, 4]

    assert len(re.findall(r'form="no-work"[^>]* checked', pat.page("/doubts"))) == 1  # not Di
    pat.send("/groups/total", member=pat.members("/doubts"), value="0")
    assert (pat.mark_of(DI), pat.mark_of(EVE)) == (("graded", 0), ("graded", 0))


def test_no_old_upload_is_left_between_a_save_and_the_next_pause(pat, unmarked, monkeypatch):
    pat.act(ANN, "deduct-nothing")
    assert b",ann,A,20" in pat.client.get("/download/upload.csv").data
    pat.deduct(ANN, NAMES)
    assert not list(unmarked.out.glob("upload.*")) + list(unmarked.out.glob("*.zip"))
    monkeypatch.setattr(writer, "PAUSE", 0.01)
    pat.deduct(ANN, DOCSTRINGS)
    eventually((unmarked.out / "upload.csv").exists)
    assert unmarked.upload == {"ann": 15}
    for deduction in (NAMES, DOCSTRINGS):
        pat.deduct(ANN, deduction, taken=False)
    for name in ("feedback.zip", "gradebook.sqlite"):
        assert f"There is no {name}" in pat.client.get(f"/download/{name}").text


def test_parts_cover_the_class_once_and_stay_put_as_it_grows(unmarked):
    def mine(**share):
        with Marker(unmarked.out, **share) as marker, marker.desk.view() as view:
            return {student.result.id for student in view.mine}

    first, second = mine(part="1/2"), mine(part="2/2")
    assert sorted([*first, *second]) == [ANN, BOB, CY, DI, EVE] and len(second) == 2
    export = canvas_export().replace("bob,A", "bob,A and Lab 2").replace("cy,A", "cy,Lab 2")
    unmarked.write({"late/new_400_1_sums.py": SUMS, "export.csv": export})
    unmarked.run("late", "--add", "--gradebook", "export.csv")
    assert mine(part="1/2") - {"400"} == first
    unmarked.write({f"later/{canvas_file('eve', 9001)}": SUMS})
    unmarked.run("later", "--add")
    assert mine(part="1/2") - {"400"} == first
    assert mine(section="lab 2") == {BOB, CY}
    with pytest.raises(InputError, match="no section 'B'; choose A, "):
        mine(section="B")
    for part in ("3/2", "0/2", "half"):
        assert "--part takes" in unmarked("review", "--part", part, status=2)


def test_hidden_names_are_on_no_page(pat, unmarked):
    export = (
        canvas_export().replace("402,,bob", "402,0077123,bexa7").replace("Example, cy", "王小明")
    )
    program = f"# 作者Bob写的 bob example {BOB} 77123 BEXA7\nimport bob_tools\n{HALF}"
    program = program.replace("n + 1", "'Bob'")
    files = {canvas_file("bob", 9001, file="bobexample_sums.py"): program}
    files[canvas_file("bob", 9002, file="bob_tools.py")] = "spare = 1\n"
    files[canvas_file("cy", 9003)] = f"# 我是王小明同学和小明的作业\n{HALF}"
    unmarked.write({f"late/{name}": text for name, text in files.items()} | {"export.csv": export})
    unmarked.run("late", "--add", "--gradebook", "export.csv")
    unmarked("similar")
    pat.deduct(BOB, NAMES, line="L1-1")
    pat.act(BOB, "comment", comment="c1", text="Well done, Bob")
    pat.set(BOB, "comment", "Dear Bob")
    pages = ["/", "/doubts", "/groups", "/students", "/history", "/similar"]
    pages += [f"/students/{key_of(id)}" for id in (BOB, CY)]
    telling = rf"(?i)example\b|bob|\b{BOB}\b|77123\b|bexa7|小明"

    def told(path):
        return re.findall(telling, pat.page(path).replace("book or example", ""))

    assert all(map(told, pages))
    pat.send("/names", hidden="true")
    assert {path: told(path) for path in pages} == {path: [] for path in pages}
    assert re.search(r"Student \d and Student \d", pat.page("/similar"))


def test_a_moved_copy_runs_programs_with_the_given_files(tmp_path):
    program = (
        "import random\nprint(open('motto.txt').read(), random.randint(1, 6))\n"
        f"print(random.randint(1, 100) + int(input('More? ')))\n{SUMS}"
    )
    files = {"class/ann.py": program, "starter/motto.txt": "Onward"}
    files["solution/sums.py"] = f"MOTTO = 'motto.txt'\n{SUMS}"
    Office(tmp_path / "office", files).run("class", "-a", "sums")
    shutil.move(tmp_path / "office/grades/sums", tmp_path / "copy")
    shutil.rmtree(tmp_path / "office")
    blank = dict.fromkeys(["args", "call", "file", "text", "seed"], "")
    inputs = blank | {"dice": "4", "draws": "1-100=40"}
    with Marker(tmp_path / "copy") as lee:
        waiting = lee.act("ann", "try", **inputs)
        assert (waiting["screen"], waiting["is_waiting"]) == ("Onward 4\nMore? ", True)
        assert lee.act("ann", "try", answer="2", **inputs)["screen"].endswith("More? 2\n42\n")
        assert "ValueError" in lee.act("ann", "try", answer="x", **inputs)["ending"]
        assert (
            lee.act("ann", "try", **inputs | {"call": "double(21)"})["ending"] == "It returned 42"
        )
        assert "triple" in lee.act("ann", "try", **inputs | {"call": "triple(1)"})["ending"]
        assert "plain values" in lee.act("ann", "try", 400, **inputs | {"call": "double(n)"})
        assert "faces from 1 to 6" in lee.act("ann", "try", 400, **inputs | {"dice": "7"})


def test_the_judges_wordings_are_answered_by_row_and_hold_for_late_work(tmp_path):
    for part in ("assignments/treasure", "solution"):
        shutil.copytree(ROOT / "examples/semester" / part, tmp_path / part)
    office, checks = Office(tmp_path), "assignments/treasure/checks.py"
    office.edit(checks, "points=4", "points=4, needs=[finding_it]")
    right = (tmp_path / "solution/treasure.py").read_text()
    higher = right.replace("Go east.", "Go higher").replace("Go west.", "Go lower")
    turned = right.replace("Go east.", "Go lower").replace("Go west.", "Go higher")
    office.write({"class/a.py": higher, "class/b.py": f"{higher}\n# mine", "class/c.py": turned})
    office.run("class", "-a", "treasure")
    with Marker(tmp_path / "grades/treasure") as pat:
        forms = re.findall(r'"(/questions/\w+)".*?value="(\w+)"', pat.page("/questions"), re.DOTALL)
        for (address, stamp), verdict in zip(forms, ["accept", "refuse"], strict=True):
            pat.send(address, verdict=verdict, answers=stamp)
        assert [pat.mark_of(id) for id in "abc"] == [*[("unmarked", 10)] * 2, ("unmarked", 0)]
        assert "not sure" not in feedback(pat, "a")
        assert "Your instructor did not accept" in feedback(pat, "c")
        office.write({"late/d.py": f"print('Hello')\n{higher}", "late/e.py": f"{turned}\n# mine"})
        office.run("late", "--add")
        assert [pat.mark_of(id) for id in "de"] == [("unmarked", 10), ("unmarked", 0)]


def test_a_doubtful_check_is_passed_for_its_group_with_the_checks_that_need_it(tmp_path):
    programs = {"class/a.py": HALF, "class/b.py": f"{HALF}# mine", "class/c.py": HALF}
    office = Office(tmp_path, programs)
    office.edit(CHECKS, "agree, check", "agree, check, fail")
    office.edit(CHECKS, "points=4", "points=4, needs=[double]")
    doubt = 'if student.double(0):\n        fail("Is it?", review=True)\n    agree(student.double'
    office.edit(CHECKS, "agree(student.double", doubt)
    office.run("class")
    with Marker(office.out) as pat:
        pat.act("c", "settle", verdict="fail", check="double")
        pat.send("/groups/settle", member=pat.members("/doubts"), verdict="pass", check="double")
        assert [pat.mark_of(id) for id in "abc"] == [("graded", 10)] * 2 + [("graded", 0)]
        assert "not sure" not in feedback(pat, "a")


def test_a_score_for_a_needed_check_frees_the_checks_that_need_it(tmp_path):
    office = Office(tmp_path, {f"class/{id}.py": f"{HALF}# {id}" for id in "abcde"})
    office.edit(CHECKS, "points=4", "points=4, needs=[double]")
    office.run("class")
    office.write({"scores.csv": "id,double,halve\nb,6,\nd,6,0\ne,3,4\n"})
    office("adjust", "--from", "scores.csv")
    office("adjust", "a", "--check", "double", "--score", "6", "--accept")
    with Marker(office.out) as pat:
        pat.act("c", "override", field="score", value="6", **CHECK)
        assert pat.mark_of("c") == ("graded", 10)
    assert [office.scores[id] for id in "abd"] == [10, 10, 6]
    office("adjust", "a", "--check", "double", "--clear")
    office("adjust", "b", "--check", "double", "--score", "5")
    office("adjust", "e", "--check", "double", "--score", "2")
    assert [office.scores[id] for id in "abe"] == [0, 5, 6]


def test_in_a_lab_a_pass_frees_a_share_and_outlasts_changes_to_other_files(tmp_path):
    initials = INITIALS.replace("text.split())", "text.split()) or '?'")
    unsure = RIGHT | {"leap.py": NO_CENTURIES, "initials.py": initials}
    checks = """from grader import agree, check, fail

@check(points=6, file="initials.py")
def initials(student, solution):
    if student.initials("") != "":
        fail("Is it?", review=True)

@check(points=4, partial=True, needs=[initials])
def leap(student, solution):
    agree(student.is_leap, solution.is_leap, on=[(2023,), (2024,), (1900,), (2000,)])
"""
    office = Office(tmp_path, LAB | {"assignments/lab/checks.py": checks})
    office.write(inside("class/ann", unsure) | inside("class/bob", RIGHT))
    office.run("class", "-a", "lab")
    with Marker(tmp_path / "grades/lab") as pat:
        pat.act("ann", "settle", verdict="pass", check="initials")
        assert pat.mark_of("ann") == ("graded", 9)
        office.write(inside("class/ann", {"postage.py": "print(0)\n"}))
        office.run("class", "-a", "lab")
        page = pat.page("/doubts")
        assert "What has changed in postage.py" in page and "its file is the same" in page
        pat.act("ann", "settle", verdict="accept")
        assert pat.mark_of("ann") == ("graded", 9)


def test_ruff_is_put_in_a_beginners_words():
    source = (
        "import os  # noqa\ndef addUp(list):\n    spare = 1\n    return list\ndef b(list): ...\n"
    )
    found = [(line, text.split(",")[0].split(".")[0]) for line, text in suggestions_for(source)]
    assert found == [
        (1, "os is imported"),
        (2, "Give each function a docstring that says what it does"),
        (2, "Write the name of the function addUp in small letters"),
        (2, "list is the name of one of Python's built-ins"),
        (3, "spare is given a value that is never used"),
    ]
    assert suggestions_for("def broken(:\n\0") == ()
