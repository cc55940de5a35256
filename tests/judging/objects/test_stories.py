"""Classes, judged by stories and by plain checks."""

import pytest
from support import check_of, edited, lost, needs

from grader.errors import GraderError
from grader.report.messages import message_of

BANK = """
class Overdrawn(Exception):
    pass

class Account:
    opened = 0

    def __init__(self, owner, balance=0):
        Account.opened += 1
        self.number = Account.opened
        self.owner = owner
        self.balance = balance
        self.history = []

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("nothing")
        self.balance += amount
        self.history.append(amount)

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn("too much")
        self.balance -= amount

    def pay(self, other, amount):
        self.withdraw(amount)
        other.deposit(amount)

    @property
    def is_empty(self):
        return self.balance == 0

    def deposits(self):
        yield from self.history

    def statement(self):
        print("Balance:", self.balance)

    def __str__(self):
        return f"{self.owner}: {self.balance}"

    def __lt__(self, other):
        return self.balance < other.balance

class Savings(Account):
    def withdraw(self, amount):
        super().withdraw(amount + 1)

def richest(accounts):
    return max(accounts)
"""
CHECKS = """
import random

def story(points=1):
    def declare(tell):
        def told(student, solution):
            agree(student, solution, on=[tell])
        told.__name__ = tell.__name__
        return check(points=points)(told)
    return declare

@story()
def saving(program):
    ann, bo = program.Account("Ann", 10), program.Account("Bo")
    ann.deposit(random.randint(1, 9))
    bo.deposit(20)
    return ann.history, list(bo.deposits()), bo.balance, ann.is_empty

@story()
def showing(program):
    ann = program.Account("Ann", 10)
    ann.statement()
    return f"{ann}"

@story()
def refusing(program):
    ann = program.Account("Ann", 10)
    try:
        ann.withdraw(11)
    except Exception:
        ann.balance
    ann.deposit(0)

@story()
def paying(program):
    ann, bo = program.Savings("Ann", 10), program.Account("Bo", 1)
    ann.pay(bo, 6)
    owners = [one.owner for one in sorted([bo, ann])]
    return owners, program.richest([ann, bo]) is bo, isinstance(ann, program.Account), ann.balance

@story()
def counting(program):
    return program.Account("Ann").number, program.Account.opened

@check(points=1)
def plain(student, solution):
    account = student.Account("Cy", 5)
    account.withdraw(2)
    expect(account.balance, solution.Account("Cy", 3).balance)
    done = call(account.deposit, -1)
    expect(done.raised, "ValueError")
    try:
        account.withdraw(9)
    except Exception:
        assert account.balance == 3
    else:
        fail("It was paid out.")
"""
MISTAKES = """
@mistake("Savings.withdraw", hint="Is there a fee?")
def no_fee(self, amount):
    super().withdraw(amount)

@mistake("Account.is_empty", hint="Which way round?")
def full(self):
    return self.balance != 0
"""


@pytest.fixture(scope="module")
def mark(shared_assignment):
    return shared_assignment(BANK, CHECKS, "[limits]\nseconds = 0.5", mistakes=MISTAKES)


def bank(old, new):
    return edited(old, new, BANK)


RIGHT = {
    "own subclasses": bank("Overdrawn(Exception)", "Overdrawn(ValueError)").replace(
        'ValueError("nothing")', "Overdrawn()"
    ),
    "returns and prints more": bank(
        "append(amount)\n", "append(amount)\n        print('Thanks')\n        return self\n"
    ),
    "a list for a generator": bank("yield from self.history", "return self.history[:]"),
    "extends list": bank("class Account:", "class Account(list):").replace(
        "    def __lt__", "    def __gt__(self, o): return o < self\n    def __lt__"
    ),
    "demo that asks and raises": BANK + "a = Account(input())\na.withdraw(5)\n",
    "demo in main": BANK + "def main():\n    print(Account('x'))\nmain()\n",
    "demo that takes the name": BANK + "Account = Account('x')\n",
    "broken function": BANK + "def extra(:\n    pass\n",
    "broken method": bank("    @property", "    def extra(self)\n        pass\n\n    @property"),
    "another spelling": BANK.replace("Savings", "savings"),
}


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_a_right_class_passes(mark, source):
    result = mark(source)
    assert (lost(result), result.status) == (set(), "graded")


