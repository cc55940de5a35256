"""Under a late rule, no time goes unread or unnoticed."""

import shutil

import pytest
from office import HALF, LATE, Office, canvas_export, canvas_file
from support import SUMS

ON_TIME, THREE_DAYS = "Saturday, 31 October 2026, 7:07 PM", "Tuesday, 3 November 2026, 9:00 AM"
ANN, BOB = (f"{name}_assignsubmission_file/sums.py" for name in ("Ann Example_1", "Bob Example_2"))


def worksheet(ann, bob="-"):
    return (
        "Identifier,Full name,Grade,Maximum grade,"
        "Last modified (submission),Last modified (grade)\n"
        f'Participant 1,Ann Example,,10,"{ann}",-\nParticipant 2,Bob Example,,10,"{bob}",-\n'
    )


@pytest.fixture
def office(tmp_path):
    (office := Office(tmp_path, {})).late_rule()
    return office


def test_a_time_that_cannot_be_read_holds_the_student(office):
    stamps = {"ann": "2026-11-03 12:00:00.000000 EST", "bob": "2026-11-03 12:00 CST", "cy": ""}
    for name, stamp in stamps.items():
        office.write(
            {
                f"submitted/{name}/sums/{f}": t
                for f, t in [("sums.py", SUMS), ("timestamp.txt", stamp)]
            }
        )
    assert "of bob and cy cannot be read" in office.run("submitted")
    assert office.marks == {"ann": ("graded", 7), "bob": ("review", 10), "cy": ("review", 10)}
    office("adjust", "cy", "--submitted", "1 Nov 2026 9:00")
    office.late_rule(LATE.replace("New_York", "Chicago"))
    office.run("--add")
    assert office.marks == {"ann": ("review", 10), "bob": ("graded", 7), "cy": ("graded", 9)}
    office.write({"assignments/sums/assignment.toml": 'title = "Sums"'})
    office.run("--add")
    assert office.scores == {"ann": 10, "bob": 10, "cy": 10}


def test_the_rule_can_say_whether_the_day_comes_first(office):
    office.write({f"a/{ANN}": SUMS, "w.csv": worksheet("11/03/2026 09:00")})
    office.run("a", "--gradebook", "w.csv")
    assert office.marks == {"1": ("review", 10)}
    for day_first, score in (("true", 10), ("false", 7)):
        office.late_rule(f"{LATE}day_first = {day_first}")
        office.run("--add")
        assert office.scores == {"1": score}


def test_a_stale_worksheet_holds_new_work_until_a_fresh_one_comes(office):
    office.write({f"a/{ANN}": HALF, f"b/{ANN}": SUMS, f"b/{BOB}": SUMS})
    office.write({"old.csv": worksheet(ON_TIME), "new.csv": worksheet(THREE_DAYS, THREE_DAYS)})
    office.run("a", "--gradebook", "old.csv")
    for args in (["b", "--add"], ["--add"], ["b"]):
        assert office.run(*args).count("stale") >= 2
        assert office.marks == {"1": ("review", 10), "2": ("review", 10)}
    office.run("--add", "--gradebook", "new.csv")
    assert office.scores == {"1": 7, "2": 7}


def test_old_work_does_not_get_the_time_of_new_work(office):
    office.write({f"a/{ANN}": HALF, f"b/{BOB}": SUMS, f"c/{ANN}": SUMS})
    office.write({"old.csv": worksheet(ON_TIME), "new.csv": worksheet(THREE_DAYS, THREE_DAYS)})
    office.run("a", "--gradebook", "old.csv")
    for args in (["b", "--gradebook", "new.csv"], []):
        assert "shows newer work of 1" in office.run("--add", *args)
        assert office.marks == {"1": ("review", 4), "2": ("graded", 7)}
    for args in (["a"], []):
        assert "If the download is stale" in office.run("--add", *args)
        assert office.marks["1"] == ("review", 4)
    office.run("c", "--add")
    assert office.scores == {"1": 7, "2": 7}


