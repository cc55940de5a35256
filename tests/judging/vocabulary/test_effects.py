"""What a function or a story prints or writes counts, also where the check gives no script."""

import pytest
from support import check_of, edited, lost, one_check

from grader.errors import GraderError

SOLUTION = """\
def save(name, items):
    with open(name, "w") as file:
        file.writelines(f"{item}\\n" for item in items)

def log(path, text):
    with open(path, "a+") as file:
        file.write(text + "\\n")
    print("Logged", len(text), "letters")
    log.calls = getattr(log, "calls", 0) + 1
    return log.calls

def count(word):
    print(f"{word} has {len(word)} letters")

def greet(name):
    print("Hello,", name)

def arrange(items):
    items.sort()
    print("Sorted")

def enrol(name):
    import sqlite3
    with sqlite3.connect("club.db") as club:
        club.execute("CREATE TABLE IF NOT EXISTS members (name)")
        club.execute("INSERT INTO members VALUES (?)", [name])

total = 0
def add(n):
    global total
    total += n

def half(n):
    print("Half:", n / 2)
    return n / 2

def double(n):
    print("doubling")
    print(n, file=open("debug.log", "a"))
    return 2 * n

class Book:
    def __init__(self, *names):
        self.names = list(names)
    def export(self, path):
        open(path, "w").write(";".join(self.names))
    def store(self):
        open("own.dat", "w").write(",".join(self.names))
    def restore(self):
        return open("own.dat").read().split(",")
"""
CHECKS = """
CASES = {
    "save": [("a.txt", [1, 2]), ("b.txt", [5])],
    "log": [("log.txt", "in"), ("log.txt", "out")],
    "count": [("cat",), ("horse",), ("ox",), (7,)],
    "greet": [("Ann",), ("Bo",)],
    "arrange": [([2, 1],)],
    "enrol": [("Ann",), ("Bo",)],
    "double": [(1,), (2,)],
}
for name, cases in CASES.items():
    @check(points=4, name=name, partial=name == "count")
    def function(student, solution, name=name, cases=cases):
        agree(getattr(student, name), getattr(solution, name), on=cases)

@check(points=1)
def half(student, solution):
    agree(student.half, solution.half, on=[(1,), (4,)], match="exact")

@check(points=1)
def add(student, solution):
    agree(student, solution, on=[lambda program: (program.add(2), program.add(3), program.total)])

@check(points=1)
def export(student, solution):
    agree(student, solution, on=[lambda program: program.Book("Ann", "Bo").export("names.txt")])

@check(points=1)
def round_trip(student, solution):
    def story(program):
        program.Book("Ann", "Bo").store()
        program.Book().restore()
        program.Book("Cy", "Di").store()
    agree(student, solution, on=[story])
"""


@pytest.fixture(scope="module")
def marked(shared_assignment):
    return shared_assignment(SOLUTION, CHECKS)


@pytest.mark.parametrize(
    ("old", "new", "check", "says"),
    [
        ("{item}", "{item + 1}", "save", "In a.txt, line 1 is '2', but '1' was due."),
        ("text + ", "text.upper() + ", "log", "In log.txt, line 1 is 'IN'"),
        (
            'getattr(log, "calls", 0) + 1',
            "1",
            "log",
            "log('log.txt', 'out') returned 1, but 2 was due.",
        ),
        ("{len(word)}", "{len(word) + 1}", "count", "Your program shows 3, but 2 was due."),
        ('print("Hello,", name)', "str(name)", "greet", "greet('Ann') printed nothing"),
        ("[name])", "[name[0]])", "enrol", "club.db"),
        ("Half:", "half:", "half", "half: 0.5"),
        ("total += n", "total = n", "add", "gave 3, but 5 was due."),
        ('";"', '" "', "export", "In names.txt, line 1 is 'Ann Bo', but 'Ann;Bo' was due."),
        ('open(path, "w")', 'open("other.txt", "w")', "export", "does not write names.txt"),
    ],
)
def test_a_wrong_screen_or_file_fails(marked, old, new, check, says):
    result = marked(edited(old, new, SOLUTION))
    assert (lost(result), result.status) == ({check}, "graded")
    assert says in check_of(result, check).message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{word} has {len(word)} letters", "Length of {word}: {len(word)}"),
        ('print("Hello,", name)', 'print(f"Hello, {name} ")'),
        ('    print("doubling")\n', ""),
        ('","', '"|"'),
        ("class Book:", "add(10)\nprint(total)\nclass Book:"),
        ('"Logged", len(text), "letters"', ""),
        ('print(n, file=open("debug.log", "a"))', "pass"),
    ],
)
def test_wording_a_remark_and_a_format_that_is_read_back_are_free(marked, old, new):
    assert lost(marked(edited(old, new, SOLUTION))) == set()