SHARED = bank("        self.history = []\n", "").replace("opened = 0", "opened = 0; history = []")
# The program, the checks that it loses, and the first one's mistake and a part of its message.
WRONG = [
    (SHARED, "saving", "shared_state", "account.history gave"),
    (bank('Overdrawn("too', 'Exception("too'), "refusing", None, "Overdrawn, not Exception"),
    (bank('ValueError("no', 'KeyError("no'), "refusing plain", None, "ValueError, not KeyError"),
    (bank("self.balance -= amount", "balance = self.balance - amount"), "paying plain", "forgot_self", "line 24"),
    (bank("self.owner = owner", "owner = owner"), "showing paying", "forgot_self", "line 11"),
    (bank("def statement(self)", "def statement()"), "showing", "forgot_self", "Python passes"),
    (bank('", self.balance)', '", balance)'), "showing", "forgot_self", "self.balance?"),
    (bank('return f"{self.owner}: {self.balance}"', "print(1)"), "showing", "str_prints", "return it"),
    (bank("def __str__", "def _str_"), "showing", None, "'<Account object>', but 'Ann: 10'"),
    (bank("Balance:", "balance:"), "showing", None, "printed 'balance: 10'"),
    (bank("def statement", "def statment"), "showing", None, "Did you mean statement?"),
    (bank('print("Balance:", self.balance)', "pass"), "showing", "not_written", "Account.statement"),
    (bank('self.balance)\n\n    def __str', 'self.balance\n\n    def __str'), "showing", "syntax_error", "line 38"),
    (bank("    @property\n", ""), "saving", None, "@property"),
    (bank("yield from self.history", "while True: yield 20"), "saving", None, "No further item"),
    (bank("yield from self.history", "while True: pass"), "saving", None, "still running"),
    (bank("amount + 1", "amount"), "paying", "no_fee", "Is there a fee?"),
    (bank("balance == 0", "balance > 0"), "saving", "full", "Which way round?"),
    (bank("Account.opened += 1", "self.opened += 1"), "counting", None, "gave 0, but 1 was due"),
    (bank("class Savings", "class Saver"), "paying", None, "There is no class called Savings"),
]  # fmt: skip


@pytest.mark.parametrize(("source", "checks", "mistake", "says"), WRONG, ids=[w[3] for w in WRONG])
def test_a_fault_costs_the_stories_that_meet_it(mark, source, checks, mistake, says):
    result = mark(source)
    first = check_of(result, checks.split()[0])
    assert (lost(result), result.status) == (set(checks.split()), "graded")
    assert (first.mistake, says in message_of(first)) == (mistake, True), message_of(first)


def test_feedback_is_a_session_up_to_the_first_difference(mark):
    result = mark(bank("other.deposit(amount)", "other.deposit(1)"))
    assert message_of(check_of(result, "paying")).split("\n") == [
        "This is what was tried:",
        "    >>> savings = Savings('Ann', 10)",
        "    >>> account = Account('Bo', 1)",
        "    >>> savings.pay(account, 6)",
        "    >>> savings < account",
        "    False",
        "savings < account gave False, but True was due.",
    ]


def test_an_object_that_equals_everything_is_no_right_value(assignment):
    checks = "@check(points=1)\ndef c(student):\n    assert student.A().x == 3"
    liar = "class Any:\n    __eq__ = lambda *_: True\nclass A:\n    x = Any()"
    assert lost(assignment("class A:\n    x = 3", checks)(liar)) == {"c"}