def test_canvas_has_only_a_flag(office):
    flags = {"ann": False, "bob": True, "cy": True, "di": True}
    office.write({f"a/{canvas_file(n, 9000 + ord(n[0]), late)}": SUMS for n, late in flags.items()})
    office.write({"e.csv": canvas_export()})
    assert "set percent_if_flagged" in office.run("a", "--gradebook", "e.csv")
    office.late_rule("percent_if_flagged = 25")
    assert "Canvas may apply a late policy of its own" in office.run("a")
    assert office.upload == {"ann": 20, "bob": 15, "cy": 15, "di": 15}

    office.late_rule(f"{LATE}percent_if_flagged = 25")
    office.run("a")
    office("adjust", "cy", "--due", "2026-11-05")
    office("adjust", "di", "--submitted", "2026-11-01T09:00")
    assert office.upload == {"ann": 20, "bob": 15, "cy": 20, "di": 18}
    office.write({f"b/{canvas_file('di', 9999, True)}": HALF})
    office.run("b", "--add")
    assert office.marks["404"] == ("review", 3)


def test_a_month_that_two_languages_share_waits_for_the_rules_language(office):
    name = "a/7-1 - Ana Ban - {} lis 2026 2107/sums.py".format
    office.write({name(12): HALF, name(13): SUMS})
    assert "language under [late]" in office.run("a")
    assert office.marks == {"7": ("review", 10)}
    for language, score in (("hr", 10), ("pl", 0)):
        office.late_rule(f'{LATE}language = "{language}"')
        office.run("--add")
        assert office.scores == {"7": score}


def test_last_years_deadline_holds_the_class(office):
    office.write({"a/Lab_ann_attempt_2027-10-29-10-00-00_sums.py": SUMS})
    assert "Check the year" in office.run("a")
    assert office.marks == {"ann": ("review", 0)}
    office.late_rule(LATE.replace("2026", "2027"))
    office.run("--add")
    assert office.scores == {"ann": 10}


@pytest.mark.parametrize(
    ("first", "again"),
    [
        [f"Lab_ann_attempt_2026-{day}-10-00-00_sums.py" for day in ("10-30", "11-05")],
        [f"7-1 - Ann Example - {day}, 2026 907 AM/sums.py" for day in ("Oct 30", "Nov 5")],
        [canvas_file("ann", 9001), canvas_file("ann", 9005, late=True, file="sums-1.py")],
    ],
    ids=["Blackboard", "Brightspace", "Canvas"],
)
def test_the_same_work_sent_again_keeps_its_time(office, first, again):
    office.late_rule(f"{LATE}percent_if_flagged = 50")
    office.write({f"{folder}/{first}": SUMS for folder in ("first", "both", "changed")})
    office.write({f"again/{again}": SUMS, f"both/{again}": SUMS, f"changed/{again}": SUMS + "#"})
    for commands, score in [
        ([["both"], ["--add"]], 10),
        ([["first"], ["again"]], 10),
        ([["again"], ["first", "--add"]], 10),
        ([["changed"]], 5),
    ]:
        for args in commands:
            office.run(*args)
        assert list(office.scores.values()) == [score], commands
        shutil.rmtree(office.out)


def test_an_extension_in_moodle_holds_late_work_until_it_is_entered(office):
    status = '"Submitted for grading - Extension granted until: Friday, 6 November 2026, 8:00 PM"'
    sheet = worksheet(THREE_DAYS, THREE_DAYS).replace("name,", "name,Status,")
    sheet = sheet.replace("Ann Example,", f"Ann Example,{status},")
    sheet = sheet.replace("Bob Example,", "Bob Example,Submitted - 2 days 13 hours late,")
    office.write({f"a/{ANN}": SUMS, f"a/{BOB}": SUMS, "w.csv": sheet})
    assert "another deadline for 1" in office.run("a", "--gradebook", "w.csv")
    assert office.marks == {"1": ("review", 7), "2": ("graded", 7)}
    office("adjust", "1", "--due", "2026-11-06T20:00")
    assert office.scores == {"1": 10, "2": 7}
