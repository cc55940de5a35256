"""An observed run says where each part of a print came from, and goes just as any other."""

import pytest

from grader.judging.running.session import Session
from grader.sandbox.box import Sandbox
from grader.sandbox.events import Source
from grader.sandbox.inputs import Experiment, Inputs
from grader.sandbox.program import Limits, Program

OBSERVED = Experiment(writes_observed=1000)
MARKS = {Source.FIXED: "{}", Source.PICKED: "<{}>", Source.WORKED_OUT: "[{}]"}


@pytest.fixture(scope="module")
def run(isolation):
    with Sandbox(isolation, Limits()) as sandbox:

        def run(source, experiment=OBSERVED, answers=()):
            with Session(sandbox, Program("p.py", {"p.py": source.encode()})) as session:
                return session.run(Inputs(answers, experiment=experiment)).copy()

        yield run


def marked(transcript):
    text = ""
    for event in transcript.events:
        at = 0
        for part in event.parts:
            text += MARKS[part.source].format(event.text[at : at + part.length])
            at += part.length
    return text.rstrip("\n")


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("print('Sum:', x, 'of 10')", "Sum: [7] of 10"),
        ("print(f'{x:>3} {x * 2:>4}|{x}')", "[  7] [  14]|[7]"),
        ("print('%d%% of %s' % (x, x))", "[7]% of [7]"),
        ("print('{0} and {{{0}}}'.format(x))", "[7] and {[7]}"),
        ("print('Total:-' + str(-x) + '.')", "Total:-[-7]."),
        ("print('-' * 3, '*' * x, sep='|')", "---|[*******]"),
        ("print('It is', 'odd' if x % 2 else 'even')", "It is <odd>"),
        ("def f(): return f'Size: {x} m'\nprint(f())", "<Size: >[7]< m>"),
        ("LINE = 'Size: {} m'\nprint(LINE.format(x))", "<Size: >[7]< m>"),
        ("assert 'cba' == 'abc'[::-1]\n# cba\nprint(str(x and 'abc')[::-1])", "[cba]"),
    ],
)
def test_a_print_has_its_parts(run, source, parts):
    assert marked(run(f"x = 7\n{source}")) == parts


def test_a_print_has_its_place(run):
    events = run("def show(x):\n    print(x, end='')\n\nshow(input('?'))", answers=("a",)).events
    assert [(event.stream, event.file, event.line) for event in events] == [
        ("out", "p.py", 4),
        ("echo", "", 0),
        ("out", "p.py", 2),
    ]


def test_a_print_stays_one_event_however_long_it_takes(run):
    slow = "class Slow:\n    def __str__(self): return str(sum(range(2 * 10**7)) > 0)\n"
    assert [event.text for event in run(f"{slow}print('Is', Slow())").events] == ["Is True\n"]


@pytest.mark.parametrize(
    "source",
    [
        "class A:\n    def __str__(self):\n        print('once')\n        return 'a'\nprint(A(), A())",
        "import contextlib, io\nwith contextlib.redirect_stdout(s := io.StringIO()): print(1)\nprint([s.getvalue()])",
        "import sys\nprint(sys.stdout.write('é\\ud800'), type(print), type(round), sorted(globals()))",
        "import sys\nsys.stdout.writelines(['a', 'b'])\nsys.stdout.buffer.write(b'c')\nprint('d', file=sys.stderr)",
        "import sys\ntry: sys.stdout.write(5)\nexcept TypeError as error: print(error)",
        "print(*(n for n in range(3)), sep=None, end=None, flush=True)\nprint(1 / 0)",
        "for n in range(2000): print(n)",
    ],
)
def test_observing_changes_nothing(run, source):
    plain, observed = run(source, None), run(source)
    assert plain.screen
    assert (observed.screen, observed.ending) == (plain.screen, plain.ending)


@pytest.mark.parametrize(
    ("source", "rounds"),
    [
        ("print(round(x, 1))", True),
        ("def f(): return f'{x:.{1}f}'\nprint(f())", True),
        ("print('%.1f' % x)", True),
        ("print('{:5.1f}'.format(x), format(x, '.1%'))", True),
        ("# round(x)\nif not x: print(round(x))\nprint(f'{x:>5}', 'v.1')", False),
    ],
)
def test_the_solution_is_seen_to_round(run, source, rounds):
    transcript = run(f"x = 2.25\n{source}", Experiment(of_solution=True))
    assert (transcript.rounds, transcript.ending) == (rounds, "finished")
