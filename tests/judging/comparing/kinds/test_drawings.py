"""Turtle drawings, from `agree` down to their geometry."""

import base64
import cmath
import itertools
import random
from xml.etree import ElementTree

import pytest
from support import verdict

from grader.errors import GraderError
from grader.judging.comparing.kinds.lines import Lines, Motion, are_congruent, points_along
from grader.report.pages.student import student_page

START = """from turtle import *
side = int(input("Side: "))
def polygon(corners, length=side):
    for _ in range(corners):
        fd(length)
        lt(360 / corners)
def hop(length):
    pu(); fd(length); pd()
"""
SHAPES = "polygon(4); hop(side + 30); polygon(3)"
FLAG = """color("black", "red"); begin_fill(); polygon(4); end_fill()
pu(); goto(side / 2, side / 2); dot(30, "white")"""
CHECK = "@check(points=1)\ndef picture(student, solution):\n    agree(student, solution, on=[script(60), script(110)]{})"


@pytest.fixture(scope="module")
def shapes(shared_assignment):
    grade = shared_assignment(START + SHAPES, CHECK.format(""))
    return lambda source: grade(START + source)


@pytest.mark.parametrize(
    "source",
    [
        f"pu(); goto(-120, 45); lt(25); pd(); {SHAPES}; done(); print('Bye', 7)",
        "lt(180); polygon(3); hop(side + 30); polygon(4)",
        f"fd(side / 2); bk(side / 2); {SHAPES}; polygon(3); stamp(); write('mine')",
        "polygon(4); color('white'); fd(side + 30); color('blue'); polygon(3)",
        f"fd(500); clear(); fd(9); undo(); {SHAPES}; dot(); input('Press Enter')",
        f"fillcolor('red'); begin_fill(); {SHAPES}; end_fill()",
        f"tracer(0); {SHAPES}\nwhile True: update()",
        "polygon(4, side + 1); hop(side + 31); polygon(3, side - 1)",
    ],
)
def test_the_same_lines_pass_however_they_are_drawn(shapes, source):
    assert verdict(shapes(source)) == "passed"


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("polygon(4); fd(side + 30); polygon(3)", "a line too many"),
        ("polygon(4); hop(side + 30); fd(side); lt(120); fd(side)", "lacks a line"),
        ("polygon(4); hop(side + 40); polygon(3)", "lie otherwise"),
        ("polygon(4); hop(side + 30); lt(10); polygon(3)", "lie otherwise"),
        ("polygon(4, 2 * side); hop(2 * side + 60); polygon(3, 2 * side)", "2 times the size"),
        (f"color('white'); {SHAPES}", "draws no line"),
        (f"{SHAPES}; clear()", "draws no line"),
        (f"{SHAPES}; fd(1e30)", "a line too many"),
    ],
)
def test_other_lines_fail_and_both_pictures_are_shown(shapes, source, says):
    result = shapes(source)
    assert verdict(result) == "failed"
    assert says in result.checks[0].message
    assert [picture.side for picture in result.checks[0].pictures] == ["shown", "due"]
    assert student_page(result, "Shapes", 1).count("<img") == 2


def test_drawing_after_the_window_has_closed_is_held(shapes):
    assert verdict(shapes("polygon(4); done(); hop(side + 30); polygon(3)")) == "held"


def test_what_a_turtle_writes_carries_no_script_into_a_page(shapes):
    result = shapes("fd(5); write('</text><script>alert(1)</script>\\0')")
    page = student_page(result, "Shapes", 1)
    assert "<script" not in page
    address = result.checks[0].pictures[0].address
    assert f'<img src="{address}"' in page
    picture = ElementTree.fromstring(base64.b64decode(address.partition(",")[2]))
    assert [one.tag.partition("}")[2] for one in picture] == ["polyline", "text", "path"]


def test_an_exact_drawing_also_has_its_place_colours_and_fills(assignment):
    grade = assignment(START + FLAG, CHECK.format(", drawing='exact'"))
    same = FLAG.replace('"red"', '"#f00"').replace(
        "polygon(4)", "circle(0); polygon(4); polygon(4); polygon(4)"
    )
    assert verdict(grade(START + same)) == "passed"
    for old, new, says in [
        ('"red"', '"blue"', "the fill is #0000ff, but #ff0000 was due"),
        ('"black"', '"blue"', "some have another colour"),
        ("end_fill()", "", "Your drawing"),
        ("color(", "bgcolor('gold'); color(", "The background is #ffd700"),
    ]:
        assert says in grade(START + FLAG.replace(old, new)).checks[0].message
    moved = "hop(9); " + FLAG.replace("goto(", "goto(9 + ")
    assert "lies elsewhere" in grade(START + moved).checks[0].message


def test_a_text_that_the_solution_writes_is_asked_about(assignment):
    grade = assignment(START + "fd(side); write(side * 2)", CHECK.format(""))
    assert verdict(grade(START + "fd(side); write(f'{side * 2.0} m')")) == "passed"
    assert verdict(grade(START + "fd(side); write(side)")) == "held"


def test_where_the_solution_draws_nothing_the_student_must_not_draw(assignment):
    grade = assignment(START + "if side > 99: fd(side)", CHECK.format(""))
    assert verdict(grade(START + "stamp(); fd(side if side > 99 else 0)")) == "passed"
    assert "a line too many" in grade(START + "fd(side)").checks[0].message


def test_chance_may_choose_the_colours_but_not_the_lines(assignment):
    random_start = f"import random\n{START}"
    grade = assignment(f"{random_start}color(random.random(), 0, 0); fd(side)", CHECK.format(""))
    assert verdict(grade(START + "fd(side)")) == "passed"
    with pytest.raises(GraderError, match="to chance"):
        assignment(f"{random_start}fd(random.randint(1, 300))", CHECK.format(""))


@pytest.mark.parametrize("seed", range(20))
def test_any_drawing_is_found_after_any_motion_but_not_with_a_line_more(seed):
    chance = random.Random(seed)

    def point(size):
        return complex(chance.uniform(-size, size), chance.uniform(-size, size))

    def ring(sides):
        return [
            *itertools.pairwise(cmath.rect(150, n * cmath.tau / sides) for n in range(sides + 1))
        ]

    inner = [(point(100), point(100)) for _ in range(chance.randint(1, 6))]
    due, own = (inner + ring(40), inner + ring(57)) if seed % 2 else (inner, inner)
    motion = Motion(cmath.rect(1, chance.uniform(0, 7)), point(300), chance.random() < 0.5)
    pieces = [pair for one in own for pair in itertools.pairwise(points_along(one, 35))]
    moved = [(motion(a) + point(0.5), motion(b) + point(0.5)) for a, b in pieces]
    assert are_congruent(Lines(moved), Lines(due))
    assert not are_congruent(Lines([*moved, (motion(-120), motion(-120j))]), Lines(due))
