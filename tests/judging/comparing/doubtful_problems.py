"""Problems in which a right number or word may stand beside something wrong, or in no word at all.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import N, Problem

units = Problem(
    N + "print(f'That is {n * 2.54:.2f} centimeters, and costs {n * 3} cents.')",
    "on=[script(5), script(62)]",
    {
        "right with a short unit": N + "print(f'{n * 2.54:.2f}cm, costs {n * 3}')",
        "right with a unit in the next label": N + "print(n * 2.54, 'cents:', n * 3)",
        "held for another unit": N + "print(f'{n * 2.54:.2f} m, and costs {n * 3} cents')",
        "held for dollars": N + "print(f'{n * 2.54:.2f} cm, and costs ${n * 3}')",
    },
)

THIRD = "print(f'Third: {n / 3:.2f}')\n"
half_and_third = Problem(
    N + THIRD + "print('Half:', n / 2)",
    "on=[script(5), script(7), script(8)]",
    {
        "right unrounded": N + "print('Third', n / 3)\nprint(f'Half {n / 2:.2f}')",
        "held as the exact value is a little off": N + THIRD + "print('Half:', n / 1.995)",
        "wrong further off": N + THIRD + "print('Half:', n / 1.9)",
    },
)

MARK = N + "print('Pass' if n >= 60 else 'Fail')\n"
remarks = Problem(
    MARK + "print('Thank you')",
    "on=[script(n) for n in (95, 60, 59, 50, 20)]",
    {
        "right with a remark for one outcome": MARK + "if n >= 60: print('Well done')",
        "right with a remark within one outcome": MARK + "if n >= 90: print('Well done')",
        "held for a remark at another bound": MARK + "if n >= 50: print('Well done')",
        "held for the solution's last line at times": MARK + "if n > 90: print('Thank you')",
    },
)

double = Problem(
    N + "print('Double:', 2 * n)",
    "on=[script(5), script(70)]",
    {"held for an error": N + "if n > 9: print('Invalid number!')\nprint('Double:', 2 * n)"},
)

CODE = "code = dict(zip('aeost', '.- . --- ... -'.split()))\nword = input('Word: ')\n"
SIGNS = "print(*(code[c] for c in word))"
morse = Problem(
    CODE + "print('Morse:', ' '.join(code[c] for c in word))",
    "on=[script('sos'), script('tea'), script('toast')]",
    {
        "right under a rule": CODE + "print('-' * 9)\n" + SIGNS,
        "right sign by sign": CODE
        + "print(word, end=' = ')\nfor c in word: print(code[c], end=' ')",
        "held for bars between letters": CODE + "print(*(code[c] for c in word), sep='|')",
        "wrong for one letter": CODE.replace(".- ", "-. ") + SIGNS,
        "wrong in quotes": CODE + "print('... --- ...')",
    },
)

GRID = "for _ in range(n): print(' ---' * n + '\\n' + '|   ' * (n + 1))\nprint(' ---' * n)"
grid = Problem(
    N + GRID,
    "on=[script(2), script(3)]",
    {
        "right with a title": N + "print('Your board:')\n" + GRID,
        "held in other signs": N + GRID.replace(" ---", "+--"),
        "held with a wall missing": N + GRID.replace("(n + 1)", "n"),
    },
)

TEAM = "team = [(name, [*map(int, input().split())]) for name in (input(), input())]\n"
ROWS = "for name, goals in team:\n"
goals = Problem(
    TEAM + ROWS + "    print(name, goals, sum(goals))",
    "on=[script('Ann', 'Bo', '3 4', '5 1 6'), script('Cy', 'Di', '2 2 7', '8 1')]",
    {
        "right cell by cell": TEAM
        + ROWS
        + "    for cell in name, goals, sum(goals): print(cell, end=' ')\n    print()",
        "wrong total": TEAM + ROWS + "    print(name, goals, max(goals))",
    },
)

DAYS = "for day in range(1, 4):\n    sold = n * day % 6\n"
sales = Problem(
    N + DAYS + "    print('Day', day, 'sold', sold, 'cakes')",
    "on=[script(3), script(2), script(5)]",
    {
        "held for words in place of 0": N
        + DAYS
        + "    if sold == 1: print('Day', day, 'sold', sold, 'cake')\n"
        "    elif sold: print('Day', day, 'sold', sold, 'cakes')\n"
        "    else: print('Day', day, 'sold nothing')",
    },
)

LOOP = "total = 0\nwhile (n := input('Number, or 0 to stop: ')) != '0':\n    total += int(n)\n"
until_zero = Problem(
    LOOP + "    print('So far:', total)",
    "on=[script(4, 7, 0), script(9, 0)]",
    {
        "right with a last pause": LOOP + "    print(total)\ninput('Press Enter')",
        "held as only Enter ends it": LOOP.replace("!= '0'", "!= ''")
        + "    if int(n): print(total)",
    },
)

SURE = N + "answer = input('Sure (y/n)? ')\n"
confirmed = Problem(
    SURE + "print('Square:', n * n)",
    "on=[script(4, 'y'), script(9, 'n')]",
    {
        "held as it asks again after a good answer": SURE
        + "if answer == 'n': answer = input('Sure (y/n)? ')\nprint('Square:', n * n)",
    },
)

NAME = "name = ['minor', 'very minor', 'light'][n]\n"
quake = Problem(
    N + NAME + "print(f'That is a {name} one.' if n < 2 else 'That is light.')",
    "on=[script(0), script(1), script(2)]",
    {
        "right without the full stop": N + NAME + "print('Size:', name)",
        "held the other way round": N
        + NAME.replace("[n]", "[[1, 0, 2][n]]")
        + "print('Size:', name)",
    },
)

ticked = Problem(
    N + "print('It is even.' if n % 2 == 0 else 'It is not even.')",
    "on=[script(4), script(7), script(10), script(1)]",
    {"held for boxes": N + "print('[x] Odd\\n[ ] Even' if n % 2 else '[ ] Odd\\n[x] Even')"},
)

COINS = "for coin, word in (10, 'ten'), (5, 'five'), (1, 'one'):\n    count, n = divmod(n, coin)\n"
coins = Problem(
    N + COINS + "    if count: print(count, 'of', coin)",
    "on=[script(38), script(24), script(47)]",
    {
        "held for coins in words": N + COINS + "    if count: print(count, 'of', word)",
        "wrong without the coins": N + COINS + "    if count: print(count, 'coins')",
    },
)

FOUND = "for v in 'aeo': print(v, 'found' if v in text else 'not found')"
vowels = Problem(
    "text = input('Text: ')\n" + FOUND,
    "on=[script(text) for text in ('hello', 'hiya', 'potato', 'rhythm', 'oatmeal')]",
    {
        "right with another prompt": "text = input('Words?')\nfor v in 'aeo':\n"
        "    if v in text: print(f'{v} found')\n    else: print(f'{v} not found')",
    },
)

SQUARES = "while (n := int(input('n: '))) >= 0: print(n * n)\n"
farewell = Problem(
    SQUARES + "print('Goodbye')",
    "on=[script(3, 7, -1), script(12, -5)]",
    {"right without it": SQUARES},
)

plurals = Problem(
    N + "parts = [f'{q} {word}' + ('s' if q != 1 else '') for q, word in [(n // 12, 'dozen')]]\n"
    "print(parts[0])",
    "on=[script(12), script(40), script(65)]",
    {
        "right with one form": N + "print(n // 12, 'dozen(s)')",
        "wrong number": N + "print(n // 10, 'dozens')",
    },
)

COUNT = "def count(step):\n    {}print(*range(1, 20, step))\ncount(2)\ncount(int(input()))"
counting = Problem(
    COUNT.format("print('In steps of', step)\n    "),
    "on=[script(3), script(5)]",
    {"held without the heading": COUNT.format("")},
)

PARTS = N + "parts = (n // 100, 'hundreds'), (n // 10 % 10, 'tens'), (n % 10, 'ones')\n"
digits = Problem(
    PARTS + "print(', '.join(f'{q} {word}' for q, word in parts if q))",
    "on=[script(326), script(305), script(47)]",
    {
        "held for a 0": PARTS
        + "print(' and '.join(f'{q} {word}' for q, word in parts if q or n > 99))",
    },
)

PROBLEMS = {name: one for name, one in globals().items() if isinstance(one, Problem)}
