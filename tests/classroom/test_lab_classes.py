"""A lab from the download to the upload: attempts, bonuses, adjustments and similar programs."""

import json
import re

import pytest
from labs import (
    CAFE,
    CHECKS,
    INITIALS,
    LAB,
    LEAP,
    NO_CENTURIES,
    POSTAGE,
    PRICES,
    RIGHT,
    TILL,
    inside,
)
from lms_support import WORKSHEET, rows_of
from office import LATE, Office, canvas_export, canvas_file
from support import ROOT, command, edited, write

from grader.course.starter import make_starter

FIRST = RIGHT | {"leap.py": NO_CENTURIES}


def office_for(folder, name, files):
    write(folder, {"lab": LAB, "cafe": CAFE}[name] | files)
    office = Office(folder)
    office.out = folder / "grades" / name
    return office


def canvas(folder, files, first=8000):
    named = (canvas_file("ann", id, file=name) for id, name in enumerate(files, first))
    return inside(folder, dict(zip(named, files.values(), strict=True)))


def test_one_file_that_is_sent_again_joins_the_others_by_every_route(tmp_path):
    first, again = canvas("first", FIRST), canvas("again", {"leap-1.py": LEAP}, 9000)
    both = canvas("both", FIRST) | canvas("both", {"leap-1.py": LEAP}, 9000)
    office = office_for(tmp_path, "lab", first | again | both | {"export.csv": canvas_export()})
    office.run("first", "--gradebook", "export.csv")
    assert (office.scores, office.upload) == ({"401": 9.75}, {"ann": 19.5})
    for words in (["again", "--add"], ["again", "--add"], ["first", "--add"], ["again"]):
        office.run(*words)
        assert office.scores == {"401": 10}, words
    assert "no such file: postage.py and initials.py" in " ".join(office.rows["401"]["notes"])
    for at, paths in enumerate((["both"], ["again", "first"])):
        office.out = tmp_path / f"out{at}"
        office.run(*paths, "-o", office.out)
        assert office.scores == {"401": 10}, paths


def test_attempts_in_one_download_are_joined_and_a_new_module_reaches_the_old_program(tmp_path):
    attempt = "class/310552-77104 - Mara Quill - Sep 14, 2026 {} PM"
    files = inside(attempt.format(907), {"till.py": TILL, "prices.py": "def price_of(n): return 1"})
    office = office_for(tmp_path, "cafe", files | {f"{attempt.format(909)}/prices.py": PRICES})
    office.run("class")
    assert list(office.marks.values()) == [("graded", 12)]


def test_an_empty_last_attempt_in_a_download_leaves_the_one_before_it_for_review(tmp_path):
    attempt = "class/310552-77104 - Mara Quill - Sep 14, 2026 {} PM"
    files = inside(attempt.format(707), {"till.py": TILL, "prices.py": PRICES})
    office = office_for(tmp_path, "cafe", files | {f"{attempt.format(909)}/till.py": ""})
    office.run("class")
    assert list(office.marks.values()) == [("review", 12)]


def test_two_scripts_in_the_file_of_one_are_held(tmp_path):
    checks = CHECKS.replace(
        'student.initials, solution.initials, on=[("big red bus",), ("",)]',
        'student, solution, on=[script("a b"), script("c d e")]',
    )
    script = f"{INITIALS}print(initials(input()))\n"
    lab = {"assignments/lab/checks.py": checks, "solution/lab/initials.py": script}
    office = office_for(tmp_path, "lab", lab | {"class/ann/postage.py": POSTAGE + script})
    office.write({"class/bob/postage.py": f"{POSTAGE}input('Press Enter')"})
    office.run("class", "-a", "lab")
    assert office.marks == {"ann": ("review", 3), "bob": ("graded", 3)}


def test_an_untouched_starter_does_not_replace_earlier_work(tmp_path):
    office = office_for(
        tmp_path, "cafe", inside("first/ann", {"till.py": TILL, "prices.py": PRICES})
    )
    office.run("first")
    office.write(
        inside("again/ann", {"till.py": f"{TILL}# Neater.", "prices.py": make_starter(PRICES, "")})
    )
    office.run("again", "--add")
    assert office.scores == {"ann": 12}


@pytest.mark.parametrize("names", [list(RIGHT), ["ann_leap.py", "ann_postage.py"], ["leap.py"]])
def test_loose_files_get_advice_and_nobody_is_graded(tmp_path, names):
    office = office_for(tmp_path, "lab", inside("class", dict.fromkeys(names, LEAP)))
    assert "as in class/ann/leap.py" in office.run("class", status=2)
    assert not office.out.exists()


