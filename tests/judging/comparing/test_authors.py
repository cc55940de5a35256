"""What an author can say about whole programs, and what they are told when it cannot work."""

import pytest
from support import lost

from grader.errors import GraderError

DOUBLES = "print('Double:', 2 * float(input()))"
SECRET = "import random\nprint('Sum', int(input()) + random.randint(1, 9))"


def agreeing(arguments):
    return (
        f"@check(points=1)\ndef c(student, solution):\n    agree(student, solution, {arguments})\n"
    )


@pytest.mark.parametrize(
    ("solution", "arguments", "says"),
    [
        ("input()\nprint('Hello')", "on=[script(1), script(2)]", 'choose match="words" or'),
        ("input()", "on=[script(1)], match='exact'", "an empty program would pass"),
        (DOUBLES, "on=[script(1)], ignore='Double'", "ignore= takes texts"),
        (DOUBLES, "on=[script(1), script(2)], ignore=['double']", "give no fact"),
        ("print('*' * int(input()))", "on=[script(1), script(2)], match='words'", '"exact"'),
        (SECRET, "on=[script(1), script(2)]", r"leaves the solution's randint\(1, 9\) to chance"),
        (DOUBLES, "on=[script('x')]", "for script 1, the solution raised ValueError"),
        (SECRET, "on=[script(1, draws={range(1, 9): [2]})]", r"as in draws=.range\(1, 10\)"),
        (DOUBLES, "on=[('1',)]", "one or more scripts"),
        (DOUBLES, "on=script(1)", "one or more scripts"),
        (DOUBLES, "on=[script(files=['a'])]", "names with their contents"),
        (DOUBLES, "on=[script(1)], within=-1", "cannot be negative"),
        (DOUBLES, "on=[script(['1'])]", "each answer by itself"),
        (DOUBLES, "on=[script(1)], match='fact'", "match= is"),
        (DOUBLES, "on=[script(1)], words='low'", "words= takes words"),
        (DOUBLES, "on=[script(n) for n in range(201)]", "up to 200 scripts"),
        (DOUBLES, "on=[script(*range(1001))]", "1,000 answers"),
        (DOUBLES, "on=[script(files={'a': bytes(3 * 10**6)})]", "2,000,000 bytes"),
        (DOUBLES, "on=[script(files={'../a': ''})]", "in the program's folder"),
        (DOUBLES, "on=[script(draws={range(1, 10): [10]})]", "10 cannot be drawn"),
        ("input()\nopen('a', 'wb').write(bytes(3 * 10**6))", "on=[script(1)]", "more than can be"),
    ],
)
def test_what_cannot_work_is_refused_with_its_line(assignment, solution, arguments, says):
    with pytest.raises(GraderError, match=f"checks.py, line 4: .*{says}"):
        assignment(solution, agreeing(arguments))


def test_a_random_greeting_of_the_solutions_is_no_fact(assignment):
    solution = f"import random\nprint(random.choice(['Hello', 'Howdy']))\n{DOUBLES}"
    grade = assignment(solution, agreeing("on=[script(n) for n in range(6)]"))
    assert [grade(DOUBLES).score, grade(DOUBLES.replace("2", "3")).score] == [1, 0]


@pytest.mark.parametrize(
    ("due", "within", "shown", "score"),
    [
        ("f'{x:.2f}'", None, "x - 0.0001", 1),
        ("f'{x:.2f}'", None, "f'1{x:.2f}'", 0),
        ("int(x)", None, "float(int(x))", 1),
        ("int(x)", None, "x", 0),
        ("x / 7", None, "f'{x / 7:.11f}'", 1),
        ("x / 7", None, "f'{x / 7:.4f}'", 0),
        ("x / 7", 0.01, "f'{x / 7:.2f}'", 1),
        ("f'{-x * 1000:.2f}'", None, "f'-${x * 1000:,.2f}'", 1),
    ],
)
def test_numbers_are_compared_at_the_solutions_precision(assignment, due, within, shown, score):
    program = "x = float(input()) / 2\nprint('Is', {})".format
    grade = assignment(program(due), agreeing(f"on=[script(15), script(6.66)], within={within}"))
    assert grade(program(shown)).score == score


def test_a_sure_fault_later_in_the_check_outweighs_a_doubt(assignment):
    solution = "n = int(input())\nprint('odd' if n % 2 else 'even')"
    checks = (
        agreeing("on=[script(1), script(2)]")
        + "    expect(play(student, answers=[-1]).finished, True)"
    )
    grade = assignment(solution, checks)
    own = solution.replace("odd", "impair").replace("even", "pair")
    assert [grade(own).status, grade(f"{own}\nassert n > 0").status] == ["review", "graded"]


def test_a_fail_after_a_play_shows_the_screen(assignment):
    checks = "@check(points=1)\ndef c(student):\n    if '4' not in play(student, answers=[2]).screen: fail('No 4.')"
    message = assignment(DOUBLES, checks)("print('Got', input('n? '))").checks[0].message
    assert message == "No 4.\nThe screen ends with:\n    n? 2\n    Got 2"


