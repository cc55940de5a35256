"""Makes a class of distinct Yahtzee programs: seven in ten are right, and the rest have one bug."""

import random
from pathlib import Path

DICE = [
    *["[random.randint(1, 6) for _ in range(5)]"] * 7,  # as in public students' programs
    "[random.randrange(6) + 1 for _ in range(5)]",
    "[random.choice([1, 2, 3, 4, 5, 6]) for _ in range(5)]",
    "random.choices(range(1, 7), k=5)",
]
PROMPTS = ["Another (y)? ", "Another (y)?", "Roll again? (y/n) ", "Play on, y or n: "]
RIGHT = {
    "sum_counts": [
        "return sum(face * counts[face] for face in range(7))",
        "total = 0\n    for face in range(1, 7):\n        total += face * counts[face]\n"
        "    return total",
    ],
    "three_of_a_kind": [
        "return sum_counts(counts) if max(counts) >= 3 else 0",
        "for count in counts:\n        if count > 2:\n            return sum_counts(counts)\n"
        "    return 0",
    ],
    "four_of_a_kind": [
        "return sum_counts(counts) if max(counts) >= 4 else 0",
        "if 4 in counts or 5 in counts:\n        return sum_counts(counts)\n    return 0",
    ],
    "full_house": [
        "return 30 if 3 in counts and 2 in counts else 0",
        "if sorted(counts)[-2:] == [2, 3]:\n        return 30\n    return 0",
    ],
    "small_straight": [
        "return 25 if any(all(counts[i : i + 4]) for i in (1, 2, 3)) else 0",
        "for low in range(1, 4):\n        if 0 not in counts[low : low + 4]:\n"
        "            return 25\n    return 0",
    ],
    "large_straight": [
        "return 30 if all(counts[1:6]) or all(counts[2:7]) else 0",
        "if counts[2:6] == [1, 1, 1, 1]:\n        return 30\n    return 0",
    ],
    "yahtzee": ["return 50 if 5 in counts else 0", "return 50 * (max(counts) == 5)"],
}
# The check that each bug costs, and the parts of the program that it replaces.
BUGS = [
    ("sum_counts", {"sum_counts": "return sum(face * counts[face] for face in range(6))"}),
    ("three_of_a_kind", {"three_of_a_kind": "return sum_counts(counts) if 3 in counts else 0"}),
    ("four_of_a_kind", {"four_of_a_kind": "return sum_counts(counts) if 4 in counts else 0"}),
    ("full_house", {"full_house": "return 30 if 3 in counts else 0"}),
    ("small_straight", {"small_straight": "return 25 if all(counts[1:5]) else 0"}),
    ("large_straight", {"large_straight": "return 30 if all(counts[1:6]) else 0"}),
    ("yahtzee", {"yahtzee": "return 25 if 5 in counts else 0"}),
    ("roll_dice", {"dice": "[random.randint(1, 5) for _ in range(5)]"}),
    ("table_values", {"upper": "counts[row]"}),
    ("play_again", {"again": '!= "y"'}),
]
# Public students' dice programs import these.
HEAVY = [
    "import pandas as pd\n",
    "import matplotlib.pyplot as plt\n",
    "import numpy as np\n",
    "import pandas as pd\nimport matplotlib.pyplot as plt\n",
    "import pandas as pd\nimport matplotlib.pyplot as plt\nimport seaborn as sns\n",
]
HANGS = [
    ("sum_counts", {"sum_counts": "face = 1\n    while face < 7:\n        counts[face]"}),
    ("small_straight", {"small_straight": "while not counts[0]:\n        pass"}),
    ("roll_dice", {"dice": "[]\n    while len(dice) < 5:\n        die = random.randint(1, 6)"}),
]
PROGRAM = '''"""Yahtzee, by made-up student {number}."""

import random
{imports}

def roll_dice():
    """Roll five dice, print them, and return their counts."""
    dice = {dice}
    print("Rolled:", *dice)
    return [dice.count(face) for face in range(7)]

{functions}
score_lower = [three_of_a_kind, four_of_a_kind, full_house, small_straight, large_straight,
               yahtzee, sum_counts]
name_lower = ["Three of a Kind", "Four of a Kind", "Full House", "Small Straight",
              "Large Straight", "Yahtzee", "Chance"]


def main():
    while True:
        counts = roll_dice()
        for row in range(7):
            upper = f"Sets of {{row}}'s: {{{upper}:{digits}}}" if row else ""
            print(f"{{upper:{left}}}{{name_lower[row]:{right}}}{{score_lower[row](counts):{digits}}}")
        if not input({prompt!r}) {again}:
            break


if __name__ == "__main__":
    main()
'''


def program(number: int, kind: str) -> tuple[str, str | None]:
    """The source, and the check that it should lose."""
    pick = random.Random(number)
    parts = {name: pick.choice(bodies) for name, bodies in RIGHT.items()}
    parts |= {"dice": pick.choice(DICE), "upper": "row * counts[row]", "again": '== "y"'}
    lost, bug = pick.choice(BUGS) if number % 10 < 3 else (None, {})
    if kind == "hanging" and number % 10 == 5:
        lost, bug = HANGS[number // 10 % len(HANGS)]
    parts |= bug | {"imports": HEAVY[number % len(HEAVY)] * (kind == "heavy")}
    functions = "".join(
        f'\ndef {name}(counts):\n    """Return the score for {name}."""\n    {parts[name]}\n\n'
        for name in RIGHT
    )
    layout = {"left": pick.randint(17, 26), "right": pick.randint(16, 22)}
    layout["digits"] = pick.randint(1, 4)
    parts["prompt"] = pick.choice(PROMPTS)
    return PROGRAM.format(number=number, functions=functions, **layout, **parts), lost


def write_class(folder: Path, size: int, kind: str = "plain") -> dict[str, set[str]]:
    """Gives the checks that each student should lose."""
    due = {}
    for number in range(size):
        source, lost = program(number, kind)
        (student := folder / f"s{number:05}").mkdir(parents=True)
        (student / "yahtzee.py").write_text(source)
        due[student.name] = {lost} if lost else set()
    return due