def test_any_file_of_a_lab_grades_that_lab_in_the_terminal(tmp_path):
    office = office_for(tmp_path, "lab", inside("ann", FIRST))
    assert "Score: 9.75 of 10" in office.run("ann/postage.py", status=1)


def test_a_bonus_and_a_share_agree_with_penalties_adjustments_and_recovery(tmp_path):
    wrong = edited("count // 5", "count // 5 + (count == 1)", PRICES)
    name = "class/{} - Mara Quill - Nov 1, 2026 1007 AM"
    files = inside(name.format("1-77104"), {"till.py": TILL, "prices.py": wrong})
    settings = "assignments/cafe/assignment.toml"
    office = office_for(tmp_path, "cafe", files | {settings: f"{CAFE[settings]}[late]\n{LATE}"})
    assert "0 with full marks" in office.run("class")
    [(id, row)] = office.rows.items()
    assert (row["score"], row["penalty"]) == (10, 1)  # 3 + 6 + 2, less a tenth of 10
    assert row["checks"][0]["cases"] == {"right": 3, "all": 4, "score": 3}
    assert json.loads((office.out / "results.json").read_text())["max_score"] == 10
    office("adjust", id, "--check", "price_of", "--score", "3.5")
    office.run("class", "-o", "new")
    office("adjust", "--from", office.out / "results.json", "-o", "new")
    office.out = tmp_path / "new"
    assert office.scores == {id: 10.5}


def test_a_bonus_says_which_check_it_waits_for(tmp_path):
    office = office_for(tmp_path, "cafe", {"ann/prices.py": PRICES})
    said = " ".join(office.run("ann/prices.py", status=1).split())
    assert "Bonus on offer: crowds, for 2 points. It earns nothing until bill passes." in said


def test_a_bonus_is_capped_for_moodle_which_would_skip_it(tmp_path):
    files = inside(
        "class/Mara Quill_88412_assignsubmission_file", {"till.py": TILL, "prices.py": PRICES}
    )
    office = office_for(tmp_path, "cafe", files | {"sheet.csv": WORKSHEET})
    assert "12 as 10" in office.run("class", "--gradebook", "sheet.csv")
    assert float(rows_of((office.out / "upload.csv").read_bytes())[1][4]) == 10


def test_an_answer_settles_the_cases_that_waited_for_it(tmp_path):
    solution = f'{POSTAGE}print("Heavy" if kilos > 5 else "Light")\n'
    own = solution.replace("Heavy", "By lorry").replace("Light", "By bike")
    files = {
        "class/ann/postage.py": own,
        "class/bob/postage.py": edited("3 + 2 * kilos", "min(20, 3 + 2 * kilos)", own),
    }
    checks = edited('file="postage.py"', 'file="postage.py", partial=True', CHECKS)
    office = office_for(
        tmp_path,
        "lab",
        files | {"solution/lab/postage.py": solution, "assignments/lab/checks.py": checks},
    )
    office.run("class")
    assert office.marks == {"ann": ("review", 0), "bob": ("review", 0)}
    [row] = re.findall(r"<td><code>(\w+)</code>", (office.out / "report.html").read_text())
    office("questions", "--accept", row)
    assert office.scores == {"ann": 3, "bob": 2}
    office("questions", "--refuse", row)
    assert office.scores == {"ann": 0, "bob": 0}


def test_one_copied_file_is_found_among_honest_ones(tmp_path):
    honest = [path.read_text() for path in sorted(ROOT.glob("benchmarks/honest/password/*.py"))]
    files = {f"class/s{n}/postage.py": text for n, text in enumerate(honest[:12])}
    files |= {f"class/s{n}/initials.py": text for n, text in enumerate([*honest[1:12], honest[1]])}
    checks = (
        "from grader import *\n@check(points=1)\ndef it(student): expect(student.is_leap(4), True)"
    )
    office = office_for(tmp_path, "lab", files | {"assignments/lab/checks.py": checks})
    office.run("class")
    pairs = json.loads(command("similar", "--json", cwd=tmp_path).stdout)["pairs"]
    flagged = [(pair["file"], pair["students"]) for pair in pairs if pair["flagged"]]
    assert flagged == [("initials.py", ["s0", "s11"])]
    report = (office.out / "report.html").read_text()
    assert "Pass rate of each exercise" in report and "leap.py was not handed in" in report