def test_a_game_has_the_files_that_it_made_or_changed(assignment):
    solution = "open('a', 'a').write('b')\nopen('c', 'wb').write(b'\\xff')\nopen('d').read()"
    checks = """
@check(points=1)
def c(student):
    for _ in range(2):
        expect(play(student, files={"a": "a", "d": ""}).files, {"a": "ab", "c": b"\\xff"})
"""
    assert assignment(solution, checks)(solution).score == 1


def test_a_known_mistake_may_be_a_method(assignment):
    solution = (
        "class Box:\n    def area(self, n):\n        return n * n\nprint(Box().area(int(input())))"
    )
    mistakes = "@mistake('Box.area', hint='Squared?')\ndef doubled(self, n):\n    return n * 2"
    grade = assignment(solution, agreeing("on=[script(3), script(5)]"), mistakes=mistakes)
    assert grade("print('Area:', 2.0 * int(input()))").checks[0].mistake == "doubled"


def test_a_change_must_fit_the_solution_once(assignment):
    mistakes = "mistake_in_program('m', hint='?', change=('(', '['))"
    with pytest.raises(GraderError, match="line 2: '\\(' must stand once in the solution"):
        assignment(DOUBLES, agreeing("on=[script(1), script(2)]"), mistakes=mistakes)


@pytest.mark.parametrize(
    ("population", "right", "wrong"),
    [
        (
            "range(1, 101)",
            "randrange(100) + 1",
            {"randint(0, 100)": "shows 0", "randrange(1, 100)": "ever showed 100"},
        ),
        (
            "('heads', 'tails')",
            "choice(['tails', 'heads'])",
            {"choice(['heads', 'heads', 'tails'])": "fair picks give", "'heads'": "no random draw"},
        ),
    ],
)
def test_other_populations_can_be_fair(assignment, population, right, wrong):
    program = "from random import *\ndef pick():\n    return {}".format
    checks = (
        f"@check(points=1)\ndef c(student):\n    expect_fair(student.pick, population={population})"
    )
    grade = assignment(program(right), checks)
    assert lost(grade(program(right))) == set()
    for draw, says in wrong.items():
        assert says in grade(program(draw)).checks[0].message


@pytest.mark.parametrize(
    ("formula", "within", "score"),
    [("c * 1.8 + 32", None, 1), ("c * 1.8 + 32", 0, 0), ("c * 1.8000001 + 32", None, 0)],
)
def test_floats_from_functions_agree_to_nine_digits(assignment, formula, within, score):
    cases = f"on=[(c,) for c in range(-40, 101)], within={within}"
    checks = (
        f"@check(points=1)\ndef c(student, solution):\n    agree(student.f, solution.f, {cases})"
    )
    grade = assignment("def f(c):\n    return c * 9 / 5 + 32", checks)
    assert grade(f"def f(c):\n    return {formula}").score == score


def test_a_tiny_float_is_not_zero(assignment):
    checks = (
        "@check(points=1)\ndef c(student, solution):\n    agree(student.f, solution.f, on=[(2,)])"
    )
    grade = assignment("def f(n):\n    return n * 6.6e-34", checks)
    assert [grade(f"def f(n):\n    return {x}").score for x in ("0.0", "6.6e-34", "1.32e-33")] == [
        0,
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("before", "score"),
    [
        ("input('Welcome! Press Enter.')", 1),
        ("_ = input('Ready?')\nkey = input('Set?')", 1),
        ("print('Hello', input('Name? '))", 0),
    ],
)
def test_play_gets_past_a_pause_that_would_crash_the_program(assignment, before, score):
    checks = "@check(points=1)\ndef c(student):\n    play(student, answers=[21]).until('42')"
    assert assignment(DOUBLES, checks)(f"{before}\n{DOUBLES}").score == score


def test_play_leaves_a_pause_alone_where_the_answers_do_no_harm(assignment):
    solution = "input('Ready?')\nprint(input('Word?') * 2)"
    checks = "@check(points=1)\ndef c(student):\n    expect(play(student, answers=['a']).prompt, 'Word?')"
    assert assignment(solution, checks)(solution).score == 1


BOX = """
class Box:
    def __init__(self): self.n = 0; print({})
    def add(self, n): self.n += n; print({})
    def show(self): print({})
"""


