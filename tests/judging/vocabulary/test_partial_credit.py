"""partial=, bonus= and name= on a check."""

import pytest
from support import check_of, edited

from grader.errors import GraderError
from grader.report.feedback import feedback
from grader.report.messages import message_of

FEES = """
def hours(minutes):
    return (minutes + 59) // 60

def fee(minutes):
    return min(12, 2 * hours(minutes))

def coins(amount):
    return amount // 5 + amount % 5

class Meter:
    def __init__(self):
        self.paid = 0
    def pay(self, amount):
        self.paid += amount
    def total(self):
        return min(self.paid, 12)
"""
CHECKS = """
@check(points=1)
def hours(student, solution):
    agree(student.hours, solution.hours, on=[(m,) for m in (0, 1, 60, 61, 120, 300, 400, 900)])

@check(points=5, partial=True)
def fee(student, solution):
    agree(student.fee, solution.fee, on=[(0,), (1,)])
    agree(student.fee, solution.fee, on=[(60,), (61,), (120,), (300,), (400,), (900,)])
    expect(student.fee(30) is not False, True)

def paying(*amounts):
    def story(program):
        meter = program.Meter()
        for amount in amounts:
            meter.pay(amount)
        return meter.total()
    return story

@check(points=1, partial=True, needs=[hours])
def meter(student, solution):
    agree(student, solution, on=[paying(), paying(2, 3), paying(9, 9)])

for amount in (4, 7):
    @check(points=1, name=f"coins_{amount}", bonus=True)
    def coins(student, solution, amount=amount):
        '''The fewest coins.'''
        agree(student.coins, solution.coins, on=[(amount,)])
"""
FEE = "    return min(12, 2 * hours(minutes))"


@pytest.fixture(scope="module")
def mark(shared_assignment):
    return shared_assignment(FEES, CHECKS, "[limits]\nseconds = 0.4\n")


@pytest.mark.parametrize(
    ("body", "score", "says"),
    [
        ("return 2 * hours(minutes)", 3.75, "right for 6 of 8 cases, which earns 3.75 of 5 points"),
        ("return [0, 2, 4, 6, 8, 10, 12, 12][hours(minutes)]", 4.38, "IndexError"),
        (f"while minutes == 61: pass\n{FEE}", 4.38, "7 of 8 cases"),
        (f"while minutes == 61: id(0)\n{FEE}", 4.38, "7 of 8 cases"),
        (f"if minutes == 0: exit()\n{FEE}", 4.38, "7 of 8 cases"),
        (f"if minutes == 0: return fee(0)\n{FEE}", 4.38, "7 of 8 cases"),
        ("return 12", 0, "one and the same answer"),
        (f"if minutes == 30: return False\n{FEE}", 0, "fee(30)"),
    ],
)
def test_a_check_earns_the_share_of_its_cases_over_all_calls_of_agree(mark, body, score, says):
    result = mark(edited(FEE, f"    {body}", FEES))
    check = check_of(result, "fee")
    assert (result.status, check.status, float(check.score)) == ("graded", "failed", score)
    assert says in message_of(check)


def test_unwritten_code_earns_nothing(mark):
    assert check_of(mark(edited(FEE, "    pass", FEES)), "fee").score == 0


def test_a_wrong_helper_costs_no_case_but_a_need_costs_all(mark):
    source = edited("(minutes + 59) // 60", "minutes // 60", edited("min(12, 2", "(2", FEES))
    result = mark(edited("min(self.paid, 12)", "self.paid", source))
    assert (check_of(result, "fee").score, check_of(result, "fee").stand_ins) == (3.75, ("hours",))
    assert (check_of(result, "meter").score, check_of(result, "meter").unmet) == (0, ("hours",))


@pytest.mark.parametrize(("total", "score"), [("self.paid", 0.67), ("0", 0), ("self.pad", 0)])
def test_stories_count_one_by_one(mark, total, score):
    result = mark(edited("min(self.paid, 12)", total, FEES))
    assert float(check_of(result, "meter").score) == score


def test_a_bonus_is_offered_and_is_no_failure(mark):
    result = mark(edited("amount // 5 + amount % 5", "amount", FEES))
    assert (result.score, result.score_without_bonus) == (8, 7)
    said = feedback(result, "Fees", 7)
    assert "Bonus on offer: coins_7, for 1 point. The fewest coins." in said
    assert "Every required check passed" in said and "was due" not in said


POSTAGE = """
kilos = int(input("Kilos: "))
print("Postage:", min(20, 3 + 2 * kilos))
print("Heavy" if kilos > 5 else "Light")
"""
SCRIPTS = """
@check(points=10, partial=True)
def postage(student, solution):
    agree(student, solution, on=[script(kilos) for kilos in ("0", "2", "5", "6", "11")])
"""
ASKS = 'kilos = int(input("Kilos: "))\n'


@pytest.fixture(scope="module")
def mark_program(shared_assignment):
    return shared_assignment(POSTAGE, SCRIPTS, "[limits]\nseconds = 0.4\n")


@pytest.mark.parametrize(
    ("edits", "score"),
    [
        ([("min(20, 3 + 2 * kilos)", "3 + 2 * kilos")], 8),
        ([("min(20, 3 + 2 * kilos)", "3 + kilos")], 2),
        ([("> 5", ">= 5")], 8),
        ([("> 5", "<= 5")], 0),
        ([(ASKS, f"{ASKS}1 / kilos\n")], 8),
        ([(ASKS, f"{ASKS}while kilos == 0: id(0)\n")], 8),
        ([(ASKS, f"{ASKS}1 / kilos\n"), ("> 5", ">= 5"), ("min(20,", "min(99,")], 4),
        ([("min(20, 3 + 2 * kilos)", "kilos, 20"), ("kilos > 5", "True")], 0),
    ],
)
def test_scripts_count_one_by_one_however_the_others_end(mark_program, edits, score):
    source = POSTAGE
    for old, new in edits:
        source = edited(old, new, source)
    result = mark_program(source)
    assert (result.status, result.score) == ("graded", score)


def test_a_share_that_hangs_on_a_question_is_held(mark_program):
    source = POSTAGE.replace("Heavy", "By lorry").replace("Light", "By bike")
    result = mark_program(edited("min(20,", "min(99,", source))
    [check] = result.checks
    assert (result.status, check.score, bool(check.questions)) == ("review", 0, True)
    assert len(check.share.in_doubt) == 4


def test_a_question_concerns_only_the_scripts_with_that_wording(mark_program):
    [check] = mark_program(
        edited('"Heavy"', '("Heavy" if kilos < 9 else "Bad input")', POSTAGE)
    ).checks
    assert (check.doubtful, check.share.right, len(check.share.in_doubt)) == (True, 4, 1)


def test_a_last_question_that_needs_a_number_costs_every_script(mark_program):
    assert mark_program(f'{POSTAGE}float(input("Kilos: "))\n').score == 0


@pytest.mark.parametrize(
    ("declaration", "says"),
    [
        ("partial=True", "no cases of `agree`"),
        ("name='two words'", "name= takes"),
        ("bonus=2", "True or False"),
        ("file='other.py'", "file= can be task.py, and not 'other.py'"),
    ],
)
def test_a_wrong_declaration_is_the_authors_error(assignment, declaration, says):
    checks = f"@check(points=1, {declaration})\ndef it(student):\n    expect(student.coins(5), 1)\n"
    with pytest.raises(GraderError, match=says):
        assignment(FEES, checks)