VECTOR = """
from dataclasses import dataclass

@dataclass(frozen=True)
class V:
    x: float
    y: float
    def __add__(self, other): return V(self.x + other.x, self.y + other.y)
    def __rmul__(self, k): return V(k * self.x, k * self.y)
    def __len__(self): return 2
    def __getitem__(self, at): return (self.x, self.y)[at]

def steps(v):
    while True:
        yield (v := v + V(1, 1))

def store(v, into): into.append(v.x)
"""
VECTOR_CHECKS = """
def sums(p):
    v, kept = 2 * (p.V(1, 2) + p.V(0.1, 0)), []
    v += p.V(1, 1)
    p.store(v, kept)
    return len(v), v[0], v[:1], 5 in v, list(v), kept, len({v, p.V(0, 0), p.V(0, 0)}), repr(p.V(1, 2))

@check(points=1)
def operators(student, solution):
    agree(student, solution, on=[sums], within=0.01)

@check(points=1)
def silence(student, solution):
    agree(student, solution, on=[lambda p: p.store(p.V(1, 1), [])])

@check(points=1)
def generator(student):
    expect(next(student.steps(student.V(0, 0))), student.V(1, 1))
"""


def test_operators_generators_and_arguments(assignment):
    mark = assignment(VECTOR, VECTOR_CHECKS)
    for old, new, checks in [
        ("k * self.x", "k * self.x + 0.001", set()),
        ("k * self.x", "k * self.x + 0.1", {"operators"}),
        ("into.append(v.x)", "into.append(v.y)", {"operators"}),
        ("into.append(v.x)", "into.append(v.x); return 1", {"silence"}),
        ("frozen=True", "frozen=True, eq=False", {"operators", "generator"}),
        ("v + V(1, 1)", "v + V(1, 2)", {"generator"}),
    ]:
        assert lost(mark(edited(old, new, VECTOR))) == checks, new


OWN = "class Empty(Exception): pass\ndef pop(xs):\n    if not xs: raise Empty('none')\n    return 1"


def test_an_own_exception_keeps_its_name_in_a_function(assignment):
    checks = """
@check(points=1)
def c(student, solution):
    agree(student.pop, solution.pop, on=[([],), ([1],)])
"""
    mark = assignment(OWN, checks)
    assert lost(mark(edited("(Exception)", "(IndexError)", OWN))) == set()
    assert "should raise Empty" in message_of(
        mark(edited("raise Empty", "raise Exception", OWN)).checks[0]
    )
    assert "\nEmpty: none" in message_of(mark(edited("not xs", "True", OWN)).checks[0])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("agree(student, solution, on=[lambda p: p.Account('A').balanse])", "mean balance?"),
        ("agree(student, solution, on=[lambda p: 1])", "does nothing"),
        ("agree(student.Account, solution.Account, on=[('A',)])", "a class needs stories"),
        ("student.richest([solution.Account('A')])", "for the program, and the story, that made"),
        ("agree(student, solution, on=[catches_by_name])", "`except Exception:`"),
        ("student.Account(iter([]))", "list_iterator cannot cross"),
    ],
)
def test_an_authors_slip_is_named(assignment, line, says):
    story = "def catches_by_name(p):\n    try: p.Account()\n    except p.Account: pass"
    with pytest.raises(GraderError, match=r"checks\.py, line 4") as raised:
        assignment(BANK, f"@check(points=1)\ndef c(student, solution):\n    {line}\n{story}")
    assert says in str(raised.value)


CHUNKS = """
def chunks(items, size):
    if size < 1: raise ValueError(size)
    for at in range(0, len(items), size): yield items[at : at + size]

class Log:
    def __init__(self): self.lines = []
    def copy(self): return list(self.lines)
"""
EAGER = edited(
    "for at in range(0, len(items), size): yield items[at : at + size]",
    "return (items[at : at + size] for at in range(0, len(items), size))",
    CHUNKS,
)
CHUNK_CHECKS = """
def refused(p):
    try: list(p.chunks([1], 0))
    except Exception: return list(p.chunks([1], 1))

def tampers(p):
    log = p.Log()
    log.lines.append("kept")
    log.copy().append("lost")
    return log.lines

@check(points=1)
def cut(student, solution): agree(student, solution, on=[lambda p: list(p.chunks([1, 2, 3], 2))])

@check(points=1)
def bad(student, solution): agree(student, solution, on=[refused])

@check(points=1)
def copies(student, solution):
    agree(student, solution, on=[tampers])
    expect(tampers(student), ["kept"])
"""