def test_other_words_for_a_fixed_text_are_asked_about(marked):
    result = marked(edited("Hello,", "Hi", SOLUTION))
    [asked] = check_of(result, "greet").questions
    assert (result.status, lost(result)) == ("review", {"greet"})
    assert [(one.due, one.shown) for one in asked.columns] == [("Hello, Ann", "Hi Ann")]


def test_a_remark_beside_a_changed_argument_is_asked_about(marked):
    result = marked(edited('    print("Sorted")\n', "", SOLUTION))
    assert (result.status, lost(result)) == ("review", {"arrange"})


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("{word} has", "word has", "count"),
        ('"Hello,", name', '"Hello,  ", name', "greet"),
        (
            'def count(word):\n    print(f"{word} has {len(word)}',
            'def count(word, seen=[]):\n    seen += word\n    print(f"{word} has {len(seen)}',
            "count",
        ),
    ],
    ids=["a text that is not shown", "another layout", "state from call to call"],
)
def test_what_a_fresh_run_cannot_see_is_asked_about(assignment, old, new, check):
    grade = assignment(SOLUTION, edited('name == "count"', "False", CHECKS))
    result = grade(edited(old, new, SOLUTION))
    assert (result.status, lost(result)) == ("review", {check})


def test_a_later_call_finds_the_file_that_was_written(assignment):
    solution = "def save(name, n):\n    open(name, 'w').write(str(n))\n"
    solution += "def load(name):\n    return int(open(name).read())\n"
    checks = """
@check(points=1)
def both(student, solution):
    agree(student.save, solution.save, on=[("a.txt", 7)])
    expect(student.load("a.txt"), 7)
"""
    assert lost(assignment(solution, checks)(solution)) == set()


def test_each_printed_case_counts_once_towards_partial_credit(marked):
    result = marked(edited("{len(word)}", "{min(len(word), 4)}", SOLUTION))
    assert check_of(result, "count").score == 3


def test_a_file_that_differs_each_time_must_be_left_out(assignment):
    solution = "import random\ndef note():\n    open('log.txt', 'w').write(str(random.random()))\n"
    line = "@check(points=1)\ndef note(student, solution):\n    agree(student, solution, {})"
    with pytest.raises(GraderError, match="ignore="):
        assignment(solution, line.format("on=[lambda program: program.note()]"))
    grade = assignment(
        solution, line.format("on=[lambda program: program.note()], ignore=['log.txt']")
    )
    assert lost(grade("def note():\n    print(1)")) == set()


def test_a_log_with_the_time_of_day_leaves_a_functions_values_to_be_compared(assignment):
    solution = (
        "import time\ndef f(n):\n    print(time.time(), file=open('log', 'a'))\n    return 2 * n"
    )
    line = "agree(student.f, solution.f, on=[(1,), (3,)])"
    grade = assignment(solution, one_check(line))
    assert lost(grade("def f(n):\n    return n + n")) == set()
    assert lost(grade(edited("2 * n", "n + 1", solution))) == {"only"}


@pytest.mark.parametrize(("arguments", "due"), [(True, {"only"}), (False, set())])
def test_a_function_that_prints_may_be_freed_to_change_its_argument(assignment, arguments, due):
    line = f"agree(student.f, solution.f, on=[([3, 8, 1],), ([9, 5, 7],)], arguments={arguments})"
    checks = one_check(line)
    grade = assignment("def f(xs):\n    print(sorted(xs)[1])", checks)
    assert lost(grade("def f(xs):\n    xs.sort()\n    print(xs[1])")) == due


def test_a_file_that_the_story_does_not_name_is_asked_about(assignment):
    solution = "def note():\n    open('log.txt', 'w').write('called')\n    return 2"
    line = "agree(student, solution, on=[lambda program: program.note()])"
    grade = assignment(solution, one_check(line))
    assert grade("def note():\n    return 1 + 1").status == "review"
