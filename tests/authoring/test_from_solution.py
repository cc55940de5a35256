"""`grade new --solution`: its checks pass other right programs, and fail wrong ones."""

import ast
from textwrap import dedent

import pytest
from drafted import results_of
from support import edited, needs, write

from grader.authoring.cases.case import Case
from grader.authoring.drafting.markers import with_markers
from grader.course.starter import make_starter
from grader.errors import GraderError

LEAP = "def leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
SEARCH = '''
def search(x, seq):
    """Where x belongs: search(5, [1, 4, 9]) is 2."""
    for at, item in enumerate(seq):
        if x <= item:
            return at
    return len(seq)
'''
ACCOUNT = """
class Account:
    def __init__(self, owner):
        self.owner, self.balance = owner, 0
    def deposit(self, amount):
        self.balance += amount
    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("too much")
        self.balance -= amount
    def __str__(self):
        return f"{self.owner}: {self.balance:.2f}"
"""
MENU = """
total = 0
while True:
    choice = input("(a)dd, (d)ouble or (q)uit: ")
    if choice == "a":
        total += int(input("Number: "))
    elif choice == "d":
        total *= 2
    elif choice == "q":
        break
print("Total:", total)
"""
SENTINEL = """
passed = 0
while (line := input("Score: ")) != "done":
    if int(line) >= 60:
        passed += 1
print("Passed:", passed)
"""
GUESS = """
import random
secret = random.randint(1, 50)
while (guess := int(input("Guess: "))) != secret:
    print("Too low" if guess < secret else "Too high")
print("Right")
"""
RAIN = """
import csv, sys
with open(sys.argv[1]) as file:  # such as rain.csv
    print("Wet days:", sum(int(row["mm"]) > 10 for row in csv.DictReader(file)))
"""
CHEAPEST = """
def cheapest(offers):
    # cheapest([("Ann", 5), ("Bo", 3), ("Cy", 4)])
    return min(offers, key=lambda offer: offer[1])[0]
"""
SORT = """
def ordered(numbers):
    numbers.sort()
    return numbers
"""
BOX = """
word = input("Word: ")
print("#" * 12)
print("#" + word.ljust(10) + "#")
"""
TWICE = """
PRICES = {"tea": 2, "bun": 3}
def cost(item, rule):
    return rule(PRICES[item])
"""
PIN = """
tries = 1
while input("PIN: ") != "4321":
    tries += 1
print("Tries:", tries)
"""
CENTURY = "def century(year: int):\n    return (year - 1) // 100 + 1\n"
MIRROR = "def is_palindrome(text):\n    return text == text[::-1]\n"
ACRONYM = """
def acronym(name: str):
    return "".join(word[0] for word in name.upper().split() if word not in ("OF", "THE"))
"""
GREET = """
def ask_age(limit: int):
    age = int(input("Age: "))
    print("Welcome" if age >= limit else "Too young")
"""
STAR = """
import turtle
side = int(input("Side: "))
for _ in range(5):
    turtle.forward(side * 10)
    turtle.right(144)
"""
DEAL = """
import random
deck = list(range(1, 9))
random.shuffle(deck)
print("Sum:", sum(deck[:3]) + int(random.random() * 6))
"""
LOG = """
def note(town: str, mm: int):
    with open("log.txt", "a") as file:
        file.write(f"{town},{mm}\\n")
"""
SHOP = """
PRICES = {"Tea": 2, "Iced Bun": 3}
paid = float(input("Paid: ").strip("$"))
print("Change:", paid - PRICES[input("Item: ").title()])
"""
AGAIN = """
total = 0
while True:
    total += int(input("Number: "))
    if input("More? [Y/N] ").upper()[0] == "N":
        break
print("Total:", total)
"""
HANGMAN = """
import random
word, tried, lives = random.choice(["moon", "peach"]), "", 3
while lives and set(word) - set(tried):
    tried += (guess := input("Guess: "))
    lives -= guess not in word
print("Lives left:", lives)
"""
WORDS = """
with open("story.txt") as file:
    print("Words:", sum(len(line.split()) for line in file))
"""
MIX = """
MIXES = {("blue", "red"): "purple", ("blue", "yellow"): "green", ("red", "yellow"): "orange"}
pair = tuple(sorted([input("One: "), input("Another: ")]))
print(MIXES[pair] if pair in MIXES else "Error")
"""
GUESTS = """
total = 0
while name := input("Guest: "):
    total += int(input(f"How many come with {name}? "))
print("Seats:", total)
"""
# Each has a solution, a change that leaves it right by the handout, and one that makes it wrong.
PROBLEMS = {
    "a year that only a remainder leads to": (LEAP, ("% 4 == 0", "% 4 < 1"), ("!= 0", ">= 0")),
    "lists stay sorted like the example": (
        SEARCH,
        ("    for at", "    return sum(item < x for item in seq)\n    for at"),
        ("<=", "<"),
    ),
    "no tie is left to chance": (CHEAPEST, ("min(offers", "min(offers[::-1]"), ("[1])", "[0])")),
    "a class, under other inner names": (ACCOUNT, ("balance", "_money"), (" > ", " >= ")),
    "a menu gets only its choices": (MENU, ('elif choice == "q"', "else"), ("*= 2", "+= 2")),
    "a sentinel": (SENTINEL, ('!= "done"', 'not in ("done", "")'), (">= 60", "> 60")),
    "a secret": (GUESS, ("randint(1, 50)", "randrange(50) + 1"), ("< secret", "> secret")),
    "a file named by an argument": (RAIN, ("Wet days:", "Days of rain"), ("> 10", ">= 10")),
    "a function that asks": (GREET, ("Age: ", "How old? "), (">=", ">")),
    "a list changed by the way": (SORT, ("s.sort()", "s = sorted(numbers)"), ("()", "(key=abs)")),
    "a picture of signs": (BOX, ("Word: ", "Please type a word: "), ("ljust", "rjust")),
    "a table and a function": (TWICE, ("S[item]", "S.get(item, 0)"), ('"bun": 3', '"bun": 5')),
    "a code of digits": (PIN, ('input("PIN: ") != "4321"', "int(input()) != 4321"), ("+=", "*=")),
    "a multiple of a divisor": (CENTURY, ("- 1) // 100 + 1", "+ 99) // 100"), (" - 1", "")),
    "a mirrored text": (MIRROR, ("text ==", "text[:] =="), ("text[::-1]", "text[:1]")),
    "a word in a phrase": (ACRONYM, ("word[0]", "word[:1]"), (".upper()", ".title()")),
    "a shuffle and random()": (
        DEAL,
        ("int(random.random() * 6)", "random.randint(0, 5)"),
        ("[:3]", "[1:3]"),
    ),
    "a file that is added to": (LOG, ('"a"', '"a+"'), ('"a"', '"w"')),
    "a price with its sign, and any case": (SHOP, ('.strip("$")', "[1:]"), (".title()", "")),
    "a choice by its first letter": (AGAIN, ('[0] == "N"', ' != "Y"'), ("+= int", "= int")),
    "the letters of a secret": (HANGMAN, ('"Guess: ")', '"Letter: ")[-1]'), ('"", 3', '"", 4')),
    "a text without a sample": (WORDS, ("split()", 'split(" ")'), ("line.split()", "line")),
    "a table of pairs": (MIX, ("MIXES[pair]", "MIXES.get(pair)"), ("sorted", "list")),
    "a name in a prompt": (GUESTS, ("How many come", "Number"), ("total +=", "total =")),
    "a drawing": (STAR, ("right(144)", "left(144)"), ("144", "72")),
}


