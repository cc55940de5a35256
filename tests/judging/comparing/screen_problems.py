"""Problems for each rule of what a screen proves, with programs on both sides of the rule.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import Problem

N = "n = int(input('n: '))\n"

DEAL = "gain = float(input('Sold: ')) - float(input('Bought: '))\n"
profit = Problem(
    DEAL + "print(f'Profit: {gain:.2f}' if gain > 0 else f'Loss: {-gain:.2f}')",
    "on=[script(9, 4.5), script(3, 7.25), script(20, 1.1), script(2, 8.8)]",
    {
        "right with one own word": DEAL
        + "print('You made a profit of' if gain > 0 else 'Down by', abs(gain))",
        "held for one label": DEAL + "print('Profit:', abs(gain))",
        "held for a sign instead": DEAL + "print('Result:', gain)",
        "held for its own labels": DEAL + "print('Up' if gain > 0 else 'Down', abs(gain))",
        "wrong way round": DEAL + "print('Loss:' if gain > 0 else 'Profit:', abs(gain))",
        "wrong at a bound": DEAL + "print('Up' if gain > 5 else 'Down', abs(gain))",
    },
)

cold = Problem(
    N + "print('Celsius:', (n - 32) * 5 // 9)",
    "on=[script(5), script(50), script(-40), script(212)]",
    {
        "right with a rule": N + "print('-' * 9)\nprint('C =', (n - 32) * 5 // 9, '-' * 3)",
        "right after a dash": N + "print('Celsius:-' + str((n - 32) * 5 // 9))",
        "right in colour": N + "print(f'\\033[{31}m{(n - 32) * 5 // 9}\\033[0m')",
        "right through its own stream": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
        + N
        + "print('That is', (n - 32) * 5 // 9, 'C')",
        "held for below zero": N
        + "c = (n - 32) * 5 // 9\nif c < 0: print(-c, 'below zero')\nelse: print(c)",
        "wrong without its sign": N + "print('-' * 9)\nprint('Celsius:', abs((n - 32) * 5 // 9))",
        "wrong with the other sign": N + "print('Celsius:', -((n - 32) * 5 // 9))",
    },
)

MEAN = "xs = [int(x) for x in input().split()]\nm = sum(xs) / len(xs)\n"
stats = Problem(
    MEAN
    + "print('Count:', len(xs))\nprint('Mean:', round(m, 2))\nprint('Min:', min(xs))\nprint('Max:', max(xs))",
    "on=[script('4 9 7'), script('10 3 8 6 5 2 11'), script('8 1 2 12 30 6')]",
    {
        "right by longer words": MEAN
        + "print(f'{len(xs)} numbers, maximum {max(xs)}, minimum {min(xs)}, about {m}')",
        "right from a loop": MEAN
        + "for name, x in dict(min=min(xs), max=max(xs), n=len(xs), avg=m).items(): print(name, x)",
        "right with a labelled extra": MEAN
        + "print('N', len(xs), 'Mean', m, 'Min', min(xs), 'Max', max(xs), 'Half', m / 2)",
        "held for its own labels": MEAN
        + "print('N', len(xs), 'Mean', m, 'Low', min(xs), 'High', max(xs))",
        "held for one decimal": MEAN
        + "print('N', len(xs), f'Mean {m:.1f}', 'Min', min(xs), 'Max', max(xs))",
        "wrong when cut off": MEAN
        + "print('N', len(xs), 'Mean', int(m * 10) / 10, 'Min', min(xs), 'Max', max(xs))",
        "wrong when swapped": MEAN
        + "print('N', len(xs), 'Mean', m, 'Min', max(xs), 'Max', min(xs))",
    },
)

halves = Problem(
    "print(f'Tax: {float(input()) * 0.075:.2f}')",
    "on=[script(35), script(9), script(19.99)]",
    {
        "right from the other side of a half": "print('Tax', round(float(input()) * 7.5 / 100 + 1e-9, 2))",
        "wrong by a cent": "print('Tax', round(float(input()) * 0.075 + 0.01, 2))",
    },
)

COLLATZ = "while n > 1:\n    n = 3 * n + 1 if n % 2 else n // 2\n    print({})\n"
collatz = Problem(
    N + "print(n)\n" + COLLATZ.format("n"),
    "on=[script(6), script(7), script(3)]",
    {
        "right from one print": N
        + "while n > 1:\n    print(n, end=' -> ')\n    n = 3 * n + 1 if n % 2 else n // 2\nprint(1)",
        "right from two branches": N
        + "while n > 1:\n    if n % 2:\n        n = 3 * n + 1\n        print('up to', n)\n"
        "    else:\n        n //= 2\n        print('down to', n)",
        "right with commas": N
        + "xs = [n]\nwhile n > 1: xs.append(n := 3 * n + 1 if n % 2 else n // 2)\nprint(*xs, sep=',')",
        "wrong backwards": N
        + "xs = []\nwhile n > 1: xs.append(n := 3 * n + 1 if n % 2 else n // 2)\nprint(xs[::-1])",
        "wrong without the end": N + COLLATZ.format("n").replace("n > 1", "n > 2"),
    },
)

triangle = Problem(
    N + "for i in range(1, n + 1): print('*' * i)",
    "on=[script(2), script(4), script(5)]",
    {
        "right mark by mark": N
        + "for i in range(n):\n    for j in range(i + 1): print('*', end=' ')\n    print()",
        "right under a rule": N + "print('*' * 20)\nfor i in range(n): print('#' * (i + 1))",
        "held when it leans": N + "for i in range(1, n + 1): print(' ' * (n - i) + '*' * i)",
        "wrong upside down": N + "for i in range(n): print('*' * (n - i))",
        "wrong by a row": N + "for i in range(n): print('*' * i)",
    },
)

ROWS = "for i in range(1, n + 1): print({})"
table = Problem(
    N + "print('N  Square  Cube')\n" + ROWS.format("f'{i:<3}{i**2:<8}{i**3}'"),
    "on=[script(3), script(5), script(11)]",
    {
        "right in sentences": N + ROWS.format("f'{i} has the cube {i**3} and the square {i**2}'"),
        "right with other columns": N
        + "print('Cube\\tSquare\\tN')\n"
        + ROWS.format("i**3, i**2, i, sep='\\t'"),
        "held without its row numbers": N + "print('Square Cube')\n" + ROWS.format("i**2, i**3"),
        "held with a row 0": N + "for i in range(n + 1): print(i, i**2, i**3)",
        "wrong under the headings": N + "print('N Square Cube')\n" + ROWS.format("i, i**3, i**2"),
        "wrong in one column": N + "print('N Square Cube')\n" + ROWS.format("i, i**2, i * 3"),
    },
)

no_input = Problem(
    "for c in range(0, 30, 10): print(c, c * 9 // 5 + 32)",
    "on=[script()]",
    {
        "right in sentences": "for c in 0, 10, 20: print(c, 'degrees make', c * 1.8 + 32)",
        "wrong as it is empty": "pass",
        "wrong formula": "for c in 0, 10, 20: print(c, c * 2 + 32)",
    },
)

SORT = "ws = input().split()\n"
ordering = Problem(
    SORT + "print('Sorted:', ' '.join(sorted(ws)))",
    "on=[script('pear fig apple'), script('b c a d'), script('one two three')]",
    {
        "right as a list": SORT + "print(ws, 'becomes', sorted(ws))",
        "right line by line": SORT + "for n, w in enumerate(sorted(ws), 1): print(f'{n}. {w}')",
        "held backwards": SORT + "print(sorted(ws)[::-1])",
        "wrong as typed": SORT + "print('Sorted:', *ws)",
    },
)

shout = Problem(
    "print(input().upper())",
    "on=[script('hello there'), script('Go on')]",
    {
        "right with a label": "print('Loud:', input('Say: ').upper())",
        "held in small letters": "print(input().lower())",
        "wrong as it is silent": "input()",
    },
)

AGE = "if n < 0: print({})\nelif n > 130: print({})\nelse: print('Days:', n * 365)"
refusals = Problem(
    N + AGE.format("'Error: below zero'", "'Error: nobody is that old'"),
    "on=[script(-1), script(200), script(20), script(33), script(-8)]",
    {
        "right with one message": N + AGE.format("'No way'", "'No way'"),
        "held when silent": N + AGE.format("", ""),
        "held with a result all the same": N
        + "if not 0 <= n <= 130: print('No way')\nprint(n * 365)",
        "wrong as it takes them": N + "print('Days:', n * 365)",
        "wrong at one end": N + AGE.format("'No way'", "'Days:', n * 365"),
    },
)

TRIES = "n = len(input())\n"
plurals = Problem(
    TRIES + "print(n, 'letter' if n == 1 else 'letters')",
    "on=[script('a'), script('abc'), script('hello')]",
    {
        "right with one form": TRIES + "print('Length:', n)",
        "wrong by one": TRIES + "print(n + 1, 'letters')",
    },
)

PRICE = "print({} if n < 12 else {} if n < 65 else {})"
prices = Problem(
    N + PRICE.format("'Child: $5'", "'Adult: $12'", "'Senior: $8'"),
    "on=[script(n) for n in (3, 11, 12, 40, 65, 80)]",
    {
        "right from a variable": N
        + "p = 5 if n < 12 else 12 if n < 65 else 8\nprint(f'Pay ${p:.2f}')",
        "held with another price": N + PRICE.format("'Child: $5'", "'Adult: $13'", "'Senior: $8'"),
        "wrong at a bound": N + "p = 5 if n <= 12 else 12 if n < 65 else 8\nprint(f'Pay ${p}')",
    },
)

chinese = Problem(
    N + "print('这是偶数' if n % 2 == 0 else '这是奇数')",
    "on=[script(n) for n in (2, 3, 8, 9)], words=['偶数', '奇数']",
    {
        "right inside a sentence": N
        + "print(f'你输入的{n}是偶数哦' if n % 2 == 0 else f'你输入的{n}是奇数哦')",
        "held beside a denial": N + "print('不是偶数' if n % 2 == 0 else '是奇数')",
        "wrong way round": N + "print('这是偶数' if n % 2 else '这是奇数')",
    },
)

no_words = Problem(
    N + "print('even' if n % 2 == 0 else 'odd')",
    "on=[script(n) for n in (2, 3, 8, 9)], words=[]",
    {
        "right in any words": N + "print('impair' if n % 2 else 'pair')",
        "right whatever the words mean": N + "print('even' if n % 2 else 'odd')",
        "wrong with one saying": N + "print('a number')",
    },
)

PRIME = "p = n > 1 and all(n % d for d in range(2, n))\n"
prime = Problem(
    N + PRIME + "print(n, 'is prime' if p else 'is not prime')",
    "on=[script(n) for n in (2, 9, 13, 1, 15)]",
    {
        "right by yes and no": N + PRIME + "print('Yes' if p else 'No')",
        "right with composite": N + PRIME + "print('prime' if p else 'composite')",
        "held for a number": N + PRIME + "print(int(p))",
        "held for yes and no the other way": N + PRIME + "print('No' if p else 'Yes')",
        "wrong without an else": N
        + PRIME
        + "if not p: print(n, 'is not prime')\nprint(n, 'is prime')",
        "wrong for 1": N + PRIME.replace("n > 1 and ", "") + "print('yep' if p else 'nah')",
    },
)

LOOP = "t = 0\nwhile (x := int(input({}))) != 0:\n    t += x\n    {}\n{}"
running = Problem(
    LOOP.format("'Next: '", "pass", "print('Total:', t)"),
    "on=[script(4, 5, 0), script(7, 1, 12, 0), script(30, 2, 0)]",
    {
        "right with a running total": LOOP.format(
            "f'{t} so far: '", "print('Now', t)", "print('Sum', t)"
        ),
        "wrong with the last only": LOOP.format("''", "t = x", "print('Total:', t)"),
    },
)

ASK = "g = int(input('Guess: '))\nwhile g != 5:\n    g = int(input({} if g < 5 else {}))\nprint({})"
in_prompts = Problem(
    ASK.format("'Too low, again: '", "'Too high, again: '", "'Correct'"),
    "on=[script(1, 9, 2, 5), script(8, 7, 5), script(5)]",
    {
        "right as lines": "while (g := int(input('?'))) != 5: print('low' if g < 5 else 'high')\nprint('Yes!')",
        "wrong way round": ASK.format("'Too high, again: '", "'Too low, again: '", "'Correct'"),
        "wrong with one prompt": ASK.format("'Again: '", "'Again: '", "'Correct'"),
    },
)

BOARD = """b = [' '] * 9
for turn in range(4):
    b[int(input('Cell: '))] = 'XO'[turn % 2] if {} else 'X'
    for r in 0, 3, 6: print({})
