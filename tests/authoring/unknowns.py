"""Solutions that leave something open, each with programs and their due verdicts."""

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
FLOWERS = """kind, count = input(), int(input())
price = 5 if kind == 'Roses' else 3 if kind == 'Tulips' else 2
print(count, kind, 'cost', count * price, 'Not enough' if count * price > 40 else 'Enough')
"""
MENU = """choice = input("1, 2 or 3: ")
print({"1": "Thank you", "2": "Well done", "3": "Correct"}.get(choice, "Error"))
"""
AGAIN = """total, choice = 0, 1
while choice == 1:
    total += int(input("Goals: "))
    choice = int(input("Again (1-yes 2-no)? "))
print("Total", total)
"""
WEEKEND = "def is_weekend(day): return day == 0 or day == 6"
STEPS = "def steps(n): return 1 if n == 0 or n == 1 else steps(n - 1) + 1"
CAR = """def buy(money: int, is_sold: bool):
    if money < 100:
        return "Not enough money"
    if is_sold:
        return "Already sold"
    return "Bought"
"""
ADDRESS = r"""import re
def is_address(text):
    found = re.fullmatch(r"(\d{1,3})\.(\d{1,3})", text)
    return bool(found) and all(int(part) <= 255 for part in found.groups())
"""
VERSION = """# 1.2.3 -> 124
print(int(input().replace(".", "")) + 1)
"""
BY_PARTS = "a, b, c = input().split('.')\nprint(int(a + b + c) + 1)"
AGES = """def ages(*names, **years):
    "ages('Ann', 'Bo', A=7, B=9)"
    return [years[name[0]] for name in names]
"""
SCORES = """class Scores:
    def __init__(self, scores: list[int]):
        self._scores = scores
    def latest(self):
        return self._scores[-1]
"""
NOTES = """with open("notes.txt", "a") as file:
    file.write(input("Word: ") + ";" + input("Meaning: ") + "\\n")
for line in open("notes.txt"):
    note = line.strip().split(";")
    print("Length", len(note[1]) + 1)
"""
ACCOUNTS = """known = input('Account number: ') in open('a.txt').read().split()
print('Valid' if known else 'Unknown')
"""
CHANGE = """total = int(input("Price: ")) * int(input("How many? "))
paid = int(input("Payment amount: "))
print("Change", paid - total)
"""
QUIZ = """import random
row = 0
while row < 3:
    a, b = random.randint(10, 99), random.randint(10, 99)
    row = row + 1 if int(input(f"{a} + {b}? ")) == a + b else 0
    print("In a row:", row)
"""
MONTHS = 'print("Number", "jan feb mar".split().index(input("Month: ")) + 1)'
SAVINGS = """money = 10
for day in range(int(input("How many days? "))):
    action = input()
    money += 5 if action == "save" else -2
print(money)
"""
PLATE = "def is_plate(text): return len(text) == 6 and text[:3].isupper() and text[3:].isdigit()"
WHOLE = 'number = float(input("Number: "))\nprint("Whole part:", int(number))'
DAYS = "def days_in(month): return 28 if month == 2 else 30 if month in (4, 6, 9, 11) else 31"
WALK = """place = 10
while step := input("Step: "):
    if step == "up":
        place += 1
    elif step == "down":
        place -= 1
    print("At", place)
"""
CLINIC = """class Baby:
    def __init__(self, weight: int):
        self.weight = weight
class Clinic:
    def feed(self, baby: Baby):
        baby.weight += 1
"""
USER = """def user(name, **more):
    "user('ada', city='Rome')"
    return {"name": name, **more}
"""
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
    "an unnamed choice that is shown again": (
        FLOWERS,
        {
            FLOWERS.replace("else 2", "else 2 if kind == 'Iris' else 0"): "held",
            FLOWERS.replace("5", "6"): "failed",
        },
    ),
    "a menu of digits": (
        MENU,
        {
            MENU.replace('input("1, 2 or 3: ")', 'str(int(input("Which? ")))'): "passed",
            MENU.replace("Error", "Well done"): "failed",
        },
    ),
    "a flag that starts as a constant": (
        AGAIN,
        {AGAIN.replace("== 1", "!= 2"): "passed", AGAIN.replace("+=", "="): "failed"},
    ),
    "a number that is a code": (
        WEEKEND,
        {
            "def is_weekend(day): return not 0 < day < 6": "passed",
            "def is_weekend(day): return day == 0": "failed",
        },
    ),
    "a number that is a count": (
        STEPS,
        {STEPS: "passed", "def steps(n): return 1 if n < 2 else 2": "failed"},
    ),
    "two refusals at once": (
        CAR,
        {
            CAR.replace("money < 100", "money < 100 and not is_sold"): "passed",
            CAR.replace("<", "<="): "failed",
        },
    ),
    "a tie of three": (
        "def commonest(numbers: list[int]): return max(numbers, key=numbers.count)",
        {"def commonest(numbers): return max(sorted(numbers), key=numbers.count)": "passed"},
    ),
    "a pattern": (
        ADDRESS,
        {
            ADDRESS: "passed",
            ADDRESS.replace("255", "256"): "failed",
            ADDRESS.replace("fullmatch", "match"): "failed",
        },
    ),
    "an example in a comment": (
        VERSION,
        {BY_PARTS: "passed", BY_PARTS.replace("+ 1", "+ 2"): "failed"},
    ),
    "keywords": (AGES, {AGES: "passed", AGES.replace("name[0]", "'A'"): "failed"}),
    "a method that changes what it reports": (
        SCORES,
        {SCORES: "passed", SCORES.replace("[-1]", ".pop()"): "failed"},
    ),
    "its own file": (
        NOTES,
        {
            NOTES: "passed",
            NOTES.replace(";", " - "): "held",
            NOTES.replace("note[1]", "note[0]"): "failed",
        },
    ),
    "a file in which an answer is sought": (
        ACCOUNTS,
        {
            ACCOUNTS.replace(
                "open('a.txt').read().split()", "[str(int(n)) for n in open('a.txt')]"
            ): "passed",
            ACCOUNTS.replace(" in ", " not in "): "failed",
        },
    ),
    "a payment": (
        CHANGE,
        {
            CHANGE.replace("print(", "assert paid >= total\nprint("): "passed",
            CHANGE.replace("*", "+"): "failed",
        },
    ),
    "the place of the smallest": (
        "def cheapest(prices: list[int]): return prices.index(min(prices))",
        {"def cheapest(p): return max(at for at in range(len(p)) if p[at] == min(p))": "passed"},
    ),
    "a quiz that needs right answers": (
        QUIZ,
        {QUIZ: "passed", QUIZ.replace("else 0", "else row"): "failed"},
    ),
    "a table that is split from a text": (
        MONTHS,
        {MONTHS: "passed", MONTHS.replace("+ 1", ""): "failed"},
    ),
    "an unnamed choice in a loop": (
        SAVINGS,
        {
            SAVINGS.replace("else -2", "else {'spend': -2}[action]"): "held",
            SAVINGS.replace("5 if", "6 if"): "failed",
        },
    ),
    "pieces of a kind": (
        PLATE,
        {
            PLATE: "passed",
            "def is_plate(text): return len(text) == 6": "failed",
            "def is_plate(text): return False": "failed",
        },
    ),
    "capitals alone": (
        "def place(letter): return ord(letter) - ord('A')",
        {"def place(letter): return 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.index(letter)": "passed"},
    ),
    "a text by the function's name": (
        "def string_ends(a): return a[:2] == a[-2:]",
        {"def string_ends(a): return a.endswith(a[:2])": "passed"},
    ),
    "decimals that are cut off": (
        WHOLE,
        {WHOLE: "passed", WHOLE.replace("int(n", "round(n"): "failed"},
    ),
    "a bound in a prompt": (
        'print(2 * int(input("A number over 500: ")))',
        {"n = int(input())\nassert n > 500\nprint(n + n)": "passed"},
    ),
    "a test for digits": (
        'age = input("Age: ")\nprint(int(age) + 1 if age.isdigit() else "Invalid")',
        {'try: print(int(input()) + 1)\nexcept ValueError: print("Invalid")': "passed"},
    ),
    "the days of a month": (
        DAYS,
        {DAYS: "passed", DAYS.replace("in (4, 6, 9, 11)", "in (4, 6, 9, 11, 12)"): "failed"},
    ),
    "a month that is shown as a number": (
        "def date(day, month): return f'{day:02}/{month:02}'",
        {"def date(day, month): return '%02d/%02d' % (day, month)": "passed"},
    ),
    "a tie that changes nothing": (
        "def drop(xs: list[int]):\n    xs.pop(xs.index(min(xs)))\n    return sum(xs)",
        {"def drop(marks): return sum(m for m in marks if m != min(marks))": "failed"},
    ),
    "a remark that is no example": (
        "# Ex 5 -> like lab1, e.g. 4\nprint('Words:', len(input('Sentence: ').split()))",
        {"input()\nprint('Words:', 1)": "failed"},
    ),
    "a pattern with comments": (
        'import re\ndef is_code(text): return bool(re.fullmatch(r"[A-C] \\d  # 1) x", text, re.X))',
        {"def is_code(text): return False": "failed"},
    ),
    "a loop that ends on Enter": (
        WALK,
        {WALK: "passed", WALK.replace("-= 1", "-= 2"): "failed"},
    ),
    "an example with a constant": (
        "PAIR = 2\ndef score(dice, kind):\n    \"score('ab', PAIR)\"\n    return dice * kind",
        {"def score(dice, kind): return ''.join([dice] * kind)": "passed"},
    ),
    "a bound in a docstring": (
        'def half(base):\n    "base: an integer > 1"\n    return base // 2',
        {"def half(base): return base // 2 if base > 1 else None": "passed"},
    ),
    "a method that changes what it is given": (
        CLINIC,
        {CLINIC: "passed", CLINIC.replace("+= 1", "-= 1"): "failed"},
    ),
    "a condition in a docstring": (
        'def mark(score):\n    "score >= 90: A"\n    return "A" if score >= 90 else "B"',
        {"def mark(score): return 'A' if 90 <= score <= 100 else 'B'": "passed"},
    ),
    "a power that would take very long": (
        "def tower(a: int, b: int): return 1 if a > 20 else a ** b ** a % 7",
        {"def tower(a, b): return 1 if a > 20 else pow(a, b**a, 7)": "passed"},
    ),
    "keywords beside plain arguments": (
        USER,
        {"def user(name, **more): return {'name': name.strip(), **more}": "passed"},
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