def cases_in(path):
    """Returns the source of each case in a file of checks."""
    lists = [n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Assign)]
    return [ast.unparse(case) for one in lists for case in getattr(one.value, "elts", [])]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_untouched_checks_tell_right_from_wrong(tmp_path, isolation, problem):
    solution, *changes = PROBLEMS[problem]
    write(tmp_path, {"rain.csv": "day,mm\nMon,4\nTue,22\nWed,7\n"})
    programs = [edited(old, new, solution) for old, new in changes]
    right, wrong = results_of(programs, solution, tmp_path, isolation)
    assert sum(check.max_score for check in right.checks) == right.score == 100
    assert wrong.score < 70


def test_a_lab_is_proved_at_once_and_is_the_same_each_time(tmp_path, grade):
    write(tmp_path, {"leap.py": LEAP, "scores.py": SENTINEL})
    for course in ("one", "two"):
        files = ["leap.py", "scores.py"]
        done = grade("new", "lab", "--solution", *files, "--course", course, status=0)
    assert "grade SUBMISSIONS -a lab --course two" in done.stdout
    for name in ("checks.py", "hidden.py"):
        one, two = (tmp_path / course / "assignments/lab" / name for course in ("one", "two"))
        assert one.read_text() == two.read_text()
    public, hidden = (cases_in(two.with_name(name)) for name in ("checks.py", "hidden.py"))
    assert hidden and not set(public) & set(hidden)
    assert "year %" not in (tmp_path / "two/starter/lab/leap.py").read_text()
    grade("verify", "--course", "two", status=0)