@pytest.mark.parametrize(
    ("prints", "ignore", "verdict"),
    [
        (("'Ready'", "'Added', n", "self.n"), [], ("review", 0)),
        (("'New box'", "'Put in', n", "self.n"), [], ("review", 0)),
        (("'New box'", "'Added', n", "self.n + 1"), [], ("graded", 0)),
        (("'Ready'", "'Added', n", "self.n + 1"), [], ("graded", 0)),
        (("end=''", "'Put in', n", "self.n"), ["box", "added"], ("graded", 1)),
    ],
)
def test_other_prints_in_a_story_fail_only_where_printing_is_all(
    assignment, prints, ignore, verdict
):
    story = "def story(program):\n    box = program.Box()\n    box.add(3)\n    box.show()\n"
    solution = BOX.format("'New box'", "'Added', n", "self.n")
    result = assignment(solution, story + agreeing(f"on=[story], ignore={ignore}"))(
        BOX.format(*prints)
    )
    assert (result.status, result.score) == verdict


def test_one_answer_about_decimals_settles_every_wording(assignment):
    grade = assignment(
        "print(f'Third: {float(input()) / 3:.3f}')", agreeing("on=[script(3), script(5)]")
    )
    programs = [
        f"print({label!r}, round(float(input()) / 3, {n}))"
        for label, n in (("a", 1), ("b", 1), ("a", 2))
    ]
    [first], [second], [third] = (grade(program).checks[0].questions for program in programs)
    assert first.key == second.key != third.key
    assert [(column.due, column.shown) for column in first.columns] == [("Third: 1.667", "a 1.7")]


def test_the_questions_of_a_check_come_from_all_its_comparisons(assignment):
    solution = "n = int(input())\nprint(f'Third: {n / 3:.2f}' if n > 0 else 'Low' if n else 'Zero')"
    checks = (
        agreeing("on=[script(4), script(5)]")
        + "    agree(student, solution, on=[script(0), script(-1)])"
    )
    own = solution.replace(".2f", ".1f").replace("Low", "Under").replace("Zero", "Nil")
    questions = assignment(solution, checks)(own).checks[0].questions
    assert {question.topic for question in questions} == {"decimals", "sayings"}


def test_a_value_that_is_shown_is_never_called_absent(assignment):
    solution = "a, b = int(input()), int(input())\nprint('Larger:', max(a, b))"
    grade = assignment(solution, agreeing("on=[script(3, 8), script(9, 2)]"), find_places=True)
    check = grade("a, b = input(), input()\nprint('Numbers', a, b)").checks[0]
    assert check.message == 'Your screen has 8, but not as the result in "Larger: 8".'
    check = grade("a = len(input() + input())\nprint('Larger:')\nprint(a)").checks[0]
    assert (check.message, check.lost_on) == ("Your program shows 2, but 8 was due.", "Larger: 8")
    assert ([place.is_guess for place in check.places], check.trace) == ([True], ())


@pytest.mark.parametrize("match", ["facts", "exact"])
def test_a_long_line_is_shown_where_it_differs(assignment, match):
    solution = "print([n * n for n in range(int(input()))])"
    grade = assignment(solution, agreeing(f"on=[script(90), script(99)], match={match!r}"))
    check = grade(solution.replace("n * n", "n * n + (n == 80)")).checks[0]
    assert "6241, 6401" in check.shown and "6241, 6400" in check.due


def test_a_message_that_always_comes_is_not_settled_with_one_that_is_left_out(assignment):
    fine = "n = int(input())\nif n > 80: print('Fine:', n - 80)\n"
    grade = assignment(f"{fine}else: print('All right')", agreeing("on=[script(70), script(95)]"))
    [silent], [always] = (grade(own).checks[0].questions for own in (fine, f"{fine}print('Legal')"))
    assert silent.key != always.key
    assert [one.columns[0].shown for one in (silent, always)] == ["", "in every run: Legal"]


def test_a_doubt_about_a_unit_quotes_both_units(assignment):
    solution = "print(int(input()) * 100, 'cm')"
    grade = assignment(solution, agreeing("on=[script(2), script(7)]"))
    message = grade(solution.replace("cm", "km")).checks[0].message
    assert 'shows "200 km" where the solution shows "200 cm"' in message


def test_a_doubt_about_words_quotes_the_lines_that_differ(assignment):
    won = "a, b = int(input()), int(input())\nprint('You win' if a == b else 'Bad luck')\n"
    scripts = "on=[script(1, 1), script(1, 2), script(2, 1), script(2, 2)]"
    solution = f"{won}print('It was heads' if b == 1 else 'It was tails')"
    grade = assignment(solution, agreeing(scripts))
    message = grade(f"{won}print('Face up' if b == 1 else 'Face down')").checks[0].message
    assert 'says "Face up" where the solution says "It was heads"' in message


def test_a_question_sets_the_lines_of_one_run_side_by_side(assignment):
    program = "n = int(input())\nprint(%r if n > 0 else %r, n * n)"
    grade = assignment(program % ("Gain", "Loss"), agreeing("on=[script(3), script(-4)]"))
    [asked] = grade(program % ("Sum", "Sum")).checks[0].questions
    assert [(one.due, one.shown) for one in asked.columns] == [
        ("Gain 9", "in every run: Sum 9"),
        ("Loss 16", "in every run: Sum 16"),
    ]
