"""The eleven Yahtzee checks as an ordinary unittest file, for the yahtzee.py in this folder."""

import contextlib
import io
import itertools
import random
import re
import runpy
import unittest
from collections import Counter
from pathlib import Path
from unittest.mock import patch

SOLUTION = runpy.run_path(str(Path(__file__).with_name("reference.py")))
HANDS = itertools.combinations_with_replacement(range(1, 7), 5)
EVERY_HAND = [[dice.count(face) for face in range(7)] for dice in HANDS]
STEERED = (
    "66444 22661 35254 11111 43216 55555 12345 33633 65432 22222 63456 "
    "44444 15151 12356 33333 52555 66666 13456 21422 12233 34561"
)
LOWER = list(zip(SOLUTION["name_lower"], SOLUTION["score_lower"], strict=True))


def play(rounds):
    """The screen of each round, for y that many times and then n."""
    faces = itertools.cycle(map(int, STEERED.replace(" ", "")))
    steered = {
        "randint": lambda low, high: low + (next(faces) - 1) % (high - low + 1),
        "randrange": lambda stop: (next(faces) - 1) % stop,
        "choice": lambda things: things[next(faces) - 1],
        "choices": lambda things, k: [things[next(faces) - 1] for _ in range(k)],
    }
    answers = iter(["y"] * rounds + ["n"])
    with (
        patch.multiple(random, **steered),
        patch("builtins.input", lambda prompt="": next(answers)),
        contextlib.redirect_stdout(io.StringIO()) as screen,
    ):
        runpy.run_path("yahtzee.py", run_name="__main__")
    return screen.getvalue().split("Rolled:")[1:]


class TestYahtzee(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.student = runpy.run_path("yahtzee.py")

    def agree(self, name):
        for counts in EVERY_HAND:
            given = list(counts)
            self.assertEqual(self.student[name](given), SOLUTION[name](counts))
            self.assertEqual(given, counts)

    def test_roll_dice(self):
        random.seed(0)
        with contextlib.redirect_stdout(io.StringIO()):
            rolls = [tuple(self.student["roll_dice"]()) for _ in range(2000)]
        self.assertEqual({(len(counts), sum(counts)) for counts in rolls}, {(7, 5)})
        for total in list(map(sum, zip(*rolls, strict=True)))[1:]:
            self.assertAlmostEqual(total, 10_000 / 6, delta=230)
        most_alike = Counter(map(max, rolls))
        for alike, ways in {1: 720, 2: 5400, 3: 1500}.items():
            self.assertAlmostEqual(most_alike[alike], 2000 * ways / 7776, delta=130)

    def test_sum_counts(self):
        self.agree("sum_counts")

    def test_three_of_a_kind(self):
        self.agree("three_of_a_kind")

    def test_four_of_a_kind(self):
        self.agree("four_of_a_kind")

    def test_full_house(self):
        self.agree("full_house")

    def test_small_straight(self):
        self.agree("small_straight")

    def test_large_straight(self):
        self.agree("large_straight")

    def test_yahtzee(self):
        self.agree("yahtzee")

    def test_table_values(self):
        for screen in play(20):
            dice = [int(face) for face in screen.partition("\n")[0].split()]
            counts = [dice.count(face) for face in range(7)]
            due = {f"Sets of {face}'s:": face * counts[face] for face in range(1, 7)}
            for label, score in (due | {name: rule(counts) for name, rule in LOWER}).items():
                self.assertEqual(int(re.search(rf"{label}\s*(\d+)", screen)[1]), score)

    def test_table_layout(self):
        for screen in play(20):
            for row, line in enumerate(screen.splitlines()[1:8]):
                self.assertRegex(line, f"Sets of {row}'s.*" * bool(row) + LOWER[row][0])

    def test_play_again(self):
        self.assertEqual((len(play(30)), len(play(0))), (31, 1))