"""
board = Problem(
    BOARD.format("turn % 2", "f'{b[r]}|{b[r + 1]}|{b[r + 2]}'"),
    "on=[script(0, 1, 2, 4), script(8, 3, 5, 0)]",
    {
        "right with other lines": BOARD.format("True", "' : '.join(b[r:r + 3])"),
        "held with one mark": BOARD.format("False", "' : '.join(b[r:r + 3])"),
    },
)

LONG = "for i in range(n): print('Row', i, 'has', i * i % 97)"
long_table = Problem(
    N + LONG,
    "on=[script(2000), script(15)]",
    {
        "right in other words": N + "for i in range(n): print(f'{i}: {i**2 % 97}')",
        "wrong near the end": N + LONG.replace("% 97", "% 97 + (i == 1990)"),
    },
)

UNREACHED = '''"""Prints round(x), such as "1.54", "hll" or 1,000."""
def unused(x):
    return f"{x:.1f} hll"
if not __name__: print("hll", round(1.5))
s = input()
print("Half:", len(s) / 2, "Short:", s.replace("e", "").replace("o", ""))
'''
unreached = Problem(
    UNREACHED,
    "on=[script('hello'), script('bee'), script('roses')]",
    {
        "right without them": UNREACHED[UNREACHED.index("s = ") :],
        "wrong by a little": UNREACHED.replace("/ 2", "/ 2 + 0.04"),
        "wrong text": UNREACHED.replace('"o", ""', '"o", "o"'),
    },
)

SEARCH = "lo, hi, k = 0, n, 0\nwhile hi - lo > {}:\n    k += 1\n    m = (lo + hi) / 2\n    lo, hi = (m, hi) if m * m < n else (lo, m)\n"
freed = Problem(
    N + SEARCH.format(1e-6) + "print('Steps:', k)\nprint(f'Root: {m:.2f}')",
    "on=[script(2), script(50)], match='exact', ignore=['steps']",
    {
        "right with another line": N
        + SEARCH.format(1e-7)
        + "print('Rounds', k)\nprint(f'Root: {m:.2f}')",
        "right without the line": N + SEARCH.format(1e-7) + "print(f'Root: {m:.2f}')",
        "wrong root": N + SEARCH.format(1) + "print('Steps:', k)\nprint(f'Root: {m:.2f}')",
    },
)

COUNTS = "xs = [int(x) for x in input().split()]\n"
CHART = "for g in 3, 2, 1, 0: print(f'{g}:', '*' * xs.count(g))"
chart = Problem(
    COUNTS + CHART,
    "on=[script('3 3 1'), script('0 2 2 2'), script('1 0 0 3')]",
    {
        "right mark by mark": COUNTS + "for g in 3, 2, 1, 0:\n    print(g, end=': ')\n"
        "    for _ in range(xs.count(g)): print('*', end='')\n    print()",
        "right row by row": COUNTS
        + "".join(f"print('{g}: ', '*' * xs.count({g}))\n" for g in "3210"),
        "held without its empty rows": COUNTS
        + "for g in 3, 2, 1, 0:\n    if g in xs: print(f'{g}:', '*' * xs.count(g))",
        "wrong in one row": COUNTS
        + "".join(
            f"print('{g}: ', '*' * xs.count({h}))\n" for g, h in zip("3210", "3310", strict=True)
        ),
    },
)

MARKS = "t = 0\nfor subject in 'Art', 'Music', 'Sport':\n    {}\nprint('Total', t)"
subjects = Problem(
    MARKS.format("t += int(input(f'{subject} mark: '))"),
    "on=[script(1, 2, 3), script(7, 9, 4)]",
    {
        "right with one prompt": MARKS.format("t += int(input('Mark: '))"),
        "wrong with the last only": MARKS.format("t = int(input('Mark: '))"),
    },
)

TWO = "a, b = int(input('Age: ')), int(input('Days: '))\n"
early = Problem(
    TWO + "print('Adult' if a >= 18 else 'Child')\nprint('Cost', b * 3)",
    "on=[script(30, 2), script(9, 5), script(18, 1), script(17, 7)]",
    {
        "held as it says so earlier": "print('Adult' if int(input()) >= 18 else 'Child')\nprint(int(input()) * 3)",
        "held for faces": TWO + "print(':)' if a >= 18 else ':(')\nprint(b * 3)",
        "wrong as it never says": TWO + "print(b * 3)",
    },
)

MENU = """a, b = int(input('A: ')), int(input('B: '))
while (c := input('1 add, 2 multiply, 3 larger, 4 new, 5 end: ')) != '5':
    if c == '1': print({})
    if c == '2': print({})
    if c == '3': print({})
    if c == '4': a, b = int(input('A: ')), int(input('B: '))
