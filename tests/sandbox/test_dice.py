"""Steering, seeding, and judging whether dice are fair."""

import itertools
import random

import pytest
from support import RIGHT, ROLL, check_of, edited, lost, submission

from grader.judging.vocabulary.expect_fair import ROLLS, expect_fair
from grader.judging.vocabulary.fairness import Terms, unfairness
from grader.judging.vocabulary.script import script
from grader.report.messages import message_of
from grader.sandbox.box import Sandbox
from grader.sandbox.inputs import DIE
from grader.sandbox.program import Limits

IMPORTS = "import math, os, random, secrets, time\nfaces = [1, 2, 3, 4, 5, 6]\n"
DICE = [
    "random.randint(1, 6)",
    "random.randint(a=0, b=5) + 1",
    "random.randrange(6) + 1",
    "random.randrange(1, 7)",
    "random.choice(faces)",
    "random.choice(faces[::-1])",
    "int(random.choice('123456'))",
    "random.choices(faces)[0]",
    "random.choices(faces, [2] * 6, k=1)[0]",
    "random.sample(range(1, 7), 1)[0]",
    "random.shuffle(faces) or faces[0]",
    "int(random.random() * 6) + 1",
    "math.ceil(6 * random.random())",
    "int(random.uniform(1, 7))",
    "random.Random().randint(1, 6)",
    "random.Random(5).choice(faces)",
    "random.SystemRandom().randint(1, 6)",
    "secrets.randbelow(6) + 1",
    "secrets.choice(faces)",
    "__import__('random').randint(1, 6)",
]
NUMPY_DICE = [
    "np.random.randint(1, 7)",
    "np.random.randint(6, size=1)[0] + 1",
    "np.random.choice(faces)",
    "np.random.choice(6, p=[1 / 6] * 6) + 1",
    "np.random.rand() * 6 + 1",
    "np.random.permutation(faces)[0]",
    "np.random.RandomState(1).randint(1, 7)",
    "np.random.default_rng().integers(1, 6, endpoint=True)",
    "np.random.default_rng(3).choice(faces, size=(1, 1))[0, 0]",
    "np.random.Generator(np.random.PCG64()).uniform(1, 7)",
]


@pytest.fixture(scope="module")
def run(isolation):
    def run(source, dice=(), seed="0"):
        game = sandbox.run_once(submission(IMPORTS + source, {}).program, script(dice=dice), seed)
        assert game.ending == "finished", game.crash
        return game

    with Sandbox(isolation, Limits()) as sandbox:
        yield run


@pytest.mark.parametrize("die", DICE + NUMPY_DICE)
def test_a_die_takes_the_next_face(run, die):
    source = "import numpy as np\n" * (die in NUMPY_DICE)
    game = run(source + f"print(*[int({die}) for _ in range(7)])", [6, 1, 4, 4, 2, 5, 3])
    assert (game.screen, game.dice_used) == ("6 1 4 4 2 5 3\n", 7)


def test_faces_may_run_out_in_the_middle_of_a_draw(run):
    game = run("print(*random.choices(faces, k=60))", [6, 6])
    assert game.screen.startswith("6 6 ")
    assert (set(game.screen.split()), game.dice_used) == (set("123456"), 2)


@pytest.mark.parametrize(
    "draw",
    [
        "random.randrange(1, 6)",
        "random.randint(1, 7)",
        "random.choice(['Ann', 'Bob'])",
        "random.choice([1, 2, 3, 4, 5, 5])",
        "random.choices(faces, [1, 1, 1, 1, 1, 2])",
        "random.sample(faces, 5)",
        "random.uniform(1, 6)",
        "random.random() < 0.5",
        "secrets.token_hex(4)",
        "__import__('statistics').NormalDist().samples(1)",
    ],
)
def test_other_draws_are_real_and_take_no_face(run, draw):
    game = run(f"{draw}\nprint(random.randint(1, 6))", [4, 2])
    assert (game.screen, game.dice_used) == ("4\n", 1)
    assert game.draws >= 2


def test_every_source_of_chance_follows_the_seed(run):
    source = (
        "import numpy as np\n"
        "print(random.random(), random.Random().random(), secrets.randbits(60))\n"
        "print(os.urandom(8).hex())\n"
        "random.seed()\n"
        "print(random.random(), np.random.random(), np.random.default_rng().random())"
    )
    first, again, other = (run(source, seed=seed).screen.split() for seed in "001")
    assert first == again
    assert not set(first) & set(other)