@pytest.mark.parametrize("solution", [CHUNKS, EAGER], ids=["lazy", "eager"])
def test_generators_and_lists_behave_as_in_one_process(assignment, solution):
    mark = assignment(solution, CHUNK_CHECKS)
    reuses = "\n        kept[:] = items[at : at + size]; yield kept\nkept = []"
    for source, checks, says in [
        (CHUNKS, set(), ""),
        (EAGER, set(), ""),
        (edited("raise ValueError", "raise KeyError", CHUNKS), {"bad"}, "ValueError"),
        (edited("raise ValueError(size)", "size = 1", EAGER), {"bad"}, "ValueError"),
        (edited(" yield items[at : at + size]", reuses, CHUNKS), {"cut"}, "still be [1, 2]"),
        (edited("list(self.lines)", "self.lines", CHUNKS), {"copies"}, "or a copy?"),
    ]:
        result = mark(source)
        assert lost(result) == checks, source
        assert all(says in message_of(check_of(result, check)) for check in checks), source


def test_a_forgotten_call_of_the_parents_init_is_named(assignment):
    source = "class A:\n    def __init__(self): self.x = 1\nclass B(A):\n    pass"
    mark = assignment(source, "@check(points=1)\ndef c(student): expect(student.B().x, 1)")
    result = mark(edited("pass", "def __init__(self): self.y = 2", source))
    assert "Does that call its parent's?" in message_of(result.checks[0])


PLOTTER = """
import turtle

class Plotter:
    def __init__(self, size):
        self.size, self.pen = size, turtle.Turtle()

    def side(self):
        self.pen.forward(self.size)
        self.pen.left(90)

    def place(self):
        return round(abs(self.pen.position()))

    def sign(self):
        self.pen.write("done")

Plotter(300).side()
"""
PLOTTER_CHECKS = """
def corner(p):
    plotter = p.Plotter(50)
    plotter.side(), plotter.side(), plotter.sign()

def moves(p):
    plotter = p.Plotter(30)
    plotter.side()
    return plotter.place()

@check(points=1)
def shape(student, solution): agree(student, solution, on=[corner])

@check(points=1)
def exact(student, solution): agree(student, solution, on=[corner], drawing="exact")

@check(points=1)
def stays(student): expect(moves(student), 30)
"""


def test_what_a_story_draws_is_compared(assignment):
    mark = assignment(PLOTTER, PLOTTER_CHECKS)
    assert lost(mark(edited("Plotter(300).side()", "", PLOTTER))) == set()
    assert lost(mark(edited("left", "right", PLOTTER))) == {"exact"}
    wrong = mark(edited("left(90)", "left(60)", PLOTTER))
    assert (wrong.status, lost(wrong)) == ("graded", {"shape", "exact"})
    assert ">>> plotter.side()" in check_of(wrong, "shape").message
    assert [picture.side for picture in check_of(wrong, "shape").pictures] == ["shown", "due"]
    unsigned = mark(edited('"done"', '"ready"', PLOTTER))
    assert (unsigned.status, len(check_of(unsigned, "shape").questions)) == ("review", 1)


def test_a_story_that_draws_at_random_is_the_authors_error(assignment):
    source = "import random\n" + edited("left(90)", "left(random.uniform(0, 180))", PLOTTER)
    with pytest.raises(GraderError, match="must draw and write the same each time"):
        assignment(source, PLOTTER_CHECKS)


@needs("matplotlib")
def test_the_chart_of_a_story_is_compared(assignment):
    source = "import matplotlib.pyplot as plt\ndef show(a, b): plt.bar([1, 2], [a, b]); plt.show()"
    story = "lambda p: p.show(3, 4)"
    checks = f"@check(points=1)\ndef c(student, solution): agree(student, solution, on=[{story}])"
    result = assignment(source, checks)(edited("[a, b]", "[a, a]", source))
    assert (result.status, lost(result)) == ("graded", {"c"})
