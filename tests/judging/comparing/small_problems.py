"""Small problems, each with programs that differ from its solution in one way.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from dataclasses import dataclass


@dataclass
class Problem:
    solution: str
    arguments: str  # of agree, after the student and the solution
    programs: dict[str, str]


TIP = 'b = float(input("Bill: "))\np = float(input("Percent: "))\nt = b * p / 100\n'
SHOW_TIP = 'print(f"Tip: {t:.2f}")\nprint(f"Total: {b + t:.2f}")\n'
tip = Problem(
    TIP + SHOW_TIP,
    'on=[script("50", "20"), script("1234.56", "15"), script("19.99", "18")]',
    {
        "right in another order": TIP + 'print("Total", b + t)\nprint("Tip", t)',
        "right with labels after": TIP + 'print(f"{b + t:,.2f} total, {t:.2f} tip")',
        "held for its own labels": TIP + 'print(f"Pay {b + t:.2f}, with {t:.2f} for the waiter")',
        "right with a label used twice": TIP + 'print("Tip", t)\nprint("Bill with tip", b + t)',
        "right with a dash": TIP + 'print("Tip is:-" + str(t))\nprint("Total is:-" + str(b + t))',
        "right with labels above": TIP + 'print("Tip:")\nprint(t)\nprint("Total:")\nprint(b + t)',
        "right as a table": TIP + 'print("BILL TIP TOTAL")\nprint(b, t, b + t)',
        "right with more": TIP + SHOW_TIP + 'print("For two:", (b + t) / 2)',
        "right with leaders": TIP + 'print(f"Tip.....{t:.2f}\\nTotal...{b + t:.2f}")',
        "right with a name": 'n = input("Name? ")\n' + TIP + 'print("Hi", n)\n' + SHOW_TIP,
        "right with three kept pauses": f"x = input()\n{TIP}y = input()\n{SHOW_TIP}z = input()",
        "right with a helper that pauses": "def wait():\n    return input('...')\n"
        f"a = wait()\n{TIP}a = wait()\n{SHOW_TIP}a = wait()",
        "right and asks again": f"while True:\n    exec({TIP + SHOW_TIP!r})\n"
        "    if input('Again? ') != 'y': break",
        "right as n ends it": f"while True:\n    exec({TIP + SHOW_TIP!r})\n"
        "    if input('Again (y/n)? ') == 'n': break",
        "held as bare and turned round": TIP + "print(b + t)\nprint(t)",
        "wrong as it never ends": f"while True:\n    exec({TIP + SHOW_TIP!r})",
        "wrong labels on one line": TIP + 'print("Tip:", b + t, "Total:", t)',
        "right as a table in another order": TIP + 'print("Total | Tip")\nprint(b + t, "|", t)',
        "wrong columns": TIP
        + 'print("| Tip | Total |\\n|---|---|")\nprint("|", b + t, "|", t, "|")',
        "wrong by a cent": TIP + 'print(f"Tip {t - 0.005:.2f} Total {b + t:.2f}")',
        "wrong sign": TIP + 'print("Tip:" + str(-t), "Total:", b + t)',
        "wrong without a total": TIP + 'print("Tip", t)',
        "wrong as it prints every answer": TIP + 'print("10.00 60.00 185.18 1419.74 3.60 23.59")',
        "wrong as it asks for more": TIP + 'n = int(input("People? "))\n' + SHOW_TIP,
        "wrong as it crashes last": TIP + SHOW_TIP + "print(thanks)",
        "wrong status": TIP + SHOW_TIP + "raise SystemExit(1)",
        "held for a farewell given to exit": TIP + SHOW_TIP + "raise SystemExit('Bye')",
        "wrong as it asks for ever": "while True: input('?')",
        "wrong as it swallows all": "while True:\n    try: int(input())\n    except: pass",
        "wrong as it prints for ever": TIP + "while True: print(t)",
        "wrong as it fills the folder": "n = 0\nwhile True:\n    n += 1\n"
        "    open(str(n), 'wb').write(bytes(10**7))",
    },
)

THREE = "a, b, c = (int(input()) for _ in range(3))\n"
largest = Problem(
    THREE + 'print("Largest:", max(a, b, c))',
    "on=[script(9, 2, 5), script(1, 7, 3), script(-4, -8, -2), script(6, 6, 2)]",
    {
        "right with an echo": THREE + 'print(f"Of {a}, {b} and {c} the top is {max(a, b, c)}")',
        "right by branches": THREE + "if a >= b and a >= c: print('The first,', a)\n"
        "elif b >= c: print('The second,', b)\nelse: print('The third,', c)",
        "right twice for a tie": THREE + "for x in a, b, c:\n    if x == max(a, b, c): print(x)",
        "wrong as it only echoes": THREE + 'print("You typed", a, b, c)',
        "wrong with an echo": THREE + 'print(f"Of {a}, {b} and {c} the top is {max(a, b)}")',
        "wrong with two": THREE + "if a >= b: print(a, 'wins')\nif b >= c: print(b, 'wins')\n"
        "if c >= a: print(c, 'wins')",
    },
)

YEAR = "y = int(input('Year: '))\nleap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n"
leap = Problem(
    YEAR + 'print(y, "is a leap year" if leap else "is not a leap year")',
    "on=[script(2024), script(2023), script(1900), script(2000)]",
    {
        "right and short": YEAR + 'print("Leap year." if leap else "Not leap year.")',
        "right with isn't": YEAR + 'print("That year", "is" if leap else "isn\'t", "a leap year")',
        "right with a greeting": 'print("Leap year or not?")\n'
        + YEAR
        + 'print("not " * (not leap) + "leap")',
        "right with a word of its own": YEAR + 'print("Leap" if leap else "Common")',
        "right as a boolean": YEAR + "print(leap)",
        "wrong way round": YEAR + 'print(y, "is not a leap year" if leap else "is a leap year")',
        "wrong in its own words": YEAR + 'print("Leap" if y % 4 == 0 else "Common")',
        "held as it is silent": YEAR + 'if leap: print("Leap year")',
    },
)

MARK = "m = int(input('Mark: '))\ng = 'A' if m >= 90 else 'B+' if m >= 85 else 'B' if m >= 80 else 'F'\n"
letter = Problem(
    MARK + 'print("Grade:", g)',
    "on=[script(m) for m in (95, 90, 89, 85, 84, 80, 79, 0)]",
    {
        "right with articles": MARK + 'print("You got", "an" if g in "AF" else "a", g)',
        "right in a sentence": MARK + 'print("A mark of", m, "gives", g)',
        "wrong at a bound": MARK.replace(">= 90", "> 90") + "print(g)",
        "wrong without the plus": MARK + "print(g[0])",
        "wrong with two grades": MARK + "print(g)\nif m >= 90: print('B')",
    },
)

N = "n = int(input('n: '))\n"
FIZZ = "['Fizz' * (i % 3 == 0) + 'Buzz' * (i % 5 == 0) or i for i in range(1, n + 1)]"
fizz = Problem(
    N + "for i in range(1, n + 1):\n    print('FizzBuzz' if i % 15 == 0 else 'Fizz' if i % 3 == 0 "
    "else 'Buzz' if i % 5 == 0 else i)",
    "on=[script(5), script(16), script(31)]",
    {
        "right on one line": N + f"print('Here goes:', *{FIZZ})",
        "right as a list": N + f"print({FIZZ})",
        "right with a space": N + f"for x in {FIZZ}: print('Fizz Buzz' if x == 'FizzBuzz' else x)",
        "wrong from 0": N + f"print(*{FIZZ.replace('range(1,', 'range(0,')})",
        "wrong by one short": N + f"print(*{FIZZ}[:-1])",
        "wrong by one long": N + f"n += 1\nprint(*{FIZZ})",
        "wrong for 15": N + f"for x in {FIZZ}: print('Fizz' if x == 'FizzBuzz' else x)",
        "wrong in reverse": N + f"print(*{FIZZ}[::-1])",
    },
)

TEXT = "s = input('Text: ')\n"
vowels = Problem(
    TEXT + "print('Output:', ''.join(c for c in s if c.lower() not in 'aeiou'))",
    'on=[script("hello world"), script("Under an oak"), script("CS50 is fun")]',
    {
        "right with an echo": TEXT
        + "print(s, 'becomes', s.translate(dict.fromkeys(b'aeiouAEIOU')))",
        "wrong for capitals": TEXT + "print(s.translate(dict.fromkeys(b'aeiou')))",
        "wrong as it only echoes": TEXT + "print('Output:', s)",
    },
)

LOOP = "while True:\n    x = input('Number: ')\n    if x.isdigit(): break\n    {}\nprint('Square:', int(x) ** 2)\n"
retry = Problem(
    LOOP.format("print('Invalid input')"),
    'on=[script("cat", "3"), script("12"), script("-", "x")]',
    {
        "right in its own words": LOOP.format("print('Digits, please!')"),
        "right with a last pause": LOOP.format("print('Invalid')") + "x = input('Enter ends')",
        "held as it is silent": LOOP.format("pass"),
        "wrong as it gives up": LOOP.format("print('Invalid'); exit()"),
        "wrong as it gives up after a pause": LOOP.format("print('Invalid'); y = input(); exit()"),
    },
)

SUM = "t = 0\nwhile True:\n    try: t += int(input('Item: '))\n    except EOFError: {}\n{}print('Sum', t)"
until_eof = Problem(
    SUM.format("break", ""),
    "on=[script(1, 2, eof=True), script(40, 5, 7, eof=True), script(eof=True)]",
    {
        "right from stdin": "import sys\nprint(sum(map(int, sys.stdin)))",
        "right with a last pause": SUM.format("break", "") + "\ninput('Bye')",
        "wrong as it goes on": SUM.format("pass", ""),
        "wrong as it crashes": "t = 0\nwhile True: t += int(input())",
    },
)

COUNT = "import sys\nif len(sys.argv) != 2: {}\nprint(len(open(sys.argv[1]).readlines()))"
lines = Problem(
    COUNT.format("sys.exit('Usage')"),
    'on=[script(), *(script(args=["a.txt"], files={"a.txt": "x\\n" * n}) for n in (2, 5))]',
    {
        "right with another refusal": COUNT.format("print('1 file, please'); sys.exit(3)"),
        "wrong with a message after its work": COUNT.format("sys.exit('Usage')")
        + "\nsys.exit('Done')",
        "wrong with status 0": COUNT.format("print('Usage'); sys.exit()"),
        "wrong with a traceback": COUNT.format("raise ValueError"),
    },
)

files = Problem(
    "n = int(input())\nopen('a.json', 'w').write(f'{{\"n\": {n}, \"b\": [1]}}')\n"
    "open('b.csv', 'w').write(f'Name,N\\nx,{n}\\n')\nopen('c.txt', 'w').write(f'n {n}\\n')",
    "on=[script(5), script(6)]",
    {
        name: "n = int(input())\n"
        + "".join(
            f"f{at} = open({file!r}, 'w')\nf{at}.write(f{text!r})\n"
            for at, (file, text) in enumerate(
                (
                    {
                        "a.json": '{{"b": [1.0],\n "n": {n}}}',
                        "b.csv": "name,n\r\n\r\nx,{n}.0",
                        "c.txt": "n {n}\r\n",
                    }
                    | changes
                ).items()
            )
        )
        for name, changes in {
            "right in other forms": {},
            "wrong JSON": {"a.json": '{{"b": [1], "n": "{n}"}}'},
            "wrong case in a cell": {"b.csv": "Name,N\nX,{n}"},
            "held for a space in a text": {"c.txt": "n  {n}"},
        }.items()
    },
)

STARS = "for i in range(int(input('Height: '))): print({})\n"
stars = Problem(
    STARS.format("'*' * (i + 1)"),
    'on=[script(2), script(4)], match="exact"',
    {
        "right with spaces at the ends": STARS.format("'*' * (i + 1), ''"),
        "right with pauses": "input('Ready?')\n"
        + STARS.format("'*' * (i + 1)")
        + "input('\\nBye')",
        "wrong with spaces before": STARS.format("'', '*' * (i + 1)"),
        "wrong by a row": STARS.format("'*' * i"),
    },
)

greeting = Problem(
    "print(f'Hello, {input(\"Name: \")}! That is $2.50.')",
    'on=[script("Ann")], match="words"',
    {
        "right apart from the form": "print('HELLO', input('name?'), '\\nthat is 2.5')",
        "wrong word": "print('Hi', input('Name: '), 'That is 2.50')",
        "wrong with more": "print('Hello', input('Name: '), 'That is 2.50 now')",
    },
)

GUESS = """import random
{}
tries = 1
while (g := int(input("Guess: "))) != s:
    {}
    tries += 1
