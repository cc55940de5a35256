"""The turtle module that a guest provides."""

import json
from textwrap import dedent

import pytest
from support import ROOT
from turtle_moves import program

from grader.judging.comparing.kinds.lines import Lines, lie_alike
from grader.judging.comparing.kinds.paint import points_of
from grader.sandbox.box import Sandbox
from grader.sandbox.inputs import Inputs
from grader.sandbox.made import Made, Mark
from grader.sandbox.program import Limits, Program
from grader.sandbox.wire import WireError


@pytest.fixture(scope="module")
def run(isolation):
    def once(source, *answers, **files):
        texts = {"main": dedent(source), **files}
        own = Program("main.py", {f"{name}.py": text.encode() for name, text in texts.items()})
        return sandbox.run_once(own, Inputs(answers), "")

    with Sandbox(isolation, Limits(seconds=10)) as sandbox:
        yield once


def lines_by_colour(marks):
    found = {}
    for mark in marks:
        is_line, points = mark.kind == "line", points_of(mark)
        pairs = zip(points, points[1:] if is_line else [*points[1:], points[0]], strict=False)
        found.setdefault((is_line, mark.colour), []).extend(pairs)
    return {key: Lines(pairs) for key, pairs in found.items() if Lines(pairs).radius > 1}


def test_it_moves_and_draws_as_pythons_own_turtle_does(run):
    recorded = ROOT / "tests/golden/turtle.json"
    for seed, (printed, marks) in enumerate(json.loads(recorded.read_text())):
        done = run(program(seed))
        assert done.screen.strip().replace("-0.0,", "0.0,") == printed.replace("-0.0,", "0.0,"), (
            seed
        )
        own = lines_by_colour(done.made.drawing.marks)
        due = lines_by_colour(Mark(kind, colour, 1, points) for kind, colour, points in marks)
        assert own.keys() == due.keys(), seed
        assert all(lie_alike(own[key], due[key]) for key in due), seed


def test_all_that_beginners_use_is_there(run):
    done = run(
        """
        from turtle import *
        from turtle import Turtle

        class Own(Turtle):
            def __init__(self):
                super().__init__(visible=False)
                self.width = 5

        wn = Screen()
        wn.title("x"); wn.setup(width=0.5, height=400); wn.tracer(0, 0); wn.bgcolor("light green")
        wn.getcanvas().winfo_toplevel().attributes("-fullscreen", True)
        colormode(255); color((255, 0, 0), "Gray50"); shape("turtle"); shapesize(2); speed("fast")
        stamp(); clearstamp(stamp()); dot(); write(7, font=("Arial", 12, "bold"))
        Own().clone().forward(numinput("Size", "How long?", minval=1))
        ontimer(lambda: fd(3), 100)
        exitonclick()
        print(window_height(), pencolor(), len(turtles()), pos())
        """,
        *("0", "many", "40"),
    )
    assert done.screen.endswith("How long? 40\n400 (255.0, 0.0, 0.0) 3 (3.00,0.00)\n")
    marks = [(mark.kind, mark.colour) for mark in done.made.drawing.marks]
    assert marks == [
        *(("stamp", "#7f7f7f"), ("dot", "#ff0000"), ("text", "#ff0000")),
        *(("line", "#000000"), ("line", "#ff0000")),
    ]
    assert (done.made.drawing.background, done.made.needs_window) == ("#90ee90", False)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("color('blu')", "TurtleGraphicsError"),
        ("color(255, 0, 0)", "TurtleGraphicsError"),
        ("shape('cat')", "TurtleGraphicsError"),
        ("forward('10')", "TypeError"),
        ("goto('1', '2')", "TypeError"),
        ("Turtle().bgcolor('red')", "AttributeError"),
        ("Turtle.forward(10)", "TypeError"),
    ],
)
def test_it_refuses_what_pythons_own_turtle_refuses(run, call, error):
    crash = run(f"import turtle\nturtle.{call}").crash
    assert (crash.title, crash.place.line) == (error, 2)


def test_a_module_of_the_students_may_be_called_turtle(run):
    assert run("import turtle\nprint(turtle.AGE)", turtle="AGE = 90").screen == "90\n"


def test_a_program_without_a_turtle_imports_none_of_the_extras(run):
    assert run("import sys\nprint([n for n in sys.modules if 'extras' in n])").screen == "[]\n"


def test_a_drawing_may_have_100_000_strokes_and_no_more(run):
    source = "import turtle\nfor n in range({}):\n    turtle.goto(n % 300, n // 300)"
    assert run(source.format(100_000)).ending == "finished"
    assert run(source.format(100_001)).ending == "over_limit"


@pytest.mark.parametrize("points", [["1", 2], [float("nan"), 0], 5, [[1, 2]]])
def test_a_report_of_another_shape_is_refused(points):
    with pytest.raises(WireError):
        Made.read([[[["line", "#000000", 1, points, "", ""]], "#ffffff", False, True], [], False])
