"""Marks that were made in copies of the output folder."""

import contextlib
import itertools
import random
import shutil

import pytest
from markers import ANN, BOB, CY, DI, DOCSTRINGS, EVE, NAMES, Marker
from office import NONE, SETTINGS, canvas_file

from grader.classroom.gradebook.marks import ClassMarks
from grader.classroom.opening import append_to_folder, read_folder


def copy(office, name):
    return shutil.copytree(office.out, office.folder / name)


def style(office, out, student, score):
    office("adjust", student, "--check", "style", "--score", score, "--as", out, "-o", out)


def test_merging_twice_changes_nothing_and_one_undo_takes_it_back(unmarked):
    copy(unmarked, "lee"), copy(unmarked, "sam")
    style(unmarked, "lee", ANN, 9)
    style(unmarked, "sam", BOB, 3)
    said = unmarked("merge", "lee", "sam")
    assert "style by lee: mean 9 of 10, for 1 student.\nstyle by sam: mean 3 of 10" in said
    assert unmarked.upload == {"ann": 19, "bob": 7}
    before = unmarked.outputs(), unmarked("history")
    assert "Nothing new" in unmarked("merge", "sam", "lee")
    assert (unmarked.outputs(), unmarked("history")) == before

    unmarked("undo")
    assert unmarked.upload == {}
    unmarked("merge", "lee")
    assert unmarked.upload == {"ann": 19}
    unmarked("undo", "-o", "lee")
    unmarked("merge", "lee")
    assert unmarked.upload == {}


def test_a_correction_is_not_undone_by_merging_again(unmarked):
    copy(unmarked, "lee")
    style(unmarked, "lee", ANN, 2)
    unmarked("merge", "lee")
    unmarked("adjust", ANN, "--check", "style", "--score", 7)
    style(unmarked, "lee", BOB, 5)
    unmarked("merge", "lee")
    assert unmarked.upload == {"ann": 17, "bob": 9}
    style(unmarked, "lee", ANN, 3)
    assert "Held until you settle them" in unmarked("merge", "lee")
    assert unmarked.upload == {"bob": 9}


def test_markers_who_disagree_hold_the_student_until_a_side_is_taken(unmarked):
    with Marker(copy(unmarked, "lee"), "Lee") as lee, Marker(unmarked.out) as pat:
        lee.deduct(ANN, NAMES), pat.deduct(ANN, DOCSTRINGS)
        lee.deduct(BOB, NAMES), pat.set(BOB, "score", "8", "style")
        lee.act(CY, "settle", verdict="accept"), lee.act(CY, "deduct-nothing")
        pat.set(CY, "score", "6", "double"), pat.act(CY, "settle", verdict="accept")
        unmarked("merge", "lee")
        assert unmarked.upload == {"bob": 12}
        assert (
            "Markers disagree on style: Lee gave 8 and Pat gave 7." in unmarked.rows[ANN]["notes"]
        )
        assert "Take this" in pat.page("/doubts")
        assert "Choose between them" in pat.act(ANN, "settle", 400, verdict="accept")
        pat.act(ANN, "side", dispute=0, side=0), pat.act(CY, "side", dispute=0, side=0)
    unmarked("merge", "lee")
    assert unmarked.upload == {"ann": 18, "bob": 12, "cy": 14}


def test_a_mark_on_older_work_is_held_even_after_an_accept(unmarked):
    copy(unmarked, "lee")
    style(unmarked, "lee", BOB, 9)
    unmarked("adjust", BOB, "--comment", "See me")
    unmarked.write({f"late/{canvas_file('bob', 9001)}": NONE})
    unmarked.run("late", "--add")
    unmarked("adjust", BOB, "--accept")
    unmarked("merge", "lee")
    assert (unmarked.marks[BOB], unmarked.upload) == (("review", 9), {})


def test_the_rubrics_of_copies_become_one(unmarked):
    lees = copy(unmarked, "lee")
    unmarked.edit(SETTINGS, '"No docstrings" = 3', '"Only in the copy" = 4')
    unmarked.run("--add", "-o", "lee")
    with Marker(lees, "Lee") as lee, Marker(unmarked.out) as pat:
        lee.act(ANN, "new-deduction", text="Too long", points="1")
        lee.deduct(ANN, "only in the copy")
        pat.act(BOB, "new-deduction", text="too long.", points="2")
        assert "The rubric has changed" in unmarked("merge", "lee")
        assert unmarked.upload == {}
        assert "Markers gave different points" in pat.page("/doubts")
        pat.change("too long", "2")
    assert unmarked.upload == {"ann": 14, "bob": 12}


def test_nothing_is_merged_unless_every_folder_is_a_copy(unmarked):
    copy(unmarked, "lee")
    style(unmarked, "lee", ANN, 9)
    assert "no copy of an output folder" in unmarked("merge", "lee", "class", status=2)
    shutil.copytree(unmarked.folder / "assignments/sums", unmarked.folder / "assignments/other")
    unmarked.write({"assignments/other/assignment.toml": 'title = "Other"\nfile = "sums.py"'})
    unmarked.run("class", "-a", "other", "-o", "other")
    assert "holds the marks of other" in unmarked("merge", "lee", "other", status=2)
    assert "merge" not in unmarked("history").replace(str(unmarked.folder), "")


def stored(out):
    with read_folder(out) as store:
        return ClassMarks.current(store).results().students


def merged(into, *copies):
    for source in copies:
        with read_folder(source) as theirs, append_to_folder(into, "Pat") as ours:
            ours.merge(theirs.portable_rows(), [source.name])