print("Correct in", tries)
"""
HINT = 'print("Too low" if g < s else "Too high")'
SECRETS = {
    "right by randrange": "s = random.randrange(100) + 1",
    "right by a fraction": "s = int(random.random() * 100) + 1",
    "right by uniform": "s = int(random.uniform(1, 101))",
    "right by choice": "s = random.choice(list(range(100, 0, -1)))",
    "right by sample": "[s] = random.sample(range(1, 101), 1)",
    "right by a shuffle": "d = list(range(1, 101)); random.shuffle(d); s = d.pop()",
    "right by secrets": "import secrets; s = secrets.randbelow(100) + 1",
    "right by NumPy": "import numpy; s = numpy.random.default_rng().integers(1, 101)",
    "right with a wasted draw": "s = random.randint(1, 100)\ns = random.randint(1, 100)",
    "right with many wasted": "for _ in range(5): s = random.randint(1, 100)",
    "right with a random greeting": "print(random.choice(['Hi', 'Yo'])); s = random.randint(1, 100)",
    "held for a wide draw": "s = random.randrange(1000) % 100 + 1",
    "wrong from 0": "s = random.randrange(100)",
    "wrong by a short fraction": "s = int(random.random() * 99) + 1",
    "wrong by rounding": "s = round(random.random() * 99) + 1",
    "wrong by uniform": "s = int(random.uniform(1, 100))",
    "wrong and wide": "s = random.randint(1, 1000)",
}
HINTS = {
    "right in the prompt's company": 'print("Your guess", g, "is too", "low." if g < s else "high.")',
    "held for not high enough": 'print("Not high enough" if g < s else "Too high")',
    "held for go higher": 'print("Go higher" if g < s else "Go lower")',
    "wrong way round": 'print("That is too high!" if g < s else "That is too low!")',
    "wrong as both are the same": 'print("Nope")',
    "wrong as it says both": 'print("Too low")\n    if g > s: print("Too high")',
    "wrong as it draws again": HINT + "; s = random.randint(1, 100)",
}
SECRET = "s = random.randint(1, 100)"
guess = Problem(
    GUESS.format(SECRET, HINT),
    "on=[script(50, 25, 42, draws={range(1, 101): [42]}), script(7, draws={range(1, 101): [7]})]",
    {name: GUESS.format(secret, HINT) for name, secret in SECRETS.items()}
    | {name: GUESS.format(SECRET, hint) for name, hint in HINTS.items()},
)

HANDS = """import random
BEATS = dict(rock="scissors", paper="rock", scissors="paper")
me = input("Move: ")
{}
print("Computer chose", pc)
print("Tie" if me == pc else "You win" if BEATS[{}] == {} else "You lose")
"""
hands = Problem(
    HANDS.format("pc = random.choice(list(BEATS))", "me", "pc"),
    'on=[script(a, draws={M: [b]}) for M in [("rock", "paper", "scissors")] for a in M for b in M]',
    {
        name: HANDS.format(pick, *(("pc", "me") if name == "wrong by index" else ("me", "pc")))
        for name, pick in {
            "right in another order": "pc = random.choice(['Paper', 'SCISSORS', 'rock']).lower()",
            "right by index": "pc = ['scissors', 'rock', 'paper'][random.randint(1, 3) - 1]",
            "right by letters": "pc = {m[0]: m for m in BEATS}[random.choice('spr')]",
            "right with a taunt": "print(random.choice(['Ha', 'Ho', 'Hm'])); pc = random.choice([*BEATS])",
            "wrong by index": "pc = ['scissors', 'rock', 'paper'][random.randrange(3)]",
            "wrong with four": "pc = [*BEATS, 'rock'][random.randint(0, 3)]",
        }.items()
    },
)

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
days = Problem(
    f"import random\nprint('Your day:', random.choice({DAYS}))",
    f"on=[script(draws={{{DAYS}: [day]}}) for day in ('Tue', 'Sun', 'Mon')]",
    {
        "right from Sunday": f"import random\nprint({DAYS}[random.randint(0, 6) - 1])",
        "held for its own names": "import random\nprint(random.choice('Mo Tu We Th Fr Sa Su'.split()[::-1]))",
    },
)

DEAL = "import random\nd = list(range(1, 53))\n{}\nprint('Cards', a, 'then', b, 'make', a + b)"
cards = Problem(
    DEAL.format("random.shuffle(d); a, b = d.pop(), d.pop()"),
    "on=[script(draws={range(1, 53): pair}) for pair in ([3, 40], [52, 1], [9, 8])]",
    {
        "right from the top": DEAL.format("random.shuffle(d); a, b = d[:2]"),
        "right by sample": DEAL.format("a, b = random.sample(d, 2)"),
        "right by removing": DEAL.format("a = random.choice(d); d.remove(a); b = random.choice(d)"),
        "right by popping": DEAL.format("a, b = (d.pop(random.randrange(len(d))) for _ in 'ab')"),
        "right shuffled twice": DEAL.format("random.shuffle(d); random.shuffle(d); a, b = d[:2]"),
        "right shuffled for each": DEAL.format(
            "a, b = (random.shuffle(d) or d.pop() for _ in 'ab')"
        ),
        "wrong with one card twice": DEAL.format("random.shuffle(d); a = b = d[0]"),
        "wrong unshuffled": DEAL.format("a, b = d[:2]"),
    },
)

TWO = "a, b = int(input()), int(input())\n"
total = Problem(
    TWO + 'print("Sum:", a + b)',
    "on=[script(3, 4), script(8, 5), script(10, 2)]",
    {
        "right with another result": TWO + 'print("Product:", a * b, "Sum:", a + b)',
        "wrong under the label": TWO + 'print("Sum:", a * b, "Product:", a + b)',
        "held with a choice of values": TWO + 'print("Sum:", a + b, a - b, a * b)',
    },
)

DATE = "m, d, y = map(int, input().split('/'))\n"
date = Problem(
    DATE + "print(f'{y}-{m:02}-{d:02}')",
    "on=[script('9/8/1636'), script('12/31/1999'), script('1/15/2001')]",
    {
        "right with an echo": DATE + "print(f'You typed {m}/{d}/{y}\\nISO: {y}-{m:02}-{d:02}')",
        "held in another order": DATE + "print(f'{y}-{d:02}-{m:02}')",
        "held without zeros": DATE + "print(f'{y}-{m}-{d}')",
    },
)

YEARS = "b = float(input())\nfor y in range(1, int(input()) + 1):\n    b *= 1.04\n    print({})"
interest = Problem(
    YEARS.format("f'After year {y} you have ${b:.2f}.'"),
    "on=[script(1000, 3), script(200, 1), script(75, 4)]",
    {
        "right as a bare table": YEARS.format("y, b"),
        "wrong by a year": YEARS.format("y, b / 1.04"),
    },
)

WORDS = "words = input().split()\nfound = {w: words.count(w) for w in words}\n"
counts = Problem(
    WORDS + "for w in found: print(w, found[w])",
    "on=[script('the cat and the dog'), script('go go go'), script('to be or not to be')]",
    {
        "right as a dictionary": WORDS + "print(found)",
        "wrong counts": WORDS + "print({w: 1 for w in found})",
    },
)

TRIES = """for n in range(3):
    if input("Password: ") == "python":
        print("Access granted.")
        break
    print("Wrong password.")
{}print("You are locked out.")
"""
password = Problem(
    TRIES.format("else: "),
    "on=[script('python'), script('a', 'b', 'python'), script('a', 'b', 'c')], "
    "words=['granted', 'wrong', 'locked']",
    {
        "held with a warning": TRIES.format(
            "    if n == 1: print('One more miss and you get locked out')\nelse: "
        ),
        "wrong as it locks each time": TRIES.format("    "),
    },
)

SUMS = """for x, y in [(int(input()), 8), (6, 2)]:
    if input(f"{ASK}{x} + {y} = ") != str(x + y):
        print(TELL)
"""
drill = Problem(
    SUMS.replace("{ASK}", "").replace("TELL", "f'{x} + {y} = {x + y}'"),
    "on=[script(9, 1, 8), script(3, 11, 8), script(5, 0, 8)]",
    {
        "right without the question again": SUMS.replace("{ASK}", "What is ").replace(
            "TELL", "'It was', x + y"
        ),
        "wrong answer": SUMS.replace("{ASK}", "").replace("TELL", "'It was', x * y"),
    },
)

PROBLEMS = {name: value for name, value in dict(globals()).items() if isinstance(value, Problem)}