"""
menu = Problem(
    MENU.format("'Sum', a + b", "'Product', a * b", "'Larger', max(a, b)"),
    "on=[script(17, 26, 1, 3, 5), script(43, 12, 2, 3, 4, 8, 9, 1, 3, 2, 5)]",
    {
        "right with its operands": MENU.format(
            "f'Sum of {a} and {b} equals {a + b}'",
            "f'{a} x {b} = {a * b}'",
            "f'Of {a} and {b}, take {max(a, b)}'",
        ),
        "held with one label": MENU.format(
            "'Result', a + b", "'Result', a * b", "'Result', max(a, b)"
        ),
        "wrong with the smaller": MENU.format(
            "'Sum', a + b", "'Product', a * b", "f'Of {a} and {b}, take {min(a, b)}'"
        ),
    },
)

parity = Problem(
    "print('Bit', input().count('1') % 2)",
    "on=[script(b) for b in ('11', '10', '111', '0')]",
    {
        "right in quotes": "print('Use 1' if input().count('1') % 2 else 'Use 0')",
        "held in words": "print('one' if input().count('1') % 2 else 'zero')",
        "wrong in quotes": "print('Use 0' if input().count('1') % 2 else 'Use 1')",
    },
)

COINS = "due = 50\nwhile due > 0:\n    print({}, due)\n    due -= int(input())\nprint({}, -due)"
coins = Problem(
    COINS.format("'Amount due:'", "'Change:'"),
    "on=[script(25, 25), script(25, 10, 25), script(40, 30)]",
    {
        "right in its own words": COINS.format("'Still to pay'", "'You get back'"),
        "held with the first label at the end": COINS.format("'Amount due:'", "'Amount due:'"),
        "held with the last label all along": COINS.format("'Change:'", "'Change:'"),
    },
)

WALL = "w, h = float(input()), float(input())\n"
area = Problem(
    WALL + "print('Area:', w * h)",
    "on=[script(3.5, 2.5), script(7.25, 4)]",
    {
        "right after its operands": WALL
        + "print(f'The area of a wall of {w} by {h} metres is {w * h}')",
        "right under its inputs": WALL
        + "print('Width', w)\nprint('Height', h)\nprint('Surface', w * h)",
        "held with an input under the label": WALL
        + "print('Width', w * h)\nprint('Your area is', w)",
        "held with an input after the label": WALL
        + "print(f'A wall of {w} by {w * h} has an area of {h}')",
    },
)

SIDES = "k = len({input(), input(), input()})\n"
shapes = Problem(
    SIDES + "print('equilateral' if k == 1 else 'isosceles' if k == 2 else 'scalene')",
    "on=[script(*sides) for sides in ('333', '445', '345', '556', '678')]",
    {
        "right in sentences": SIDES
        + "print('A triangle,', ['equilateral', 'isosceles', 'scalene'][k - 1])",
        "held without one name": SIDES
        + "print('A triangle,', ['equilateral', '', 'scalene'][k - 1])",
        "held with one other name": SIDES + "print(['equilateral', 'oblong', 'scalene'][k - 1])",
    },
)

NOTES = "for note in 50, 20, 10:\n    count, n = divmod(n, note)\n    {}print(count, 'of $', note)"
cash = Problem(
    N + NOTES.format("if count: "),
    "on=[script(80), script(570), script(30), script(160)]",
    {
        "right in its own words": N
        + NOTES.format("if count: ").replace("count, 'of $'", "'Take', count, 'bills worth $'"),
        "held with its empty rows": N + NOTES.format(""),
        "wrong with two tens": N + NOTES.format("if count: ").replace("50, 20, 10", "50, 10"),
    },
)

AB = "a, b = int(input('a: ')), int(input('b: '))\n"
quiz = Problem(
    N + "print('Correct!' if n == 7 else 'Wrong!')",
    "on=[script(7), script(5), script(9)]",
    {
        "right as it names the answer": N
        + "print('Correct!' if n == 7 else 'No. The correct answer was 7')",
        "wrong way round": N + "print('That is correct, well done' if n != 7 else 'Wrong answer')",
    },
)

minus = Problem(
    AB + "print('Difference:', a - b)",
    "on=[script(3, 8), script(9, 2), script(1, 20)]",
    {
        "right without a space": AB + "print('The difference is' + str(a - b))",
        "right as a sum": AB + "print(f'{a}-{b}={a - b}')",
        "held with a second answer": AB + "print('Difference:', a - b)\nprint('Difference:', 0)",
        "wrong without a space": AB + "print('The difference is' + str(-abs(a - b)))",
    },
)

signs = Problem(
    AB + "print('Equal' if a == b else 'Different')",
    "on=[script(3, 3), script(9, 2), script(1, 20), script(6, 6)]",
    {"held for signs": AB + "print(a, '==' if a == b else '!=', b)"},
)

WEEK = "d = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split()\n" + N
weekday = Problem(
    WEEK + "print(f'Day {n} is {d[n - 1]}')",
    "on=[script(1), script(3), script(7), script(4)]",
    {"wrong for day 1": WEEK + "print(f'Day {n} is {d[n - 1] if n > 1 else d[-1]}')"},
)

two_results = Problem(
    N + "print('Double:', n * 2)\nprint('Steps:', n // 3)",
    "on=[script(6), script(7), script(27)], ignore=['Steps']",
    {"right on one line": N + "print(f'Double {n * 2}, reached in {n + 1} steps')"},
)

SQUARES = "for i in range(1, n + 1): print({})\n"
squares = Problem(
    N + SQUARES.format("i * i"),
    "on=[script(4), script(6)]",
    {
        "right after a number and a dot": N + SQUARES.format("f'{i}.{i * i}'"),
        "held with one more after the loop": N + SQUARES.format("i * i") + "print((n + 1) ** 2)",
        "held with its input after the loop": N + SQUARES.format("i * i") + "print(n)",
    },
)

GRADE = (
    "def g(x): return 'A' if x >= 90 else 'B' if x >= 80 else 'F'\n"
    + COUNTS
    + "for x in xs: print({})"
)
GRADED = {
    "right in a sentence": GRADE.format("'Score', x, 'earns', g(x)"),
    "right bare": GRADE.format("g(x)"),
    "held for another letter": GRADE.format("x, g(x)").replace("'F'", "'E'"),
    "wrong at a bound": GRADE.format("x, g(x)").replace(">= 90", "> 90"),
}
MARKED = "on=[script('95 85 90 60'), script('70 80 99'), script('10 85 85 88')]"
labelled_rows = Problem(GRADE.format("'Grade:', g(x)"), MARKED, GRADED)
echoed_rows = Problem(GRADE.format("x, g(x)"), MARKED, GRADED)

exits = Problem(
    N + "print('Invalid' if n < 0 else n * 3)",
    "on=[script(4), script(-2), script(7)]",
    {
        "right as it exits with its message": N + "if n < 0: raise SystemExit('No')\nprint(n * 3)",
        "held as it always does": N + "raise SystemExit(str(n * 3) if n > 0 else 'No')",
    },
)

PAIRS = "rows = [[int(input()), int(input())] for _ in 'ab']\nrow = rows[int(input())]\n"
looked_up = Problem(
    PAIRS + "print('Marks:', row[0], 'and', row[1])",
    "on=[script(7, 8, 4, 6, 1), script(9, 5, 3, 2, 0)]",
    {
        "right as a list": PAIRS + "print('Marks:', row)",
        "wrong with the first row": PAIRS + "print('Marks:', rows[0])",
    },
)

LIVES = "lives = 3\nwhile lives:\n    {}\n    key = input('Key: ')\n    lives -= key == 'x'\nprint('Over')"
lives = Problem(
    LIVES.format("print('Lives:', lives)"),
    "on=[script(*'xaxx'), script(*'axbxx')]",
    {
        "held as it shows only changes": "key = 'x'\n"
        + LIVES.format("if key == 'x': print('Lives:', lives)"),
        "wrong by one": LIVES.format("print('Lives:', lives - 1)"),
    },
)

WINS = "import random\nwins = 0\nwhile (int(input()) + (d := random.randint(0, 9))) % 2 == 0:\n    wins += 1\n    {}\n{}"
wins = Problem(
    WINS.format("pass", "print('Wins:', wins)"),
    "on=[script(*[n] * len(ds), draws={range(10): ds}) for n, ds in ((3, [8]), (7, [5, 9, 2]), (2, [6, 7]))]",
    {
        "right with each round's sum": WINS.format(
            "print('Drew', d, 'so', d + 20)", "print('Drew', d, 'so', d + 20)\nprint('Score', wins)"
        ),
        "held for none in words": WINS.format(
            "print('Drew', d)", "print('Drew', d)\nprint(f'{wins} times' if wins else 'never')"
        ),
        "wrong by one": WINS.format("print('Drew', d)", "print('Wins:', wins + 1)"),
    },
)

ROOMS = "rooms, hosts = ['East', 'West', 'Attic'], ['Owl', 'Fox', 'Elk']\n" + N
two_lookups = Problem(
    ROOMS + "print('Room:', rooms[n])\nprint('Host:', hosts[n])",
    "on=[script(0), script(1), script(2)]",
    {
        "right on one line": ROOMS + "print(hosts[n], 'waits in', rooms[n])",
        "held without the host": ROOMS + "print(rooms[n])",
        "wrong host": ROOMS + "print(rooms[n], hosts[n - 1])",
    },
)

block = Problem(
    AB + "for _ in range(b): print('#' * a)",
    "on=[script(10, 3), script(4, 6), script(7, 1)]",
    {
        "right at once": AB + "print(('#' * a + '\\n') * b)",
        "wrong on its side": AB + "for _ in range(a): print('#' * b)",
    },
)

AREAS = "areas = ['Yukon', 'Nova Scotia', 'Ontario']\n" + AB
two_choices = Problem(
    AREAS + "print('A rural address in' if a else 'An urban address in', areas[b])",
    "on=[script(0, 0), script(1, 1), script(1, 2)]",
    {
        "right in another order": AREAS + "print(areas[b], 'rural' if a else 'urban')",
        "held when always urban": AREAS + "print('It is for an urban address in', areas[b])",
        "held with half a name": AREAS.replace("Nova ", "")
        + "print(areas[b], 'rural' if a else 'urban')",
    },
)

WEAR = "print('Jeans')\nif n < 20: print('Jumper')\nif n < 10: print('Jacket')\nif n % 2: print('Umbrella')"
several = Problem(
    N + WEAR,
    "on=[script(n) for n in (30, 16, 5, 4, 31)]",
    {
        "right on one line": N + WEAR.replace("')", "', end=' ')"),
        "held without one of them once": N
        + WEAR.replace("n % 2", "n > 9 and n % 2").replace(
            "'Jacket'", "'Jacket', 'now' if n % 2 else ''"
        ),
    },
)

SNAKE = "print('Name:', ''.join({} if c.isupper() else c for c in input()))"
snake = Problem(
    SNAKE.format("'_' + c.lower()"),
    "on=[script('name'), script('firstName'), script('numberOfItems')]",
    {
        "right without a label": SNAKE.format("'_' + c.lower()").replace("'Name:', ", ""),
        "held with its capitals": SNAKE.format("'_' + c"),
        "held with dashes": SNAKE.format("'-' + c.lower()"),
    },
)

ITEMS = "ws = list(iter(lambda: input(), ''))\nprint(', '.join(ws[:-1]) + ' and ' + ws[{}])"
last_item = Problem(
    ITEMS.format(-1),
    "on=[script('tea', 'milk', ''), script('red', 'green', 'blue', '')]",
    {
        "right with a label": ITEMS.format(-1).replace("print(", "print('All:', "),
        "wrong last item": ITEMS.format(0),
    },
)

MOVES = "for n, m in (1, a), (2, b): print(f'Player {n} chooses', 'Rock' if m % 2 else 'Paper')\n"
players = Problem(
    AB + "print('Player 1 wins' if a > b else 'Player 2 wins')",
    "on=[script(3, 2), script(1, 4), script(2, 5), script(6, 1)]",
    {
        "held as it names both players": AB + MOVES + "print(f'Player {1 + (a < b)} won')",
        "wrong winner": AB + "print(f'Player {1 + (a > b)} wins')",
    },
)

PROBLEMS = {name: value for name, value in dict(globals()).items() if isinstance(value, Problem)}