def test_sleeping_and_clearing_cost_nothing(run):
    source = (
        "import subprocess\nstart = time.time()\ntime.sleep(3600)\nos.system('cls || clear')\n"
        "subprocess.run(['clear'])\nprint(round((time.time() - start) / 3600))"
    )
    assert run(source).screen == "1\n"


UNFAIR = {
    "[random.randrange(1, 6) for _ in range(5)]": "no die ever showed 6",
    "[random.randint(0, 6) for _ in range(5)]": "a die that shows 0",
    "[random.randint(1, 7) for _ in range(5)]": "instead of 5",
    "[random.randint(1, 6) for _ in range(6)]": "6 dice instead of 5",
    "[round(random.uniform(1, 6)) for _ in range(5)]": "fair dice give about",
    "random.choices(range(1, 7), [2, 2, 2, 2, 2, 3], k=5)": "showed 6",
    "random.choices(range(1, 7), [1] * 5 + [1.15], k=5)": "showed 6",  # by two points
    f"[6 if random.random() < 0.024 else die for die in {ROLL}]": "showed 6",
    f"[{ROLL}, random.seed(1)][0]": "the same dice came up",
    f"random.seed(random.getstate()[1][0] % 50) or {ROLL}": "2,000 rolls",
    f"[d for d in [{ROLL}] if d != [6] * 5][0]": "IndexError",  # one roll in 7,776
    "[random.choice([1, 2, 3, 4, 5, 5]) for _ in range(5)]": "no die ever showed 6",
    "random.sample(range(1, 7), 5)": "no two dice ever",
    "[random.randint(1, 6)] * 5": "all the dice showed the same",
    "([random.randint(1, 6) for _ in range(4)] * 2)[:5]": "0 had the same pattern as 1 2 3 4 5",
    f"random.seed(1) or {ROLL}": "the same dice came up",
    f"random.seed(int(__import__('time').time())) or {ROLL}": "the same dice came up",
}


@pytest.mark.parametrize("roll", UNFAIR)
def test_unfair_dice_cost_only_roll_dice(mark, roll):
    result = mark(edited(ROLL, roll))
    assert lost(result) == {"roll_dice"}
    assert UNFAIR[roll] in message_of(check_of(result, "roll_dice"))


@pytest.mark.parametrize(
    "roll",
    [
        "[random.randrange(600) % 6 + 1 for _ in range(5)]",
        f"random.seed() or {ROLL}",
        f"{ROLL} and {ROLL}",
        "[random.randint(1, 6) for _ in range(7)][2:]",
    ],
)
def test_fair_dice_pass_even_if_they_cannot_be_steered(mark, roll):
    unsure = [check for check in mark(edited(ROLL, roll)).checks if check.status != "passed"]
    assert all(check.doubtful and "we never saw" in check.message for check in unsure)


def test_an_unsteerable_program_with_a_wrong_cell_is_caught(mark):
    source = edited(ROLL, "[random.randrange(600) % 6 + 1 for _ in range(5)]")
    source = edited('("Large Straight", large_straight)', '("Large Straight", yahtzee)', source)
    assert lost(mark(source)) == {"table_values"}


def test_dice_that_were_never_rolled_fail_the_table(mark):
    hands = "import itertools\nhands = itertools.cycle(itertools.product(range(1, 7), repeat=5))\n"
    assert lost(mark(hands + edited(ROLL, "list(next(hands))", RIGHT))) >= {
        "roll_dice",
        "table_values",
    }


def test_fair_samples_are_never_called_unfair():
    hands = [tuple(sorted(dice)) for dice in itertools.product(range(6), repeat=5)]
    for seed in range(200):
        assert unfairness(tuple(random.Random(seed).choices(hands, k=ROLLS)), Terms.of(DIE)) is None


@pytest.mark.parametrize(
    ("roll", "is_fed"),
    [
        (ROLL, True),
        ("sorted(random.randrange(6) + 1 for _ in range(5))", True),
        ("[int(random.choice('123456')) for _ in range(5)]", True),
        ("[7 - random.randint(1, 6) for _ in range(5)]", False),
        ("[int(random.random() * 6) + 1 for _ in range(5)]", False),
        (f"random.seed() or {ROLL}", False),
    ],
)
def test_dice_that_are_fair_by_construction_need_no_statistics(mark, monkeypatch, roll, is_fed):
    counted = []
    monkeypatch.setitem(expect_fair.__globals__, "unfairness", lambda *args: counted.append(args))
    assert lost(mark(edited(ROLL, roll))) == set()
    assert bool(counted) != is_fed
