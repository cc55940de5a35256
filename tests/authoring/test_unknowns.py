"""What a solution does not settle is never a reason to fail: its odds, helpers or choices."""

import pytest
from drafted import results_of

RAIN = """
import random
days = int(input("How many days? "))
print("Wet days:", sum(random.random() < 0.3 for _ in range(days)))
"""
COIN = """
import random
print("heads" if random.choice(["heads", "tails"]) == "heads" else "tails")
"""
DUEL = """
import random
def lead(rounds: int):
    points = 0
    for round in range(1, rounds + 1):
        mine = random.randint(1, 6)
        yours = random.randint(1, 6)
        points += round * (mine - yours)
    return points
"""
CODE = """
import random
def code(length: int):
    text = ""
    for _ in range(length):
        text = text + random.choice("abcdef")
    return text
"""
LOTTO = """
import random
def lotto():
    drawn = set()
    while len(drawn) < 3:
        if (number := random.randint(1, 9)) not in drawn:
            drawn.add(number)
    return sorted(drawn)
"""
LOTTO_BY = "import random\ndef lotto():\n    return sorted(random.{}(range(1, 10), k=3))"
FEE = """
def fee(age):
    return 5 if age < 18 else 9

print("Fee:", fee(int(input("Age: "))))
"""
BIRDS = """
import csv
with open("birds.csv") as file:
    print("Seen:", sum(int(row["seen"]) for row in csv.DictReader(file) if row["bird"]))
"""
TRIP = """
days, season = int(input("Days: ")), input("Season: ")
if season == "summer":
    print("Cost:", days * 30)
else:
    print("Cost:", days * 70)
"""
ROOT = """
area = float(input("Area: "))
low, high, rounds = 0, area + 1, 0
while high - low > 0.0001:
    side, rounds = (low + high) / 2, rounds + 1
    low, high = (side, high) if side * side < area else (low, side)
print(f"Side: {side:.2f}")
print("Rounds:", rounds)
"""
POWER = '''
def power(n):
    """Work out 2 to the n by recursion."""
    return 2 * power(n - 1) if n else 1
'''
RIVER = """
import json, urllib.request
with urllib.request.urlopen("https://example.invalid/river.json") as reply:
    print("Highest:", max(reading["cm"] for reading in json.load(reply)["readings"]))
"""
ENDING = """
name = input("File: ")
print("picture" if any(name.endswith(end) for end in (".gif", ".png")) else "other")
"""
STACK = """
class Stack:
    def __init__(self):
        self._items = []
    def push(self, item):
        self._items.append(item)
    def top(self):
        return self._items[-1]
    def is_empty(self):
        return not self._items
    def shared(self, other):
        return len(set(self._items) & set(other._items))
"""
CENTS = 'print("Cents:", round(float(input()) * 100) + 1)'
BY_POSITION = "print('Seen:', sum(int(r.split(',')[{}]) for r in [*open('birds.csv')][1:]))"
CHANCE = "random.random() < 0.3"
# Each solution has other programs, with the verdict that is due to each.
CLASSES = {
    "a chance": (
        RAIN,
        {
            RAIN.replace(CHANCE, "random.random() > 0.7"): "passed",
            RAIN.replace(CHANCE, "random.randint(1, 10) <= 3"): "passed",
            RAIN.replace(CHANCE, "random.choices([1, 0], [3, 7])[0]"): "passed",
            RAIN.replace(CHANCE, "random.randint(1, 10) in (2, 4, 6)"): "held",
            RAIN.replace("0.3", "0.33"): "failed",
        },
    ),
    "a coin": (
        COIN,
        {
            COIN.replace('random.choice(["heads", "tails"]) == "heads"', test): verdict
            for test, verdict in {"random.random() >= 0.5": "passed", CHANCE: "failed"}.items()
        },
    ),
    "draws in other turns": (
        DUEL,
        {DUEL.replace("mine - yours", "yours - mine"): "passed", DUEL.replace("6", "5"): "failed"},
    ),
    "draws in another order": (
        CODE,
        {
            CODE.replace(
                'text + random.choice("abcdef")', 'random.choice("abcdef") + text'
            ): "passed",
            CODE.replace("return text", "return text[1:] + text[0]"): "held",
            CODE.replace("return text", "return text[0] * length"): "failed",
        },
    ),
    "draws that repeat": (
        LOTTO,
        {LOTTO_BY.format("sample"): "passed", LOTTO_BY.format("choices"): "failed"},
    ),
    "a helper": (
        FEE,
        {
            FEE.replace("fee(", "price("): "held",
            FEE.replace("fee(age", "fee(_, age").replace("fee(int", "fee(0, int"): "held",
            FEE.replace("18", "30"): "failed",
            FEE.replace("fee(", "price(").replace("18", "30"): "failed",
        },
    ),
    "an unnamed choice": (
        TRIP,
        {
            TRIP.replace("Cost", "To pay"): "passed",
            TRIP.replace("else:", 'elif season == "winter":'): "held",
            TRIP.replace("30", "31"): "failed",
        },
    ),
    "an approximation": (
        ROOT,
        {ROOT.replace("0.0001", "0.000001"): "passed", ROOT.replace("* side", "* 2"): "failed"},
    ),
    "recursion that is asked for": (POWER, {"def power(n): return 2**n": "failed"}),
    "recursion that is not": (
        POWER.replace(" by recursion", ""),
        {"def power(n): return 2**n": "passed"},
    ),
    "cents": (CENTS, {CENTS: "passed", CENTS.replace("round", "int"): "failed"}),
    "a web page": (RIVER, {RIVER: "passed", RIVER.replace("max", "min"): "failed"}),
    "an ending": (
        ENDING,
        {ENDING: "passed", ENDING.replace("name.endswith(end)", "end in name"): "failed"},
    ),
    "an empty object, and another": (
        STACK,
        {
            STACK.replace("not self._items", "False"): "failed",
            STACK.replace("& set(other._items)", "& set()"): "failed",
        },
    ),
    "guessed columns": (
        BIRDS,
        {
            BY_POSITION.format(1): "passed",
            BY_POSITION.format(0): "held",
            BY_POSITION.format(1).replace("sum", "max"): "failed",
            BIRDS.replace("sum", "max"): "failed",
        },
    ),
}


def verdict_of(result):
    return "held" if result.status == "review" else "passed" if result.score == 100 else "failed"


@pytest.mark.parametrize("name", CLASSES)
def test_a_program_fails_only_if_it_is_known_to_be_wrong(tmp_path, isolation, name):
    solution, due = CLASSES[name]
    results = results_of(due, solution, tmp_path, isolation)
    assert dict(zip(due, map(verdict_of, results), strict=True)) == due
