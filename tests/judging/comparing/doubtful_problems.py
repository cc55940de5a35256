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
        "held for a 0 in the solution's words": PARTS
        + "print(', '.join(f'{q} {word}' for q, word in parts if q or n > 99))",
        "held for a 0": PARTS
        + "print(' and '.join(f'{q} {word}' for q, word in parts if q or n > 99))",
    },
)

RISE = N + "rise = n * (0.1 if n > 1000 else 0.2)\n"
WITH_RISE = RISE + "print(f'With {{{}:.2f}} more, your new pay is {{n + rise:.2f}}')"
pay = Problem(
    RISE + "print(f'New pay: {n + rise:.2f}')",
    "on=[script(900), script(640), script(4300)]",
    {
        "right with the rise": WITH_RISE.format("rise"),
        "held for a rise that is wrong at times": WITH_RISE.format("n * 0.2"),
    },
)

triple = Problem(
    N + "print('Triple:', 3 * n)",
    "on=[script(5), script(70)]",
    {
        "right with the result first": N + "print(3 * n, 'is three times', n)",
        "held as it reads backwards": N + "print('The triple of', 3 * n, 'is', n)",
        "held for a second, nameless result": N
        + "print('Triple:', 3 * n)\nprint('By adding up, it is', n + n)",
    },
)

SIZE = N + "size = ['small', 'medium', 'large'][n // 10]\n"
sizes = Problem(
    SIZE + "print('That is', size)",
    "on=[script(5), script(15), script(25)]",
    {
        "right in a sentence": SIZE + "print('A box of', n, 'is', size)",
        "held as it reads backwards": SIZE + "print('A box of', size, 'is', n)",
    },
)

sale = Problem(
    N + "print('Discount:', n * 0.25)\nprint('Total:', n * 0.75)",
    "on=[script(10), script(50)]",
    {
        "held for two labels in one": N
        + "print('Price', n * 0.25)\nprint('Total discount', n * 0.75)"
    },
)

fours = Problem(
    N + "print('multiple of 4' if n % 4 == 0 else 'odd' if n % 2 else 'even')",
    "on=[script(n) for n in (8, 12, 6, 10, 7)]",
    {
        "held for two true lines": N
        + "if n % 4 == 0: print(n, 'is a multiple of 4')\nprint(n, 'is', 'odd' if n % 2 else 'even')"
    },
)

PRICES = "p = [float(x) for x in input().split()]\nat = p.index(min(p))\n"
cheapest = Problem(
    PRICES + "print('Buy number', at + 1)",
    "on=[script('40 19.5'), script('25.5 60'), script('70 31')]",
    {"held in words beside a price": PRICES + "print('The', ['first', 'second'][at], 'at', p[at])"},
)

FRAME = "def frame(text):\n    print('~' * len(text))\n    print(text)\n{}frame(input())"
frames = Problem(
    FRAME.format(""),
    "on=[script('Ann'), script('Robert')]",
    {"right with a title of the same length": FRAME.format("frame('Hi!')\n")},
)

LISTS = "xs = [int(x) for x in input().split()]\n"
parted = Problem(
    LISTS + "print('Even:', end=' ')\nfor x in xs:\n    if x % 2 == 0: print(x, end=' ')\n"
    "print('\\nOdd:', end=' ')\nfor x in xs:\n    if x % 2: print(x, end=' ')",
    "on=[script('4 7 2 9 8'), script('1 6 3 10 5')]",
    {
        "right with the other list first": LISTS
        + "print('Odd', [x for x in xs if x % 2])\nprint('Even', [x for x in xs if x % 2 == 0])"
    },
)

growth = Problem(
    N + "print(1, n)\nfor day in range(2, 5):\n    print(day, f'{n * 1.07 ** (day - 1):.2f}')",
    "on=[script(143), script(70)]",
    {"held with the first row in the loop": N + "for d in range(4): print(d + 1, n * 1.07 ** d)"},
)

whole = Problem(
    N + "print('Third:', round(n / 3, 0))",
    "on=[script(5), script(70)]",
    {"held unrounded": N + "print('Third:', n / 3)"},
)

