"""Programs put together from independent choices: all right, or with one planted bug."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from support import GUARD, RIGHT, ROLL, edited, lost, write

from grader.classroom.students import class_entries
from grader.intake.choosing import Wanted, defined_functions
from grader.intake.submission import read_entry

ROLLS = [
    "[{randint}(1, 6) for _ in range(5)]",
    "[{randrange}(6) + 1 for _ in range(5)]",
    "[{choice}(range(1, 7)) for _ in range(5)]",
    "{choices}([1, 2, 3, 4, 5, 6], k=5)",
    "[{sample}(range(1, 7), 1)[0] for _ in range(5)]",
    "[int({random}() * 6) + 1 for _ in range(5)]",
    "[int({uniform}(1, 7)) for _ in range(5)]",
]
NAMES = ["randint", "randrange", "choice", "choices", "sample", "random", "uniform"]
IMPORTS = {
    "import random": "random.",
    "import random as r": "r.",
    "from random import *": "",
    f"from random import {', '.join(NAMES)}": "",
    "from random import Random\nrng = Random()": "rng.",
    "import secrets\nrng = secrets.SystemRandom()": "rng.",
}
ENDINGS = [GUARD, "main()\n", "main()\nquit()\n", 'input("Ready?")\nmain()\nprint("Tschüss")\n']
PROMPTS = ["Another (y)? ", "", "Roll 5 more? [y/n]\\n> ", "Encore un Yahtzee, café en main ? "]
ROWS = [
    "{left:18}{name:17}{score(counts):2}",
    "{left} {name} {score(counts)}",
    "{left.lower()}\\t\\t{name.upper()}:\\t{score(counts)}\\n",
    "| {left:^20} | {name:>16} = {score(counts):03} |",
]
BUGS = [
    ("roll_dice", "dice.count(face) for", "dice.count(face + 1) for"),
    ("sum_counts", "counts[face] for face in range(7)", "counts[face] for face in range(6)"),
    ("three_of_a_kind", "max(counts) >= 3", "max(counts) > 3"),
    ("four_of_a_kind", "max(counts) >= 4", "max(counts) == 4"),
    ("full_house", "3 in counts and 2", "3 in counts or 2"),
    ("small_straight", "(1, 2, 3)", "(1, 2)"),
    ("large_straight", "counts[2:7]", "counts[2:6]"),
    ("yahtzee", "return 50", "return 40"),
    ("table_values", '"Chance", sum_counts', '"Chance", sum'),
    ("table_layout", "        show(roll_dice())", "        print(show(roll_dice()))"),
    ("play_again", 'while answer == "y"', 'if answer == "y"'),
]


@st.composite
def saved(draw, source):
    def pick(options):
        return draw(st.sampled_from(list(options)))

    imports = pick(IMPORTS)
    roll = pick(ROLLS).format(**{name: IMPORTS[imports] + name for name in NAMES})
    for old, new in [
        ("import random", imports),
        (ROLL, roll),
        (GUARD, pick(ENDINGS)),
        (PROMPTS[0], pick(PROMPTS)),
        (ROWS[0], pick(ROWS)),
        ("    ", pick(["    ", "  ", "\t"])),
        ("\n", pick(["\n", "\r\n"])),
    ]:
        source = edited(old, new, source)
    return source.encode(pick(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def graded(worker, data):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), {"student/yahtzee.py": data})
        [entry] = class_entries(Path(folder), [])
        return worker.grade(read_entry(entry, Wanted("yahtzee.py", defined_functions(RIGHT))))


@settings(max_examples=20)
@given(saved(RIGHT))
def test_right_programs_score_100(yahtzee, data):
    assert graded(yahtzee, data).score == 100


@settings(max_examples=25)
@given(st.sampled_from(BUGS), st.data())
def test_one_bug_loses_exactly_its_check(yahtzee, bug, data):
    check, old, new = bug
    assert lost(graded(yahtzee, data.draw(saved(edited(old, new))))) == {check}