@needs("numpy")
def test_arrays_are_written_as_literals_and_their_package_is_required(tmp_path, grade):
    source = "import numpy as np\n\ndef cold(days: np.ndarray):\n    return (days < 0).sum(0)\n"
    write(tmp_path, {"mine.py": source})
    grade("new", "hw", "--solution", "mine.py", status=0)
    assert 'requires = ["numpy"]' in (tmp_path / "assignments/hw/assignment.toml").read_text()
    assert grade("solution/hw.py").returncode == 0


def test_the_class_sets_aside_only_a_case_without_a_branch(tmp_path, grade):
    solution = LEAP + "\ndef total(prices: list[int]):\n    return sum(prices)\n"
    common = solution.replace("!= 0", ">= 0").replace("sum(prices)", "sum(prices[1:], prices[0])")
    write(tmp_path, {"mine.py": solution, "class/cy.py": solution})
    write(tmp_path, {"class/ann.py": common, "class/bo.py": common})
    said = grade("new", "hw", "--solution", "mine.py", "--class", "class", status=0).stdout
    checks = tmp_path / "assignments/hw/checks.py"
    assert "# ([],),  # 2 of 3 students differ" in checks.read_text()
    assert "differ on ([],). The handout may be silent" in said
    assert "00,). The solution has a branch for it" in said
    assert {"(1700,)", "(1800,)", "(1900,)", "(2100,)"} & set(cases_in(checks))


def test_a_call_that_many_students_have_is_an_example(tmp_path, grade):
    solution = "def ends(a):\n    while a == 0:\n        pass\n    return a[:2] == a[-2:]\n"
    right = "def ends(a):\n    return a.endswith(a[:2])\n# ends('edited') is True\n"
    write(tmp_path, {"mine.py": solution})
    write(
        tmp_path, {f"class/{name}.py": right + "# ends(7), ends(0)" for name in ("ann", "bo", "cy")}
    )
    said = grade("new", "hw", "--solution", "mine.py", "--class", "class", status=0).stdout
    assert "Many students have ends('edited')" in said
    assert "(7,)" not in (tmp_path / "assignments/hw/checks.py").read_text()
    assert grade("class/ann.py").returncode == 0


def test_a_file_is_a_sample_only_if_the_code_could_read_it_and_that_is_said(tmp_path, grade):
    solution = "print(len(open(input('File: ')).read().split()), 'words')\n"
    write(tmp_path, {"mine.py": solution, "marks.csv": "Ann,3\n", "poem.txt": "a b\nc\nd e f\n"})
    said = grade("new", "hw", "--solution", "mine.py", status=0).stdout
    assert "Students will see all or parts of poem.txt." in said
    assert not [path for path in tmp_path.glob("*/**/*.*") if "Ann,3" in path.read_text()]