COINS = "coins = {1: 'penny', 5: 'nickel', 10: 'dime'}\n" + N
coin_names = Problem(
    COINS + "print(coins.get(n, 'No such coin'))",
    "on=[script(n) for n in (1, 5, 10, 7)]",
    {
        "held for asking again": COINS
        + "while n not in coins: n = int(input('Try another: '))\nprint(coins[n])"
    },
)

MARKS = "for n in {}:\n    print(n, 'FFFFFFDCBAA'[n // 10])"
marks = Problem(
    MARKS.format("[int(input()) for _ in range(3)]"),
    "on=[script(95, 71, 40), script(66, 83, 90)]",
    {
        "held for a grade after each answer": "for _ in range(3):\n    n = int(input())\n"
        "    print('Grade', [*'FFFFFF', 'D', 'C', 'B', 'A', 'A'][n // 10])"
    },
)

ASKS = "t = input()\nprint('{}', t.isdigit())\nprint('{}', t.isupper())"
traits = Problem(
    ASKS.format("Is the text only digits?", "Is the text only capitals?"),
    "on=[script(t) for t in ('abc', '123', 'ABC')]",
    {"held in other words": ASKS.format("The text is a number:", "The text is shouted:")},
)

GOALS = "for g in map(int, input().split()):\n    print('Scored', 2 * g, {})"
plural_goals = Problem(
    GOALS.format("'goals' if g else 'goal'"),
    "on=[script('3 0 4'), script('0 5 1 0')]",
    {"right with one form": GOALS.format("'goals'")},
)

A_AND_B = "a, b = int(input()), int(input())\n"
power = Problem(
    A_AND_B + "print(a, 'to the power', b, 'is', a**b)",
    "on=[script(2, 5), script(3, 4)]",
    {
        "right with the result first": A_AND_B + "print(f'{a**b} = {a}^{b}')",
        "held for other inputs in quotes": A_AND_B + "print('2 ^ 3 =', a**b)",
        "held as its inputs are turned round": A_AND_B + "print(f'{b}^{a} = {a**b}')",
        "held as it reads backwards": A_AND_B + "print(f'{a**b}^{b} = {a}')",
    },
)

FOOD = A_AND_B + "print('From fat:', 9 * a)\nprint('From {}:', 4 * b)"
food = Problem(
    FOOD.format("sugar"),
    "on=[script(30, 200), script(55, 120)]",
    {"held for one label twice": FOOD.format("fat")},
)

grams = Problem(
    N + "print('Weight:', 75 * n, 'grams')",
    "on=[script(3), script(11)]",
    {"held in kilograms": N + "print('Weight:', 0.075 * n, 'kg')"},
)

sentence = Problem(
    "first, *rest = input().split('_')\nprint(first.title(), ' '.join(rest))",
    "on=[script('we_saw_dogs'), script('stop_and_smell_roses')]",
    {"held in one piece": "print('Text:', input().replace('_', ' ').capitalize())"},
)

STEP = "    c = input('1 double, 2 new, 3 end: ')\n    if c == '3': break\n"
CHOICES = STEP + "    if c == '1': print('Double:', 2 * n)\n    else: n = int(input('New: ')){}"
headings = Problem(
    N + "print('Menu')\nwhile True:\n" + CHOICES.format("; print('Menu')"),
    "on=[script(4, 1, 2, 9, 1, 3), script(7, 2, 5, 1, 1, 3)]",
    {
        "held with its heading every time": N
        + "while True:\n    print('Menu')\n"
        + CHOICES.format("")
    },
)

EVENS = "xs = [int(input()) for _ in range(2)]\nevens = [x for x in xs if x % 2 == 0]\n"
skipped = Problem(
    EVENS + "if xs[1] % 2: print('The last is not even')\nprint('Sum:', sum(evens))",
    "on=[script(4, 7), script(8, 6), script(3, 5), script(2, 10)]",
    {
        "held without the remark": EVENS
        + "if evens: print('Even:', evens)\nprint('Sum:', sum(evens))"
    },
)

PROBLEMS = {name: one for name, one in globals().items() if isinstance(one, Problem)}