@pytest.mark.parametrize("seed", range(3))
def test_any_order_gives_the_same_marks_and_the_pages_show_those(unmarked, seed):
    chance, outs = random.Random(seed), [copy(unmarked, name) for name in "abc"]
    with contextlib.ExitStack() as stack:
        markers = [stack.enter_context(Marker(out, out.name)) for out in outs]
        for _ in range(60):
            one, id = chance.choice(markers), chance.choice([ANN, BOB, CY, CY, DI, EVE])
            number, deduction = str(chance.randrange(4)), chance.choice([NAMES, DOCSTRINGS])
            action, *args = chance.choice(
                [
                    *[(one.deduct, id, deduction, chance.random() < 0.7)] * 3,
                    (one.act, id, "deduct-nothing"),
                    (one.set, id, "score", number, chance.choice(["style", "double"])),
                    (one.set, id, "total", chance.choice(["", "", "EX", number])),
                    (one.change, deduction, number),
                    (one.send, "/undo"),
                    (one.act, id, "settle"),
                    (one.act, id, "side"),
                    (one.act, id, "comment"),
                ]
            )
            more = {"verdict": "accept", "dispute": 0, "side": 1, "comment": number, "text": number}
            action(*args, status=None, **more if action == one.act else {})
            if chance.random() < 0.1:
                merged(one.desk.path, chance.choice(outs))
            with one.desk.view() as view:
                assert view.marks.results().students == stored(one.desk.path)

    outcomes = []
    for number, order in enumerate(itertools.permutations(outs)):
        merged(out := copy(unmarked, f"order{number}"), *order, order[0])
        outcomes.append(stored(out))
    merged(outs[0], *outs[1:])
    assert outcomes == [stored(outs[0])] * 6
    assert any(note.kind == "disagreement" for one in outcomes[0] for note in one.notes)
    assert not any(student.open_items for student in outcomes[0] if student.status == "graded")


def test_marks_typed_into_a_copy_are_merged_once_and_can_disagree(unmarked):
    copy(unmarked, "lee")
    unmarked.edit("lee/grades.csv", "unmarked,10,20,6,4,", "unmarked,10,20,6,4,9")
    unmarked("merge", "lee")
    assert (unmarked.upload, unmarked.rows[ANN]["by_hand"][0]["marker"]) == ({"ann": 19}, "lee")
    unmarked("adjust", ANN, "--check", "style", "--score", 7)
    unmarked("adjust", BOB, "--check", "style", "--score", 1)
    assert "Nothing new" in unmarked("merge", "lee/gradebook.sqlite")
    unmarked.edit("lee/grades.csv", "unmarked,4,20,0,4,", "unmarked,4,20,0,4,five")
    assert "Row 3" in unmarked("merge", "lee", status=2)
    unmarked.edit("lee/grades.csv", "five", "5")
    unmarked("merge", "lee")
    assert (unmarked.upload, unmarked.marks[BOB][0]) == ({"ann": 17}, "review")


def test_typed_marks_that_the_copy_set_aside_are_named(unmarked):
    copy(unmarked, "lee")
    unmarked.edit("lee/grades.csv", "unmarked,10,20,6,4,", "unmarked,10,20,6,4,9")
    style(unmarked, "lee", BOB, 5)
    assert "has typed marks that the copy lacks" in unmarked("merge", "lee")
    unmarked("adjust", "--from", *unmarked.folder.glob("lee/replaced/*/grades.csv"), "-o", "lee")
    assert "typed marks" not in unmarked("merge", "lee")
    assert unmarked.upload == {"ann": 19, "bob": 9}


def test_a_gradebook_by_itself_is_whole_at_any_time_and_under_any_name(unmarked):
    lees = copy(unmarked, "lee")
    with Marker(lees, "Lee") as lee, lee.desk.view():  # a connection stays open
        lee.deduct(ANN, NAMES)
        shutil.copy(lees / "gradebook.sqlite", unmarked.folder / "gradebook (1).sqlite")
    unmarked.write({"grades.csv": "id,score\nbob,1\n"})
    unmarked("merge", "gradebook (1).sqlite")
    assert unmarked.upload == {"ann": 18}


def test_a_copy_of_another_class_is_refused_though_its_ids_fit(unmarked):
    copy(unmarked, "lee")
    names = enumerate(["ann", "bob", "cy"], 9001)
    unmarked.write({f"other/{canvas_file(name, id)}": NONE for id, name in names})
    unmarked.run("other", "--gradebook", "export.csv", "-o", "sam")
    unmarked("adjust", EVE, "--score", 3, "-o", "sam")
    assert "sam holds another class" in unmarked("merge", "lee", "sam", status=2)
    unmarked.run("class", "-o", "own")
    style(unmarked, "own", ANN, 9)
    unmarked("merge", "own")
    assert unmarked.upload == {"ann": 19}


@pytest.mark.parametrize("scores", [("0", "EX"), ("EX", "0")])
def test_zero_against_excused_holds_a_student_without_work(unmarked, scores):
    copy(unmarked, "lee")
    for out, score in zip(("lee", unmarked.out), scores, strict=True):
        for student in (DI, EVE):
            unmarked("adjust", student, "--score", score, "-o", out)
    assert "Held until you settle them" in unmarked("merge", "lee")
    assert (unmarked.marks[DI][0], unmarked.marks[EVE][0], unmarked.upload) == (
        "review",
        "review",
        {},
    )
    with Marker(unmarked.out) as pat:
        assert "excused them" in pat.page("/doubts")
        pat.act(DI, "side", dispute=0, side=scores.index("0"))
        pat.act(EVE, "side", dispute=0, side=scores.index("EX"))
    assert unmarked.upload == {"di": 0, "eve": "EX"}