def test_it_says_what_it_could_not_reach_and_which_example_would_help(tmp_path, grade):
    source = """
        def area(shape):
            return shape.size().wide * 2

        def door(code: str):
            if sum(map(ord, code)) == 5:
                return "open"
            return "shut"
    """
    write(tmp_path, {"mine.py": dedent(source)})
    said = grade("new", "hw", "--solution", "mine.py", status=0).stdout
    assert "Every case of door has the same outcome" in said
    assert "no check for area" in said and "as in area(shape)" in said
    lines = (tmp_path / "solution/hw.py").read_text().splitlines()
    line = lines.index('        return "open"') + 1
    assert f"No case reaches line {line} of" in said


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def f(:\n", "mine.py, line 1"),
        ("RATE = 3\n", "no function, class or program"),
        ("import absent_package\nprint(input())\n", "absent_package"),
        ("def f(n):\n    return 2 * n\nprint(f(2), open('a.dat').read())\n", "a sample a.dat"),
        ("def years(dates):\n    return [one.year for one in dates]\n", "nearly every input"),
        ("while True:\n    pass\n", "No check could be made"),
        ("print(open('names.dat').readline())\n", "a sample names.dat beside the solution"),
    ],
)
def test_nothing_is_written_if_nothing_can_be_checked(tmp_path, grade, source, says):
    write(tmp_path, {"mine.py": source})
    done = grade("new", "hw", "--solution", "mine.py", status=2)
    assert says in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_a_solution_in_its_place_stays_as_it_is_and_nothing_is_overwritten(tmp_path, grade):
    write(tmp_path, {"solution/hw.py": LEAP})
    grade("new", "hw", "--solution", "solution/hw.py", status=0)
    assert (tmp_path / "solution/hw.py").read_text() == LEAP
    assert "pass" in (tmp_path / "starter/hw.py").read_text()
    assert "exists already" in grade("new", "hw", "--solution", "solution/hw.py", status=2).stderr


def test_the_solution_runs_only_in_the_sandbox(tmp_path, grade):
    target = tmp_path / "escaped.txt"
    write(tmp_path, {"mine.py": f"{LEAP}\nopen({str(target)!r}, 'w').close()\n"})
    grade("new", "hw", "--solution", "mine.py", status=None)
    assert not target.exists()


@pytest.mark.parametrize("line", ["().__class__", "np.load('x')", "import os", "(1,)\nx = 2"])
def test_a_case_from_the_sandbox_can_only_build_values(line):
    with pytest.raises(GraderError):
        Case((line,), False, frozenset())


def test_the_starter_keeps_names_docstrings_and_constants_and_gives_nothing_away():
    source = '''
        """Prices."""
        RATE = 3; secret = 4
        def cost(n): return n * secret
        # A secret helper.
        def _round(x):
            return x
        class Till:
            def add(self, n):
                """Add n."""
                # The secret is to multiply.
                self.total = n * secret
        print(cost(int(input())), "secret")
    '''
    starter = make_starter(with_markers(dedent(source), hides_program=True), "hw.py")
    assert "secret" not in starter and "_round" not in starter
    assert all(kept in starter for kept in ("Prices.", "RATE = 3", "def cost(n):", "Add n."))


def test_a_class_that_fits_no_assignment_is_told_of_the_command(tmp_path, grade):
    write(tmp_path, {"class/ann.py": LEAP, "class/bo.py": LEAP})
    assert "grade new NAME --solution FILE" in grade("class", status=2).stderr


def test_a_helper_that_the_class_does_not_have_gets_no_check(tmp_path, grade):
    solution = "def twice(n):\n    return 2 * n\n\nprint(twice(int(input('Number: '))))\n"
    write(tmp_path, {"mine.py": solution, "class/ann.py": "print(int(input()) * 2)\n"})
    said = grade("new", "hw", "--solution", "mine.py", "--class", "class", status=0).stdout
    assert "no check for twice, which most students do not have" in said
    assert grade("class/ann.py").returncode == 0
