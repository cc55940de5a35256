"""The cases that `grade suggest` and `grade verify` offer can be pasted, and then tell."""

import json
import re

import pytest
from support import eventually, rows_in, write

from grader.classroom.observer import Observer
from grader.classroom.review.desk import Desk
from grader.classroom.review.roll import Share
from grader.web.app import make_app

SOLUTION = """
def fee(age):
    if age < 18:
        return 5
    return 9 + max(age - 65, 0)

class Tank:
    def __init__(self):
        self.litres = 0
    def fill(self, litres):
        self.litres = min(self.litres + litres, 40)

if __name__ == "__main__":
    days = int(input("Days: "))
    print("Cost:", days * 7 if days < 10 else days * 6)
"""
CHECKS = """
from grader import agree, check, script

def once(program):
    tank = program.Tank()
    tank.fill(25)
    return tank.litres

@check(points=1)
def fee(student, solution):
    agree(student.fee, solution.fee, on=[(10,), (30,), ])  # fee

@check(points=1)
def tank(student, solution):
    agree(student, solution, on=[once, ])  # tank

@check(points=1)
def cost(student, solution):
    agree(student, solution, on=[script("3"), script("20"), ])  # cost
"""
CLASS = {
    "ann": SOLUTION.replace("age < 18", "age <= 18"),
    "bo": SOLUTION.replace("age < 18", "age < 19").replace("days < 10", "days <= 10"),
    "cy": SOLUTION.replace("self.litres + litres", "litres"),
    "di": SOLUTION.replace("Cost:", "You pay"),
    "ed": SOLUTION.replace("return 5", "return 6"),
}


@pytest.fixture
def paste(tmp_path):
    """Lays out the course, and gives a way to add a case to a check."""
    files = {"assignment.toml": 'title = "Fees"', "checks.py": CHECKS}
    write(tmp_path / "assignments/hw", files)
    write(tmp_path, {"solution/hw.py": SOLUTION, **{f"class/{n}.py": t for n, t in CLASS.items()}})

    def paste(check, case):
        path, end = tmp_path / "assignments/hw/checks.py", f"])  # {check}"
        path.write_text(path.read_text().replace(end, f"{case}, {end}"))

    return paste


def test_suggestions_change_nothing_until_they_are_pasted(tmp_path, grade, paste):
    grade("class", status=0)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    found = json.loads(grade("suggest", "--json", status=0).stdout)["suggestions"]
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert found[0] == {"check": "fee", "case": "(18,)", "students": ["ann", "bo"]}
    assert {one["check"]: one["students"] for one in found[1:]} == {"tank": ["cy"], "cost": ["bo"]}
    for one in found:
        paste(one["check"], one["case"])
    grade("class", status=0)
    scores = {id: row["score"] for id, row in rows_in(tmp_path / "grades/hw").items()}
    assert scores == {"ann": 2, "bo": 1, "cy": 2, "di": 3, "ed": 2}


def test_the_terminal_and_the_review_show_both_answers(tmp_path, grade, paste):
    grade("class", status=0)
    desk = Desk(tmp_path / "grades/hw", "Pat", Share(), Observer())
    client = make_app(desk).test_client()
    assert "It changes no mark." in client.get("/cases").text
    client.get("/cases?search=")
    eventually(lambda: "Search again" in client.get("/cases").text)
    for shown in (client.get("/cases").text, grade("suggest", status=0).stdout):
        assert "2 students pass fee, but differ on fee(18)" in shown
        assert "fee(18) returned 5, but 9 was due." in shown
    desk.close()


def test_verify_offers_cases_and_only_notes_what_none_can_catch(grade, paste):
    said = grade("verify", status=1).stdout
    offers = re.findall(r"Add (.*) to the cases of (\w+), to catch", said)
    assert {check for _, check in offers} == {"fee", "tank", "cost"}
    for case, check in offers:
        paste(check, case)
    assert "Add " not in grade("verify", status=0).stdout


def test_a_bug_that_changes_nothing_is_a_fault_only_if_strict(tmp_path, grade):
    source = "def size(n: int):\n    return 0 if n < 250000 else n - 250000\n"
    write(tmp_path, {"mine.py": source})
    grade("new", "hw", "--solution", "mine.py", status=0)
    note = grade("verify", status=0).stdout.partition("note   No case was found")[2]
    assert "n < 250000 -> n < 250001" in note
    assert "n < 250000 -> n < 250001" in grade("verify", "--strict", status=1).stdout
