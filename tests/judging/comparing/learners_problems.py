"""Problems of the kinds on which real learners' programs have found a fault in the judge.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import Problem

BIDS = "bids = {input('Name: '): int(input('Bid: ')) for _ in 'ab'}\nw = max(bids, key=bids.get)\n"
auction = Problem(
    BIDS + "print(f'The winner is {w} with a bid of ${bids[w]}.')",
    "on=[script('Ann', 120, 'Bob', 95), script('Cy', 40, 'Dee', 310)]",
    {
        "right with the amount first": BIDS + "print(f'${bids[w]} takes it. Well done, {w}!')",
        "held for a name as the bid": BIDS + "print(f'The winner is {bids[w]} with a bid of {w}')",
        "held for a price on the name": BIDS + "print(f'{bids[w]} pays most: ${w}')",
    },
)

NUMBERS = "xs = []\nwhile (t := input('Number: ')) != 'done':\n    xs.append(int(t))\n"
second_is_smallest = Problem(
    NUMBERS + "print('Maximum is', max(xs))\nprint('Minimum is', min(xs))",
    "on=[script(7, 2, 10, 4, 'done'), script(-5, -20, -9, 'done'), script(8, 3, 6, 88, 'done')]",
    {
        "right in one line": NUMBERS + "print(f'min {min(xs)}, max {max(xs)}')",
        "wrong with the last": NUMBERS + "print('Max', max(xs))\nprint('Min', xs[-1])",
        "wrong without the smallest": NUMBERS + "print('Max', max(xs))",
    },
)

THREE = "a = int(input('a: '))\nb = int(input('b: '))\nc = int(input('c: '))\n"
first_is_smallest = Problem(
    THREE + "print('Sum:', a + b + c)\nprint('Smallest:', min(a, b, c))",
    "on=[script(2, 9, 14), script(5, 30, 11)]",
    {
        "right in its own words": THREE + "print(min(a, b, c), 'is least, and the sum', a + b + c)",
        "wrong for another number": THREE + "print('Sum:', a + b + c)\nprint('Smallest:', b)",
    },
)

count_in_the_label = Problem(
    NUMBERS + "print(f'The sum of the {len(xs)} numbers is {sum(xs)}')",
    "on=[script(5, 12, 30, 'done'), script(40, 7, 'done')]",
    {
        "right in two clauses": NUMBERS + "print(len(xs), 'numbers and their sum is', sum(xs))",
        "right in two lines": NUMBERS + "print('Numbers:', len(xs))\nprint('Sum:', sum(xs))",
        "wrong way round": NUMBERS + "print('Sum:', len(xs))\nprint('Numbers:', sum(xs))",
    },
)

CIPHER = "way, text = input('Way: '), input('Text: ')\nout = text[::-1] if way == 'encode' else text[1:]\n"
answer_in_the_label = Problem(
    CIPHER + "print(f'The {way}d text is {out}')",
    "on=[script('encode', 'hello'), script('decode', 'world')]",
    {
        "right without it": CIPHER + "print('Result:', out)",
        "right with another ending": CIPHER + "print(f'The {way}ed text is {out}')",
        "wrong without the text": CIPHER + "print(f'The {way}d text is {text}')",
    },
)

STEP = "    n = eval(f'{n} {input(\"Sign: \")} {input(\"Number: \")}')\n    print('Now', n)\n"
menu_of_signs = Problem(
    "n = 1\nwhile True:\n    for sign in '+', '-', '*', '/':\n        print(sign)\n" + STEP,
    "on=[script('+', 7, '*', 3), script('-', 11, '*', 4)]",
    {"right without a menu": "n = 1\nwhile True:\n" + STEP},
)

SAINT = "is_saint = input('Town: ').startswith('St')\n"
bare_truth = Problem(
    SAINT + "print(is_saint)",
    "on=[script('St Ives'), script('Leeds'), script('St Bees'), script('Hull')]",
    {
        "right with a label": SAINT + "print('Named after a saint?', is_saint)",
        "held in words": SAINT + "print('It is holy' if is_saint else 'It is not holy')",
        "held for both": SAINT + "print('Saint:', is_saint)\nprint(False)",
        "wrong way round": SAINT + "print(not is_saint)",
    },
)

MAP = "rows = [[{blank!r}] * 3 for _ in range(3)]\nx, y = map(int, input('Where? '))\nrows[{at}] = {mark!r}\n"
treasure_map = Problem(
    MAP.format(blank=".", at="y][x", mark="X") + "for row in rows: print(row)",
    "on=[script('12'), script('20'), script('01')]",
    {
        "right with lines": MAP.format(blank=" ", at="y][x", mark="X")
        + "print('Your map')\nfor row in rows: print('|'.join(row) + '\\n-----')",
        "held for turned axes": MAP.format(blank=".", at="x][y", mark="X")
        + "for row in rows: print(row)",
        "held for another row": MAP.format(blank=".", at="y - 1][x", mark="X")
        + "for row in rows: print(*row)",
        "held for its own mark": MAP.format(blank=".", at="y][x", mark="O")
        + "for row in rows: print(row)",
    },
)

AGE = "age = int(input('Age: '))\n"
two_refusals = Problem(
    AGE
    + "print('Not born yet' if age < 0 else 'Nobody is so old' if age > 130 else f'Days: {age * 365}')",
    "on=[script(-4), script(200), script(20), script(41), script(-1), script(131)]",
    {
        "held for one message": AGE + "print(age * 365 if 0 <= age <= 130 else 'Try 0 to 130')",
        "wrong without a limit": AGE + "print(age * 365 if 0 <= age else 'Not born yet')",
    },
)

LEAP = "y = int(input('Year: '))\n"
two_wordings = Problem(
    LEAP + "if y % 400 == 0: print('Leap year.')\nelif y % 100 == 0: print('Not a leap year.')\n"
    "elif y % 4 == 0: print('It is a leap year!')\nelse: print('That is not a leap year')",
    "on=[script(2000), script(1900), script(2024), script(2023), script(1600), script(2100)]",
    {
        "right with one of each": "import calendar\n"
        + LEAP
        + "print('leap year' if calendar.isleap(y) else 'not a leap year')",
        "wrong for centuries": LEAP + "print('leap year' if y % 4 == 0 else 'not a leap year')",
    },
)

GAME = """import random
secret, turns = random.randint(1, 100), 3 if input('Level: ') == 'easy' else 2
{start}
while turns:
    guess = int(input('Guess: '))
    turns -= 1
    if guess == secret:
        print('You got it')
        break
    print('Too high' if guess > secret else 'Too low')
    {after}
"""
LEFT = "print(turns, 'attempts left')"
turns = Problem(
    GAME.format(
        start=LEFT, after=f"(print('Guess again'), {LEFT}) if turns else print('You lose')"
    ),
    "on=[script(*a, draws={range(1, 101): [37]}) for a in"
    " (['easy', 50, 25, 37], ['hard', 20, 30], ['hard', 70, 37], ['easy', 9, 80, 60])]",
    {
        "right without inviting": GAME.format(
            start=LEFT, after=f"{LEFT} if turns else print('You lose')"
        ),
        "right inviting once too often": GAME.format(
            start=LEFT, after=f"print('Guess again'); {LEFT} if turns else print('You lose')"
        ),
        "held without the start": GAME.format(
            start="", after=f"{LEFT} if turns else print('You lose')"
        ),
        "held without losing": GAME.format(start=LEFT, after=f"turns and {LEFT}"),
    },
)

CELSIUS = "c = float(input('Celsius: '))\nf = c * 9 / 5 + 32\n"
label_after = Problem(
    CELSIUS + "print('Fahrenheit:', f)",
    "on=[script(25), script(100)]",
    {
        "right in a sentence": CELSIUS
        + "print(c, 'degrees Celsius make', f, 'degrees Fahrenheit')",
        "held for turned ends": CELSIUS
        + "print(f, 'degrees Celsius make', c, 'degrees Fahrenheit')",
    },
)

JOBS = "hours, done = [int(input('Hours: ')) for _ in 'ab'], int(input('Done: '))\n"
seeming_echo = Problem(
    JOBS + "print('finished', len(hours[:done]), 'hours', sum(hours))",
    "on=[script(40, 15, 1), script(7, 30, 1)]",
    {"held for another count": JOBS + "print('finished', -done, 'hours', sum(hours))"},
)

TWO = "a, b = int(input('a: ')), int(input('b: '))\n"
division = Problem(
    TWO + "print(a, 'divided by', b, 'is', a // b)",
    "on=[script(23, 4), script(100, 7)]",
    {
        "held for a turned divisor": TWO + "print(a, 'divided by', a // b, 'is', b)",
        "held for a fixed divisor": TWO + "print(a, 'divided by 4 is', a // b)",
    },
)

smaller_first = Problem(
    TWO + "print(min(a, b), max(a, b))",
    "on=[script(8, 3), script(4, 19), script(30, 12)]",
    {
        "held for ordered echoes": TWO
        + "if a > b: print('Second:', b); print('First:', a)\nelse: print('First:', a); print('Second:', b)",
        "wrong as typed": TWO + "print('First:', a); print('Second:', b)",
    },
)

CONVERT = """if input('To: ') == 'F': print('Result:', int(input('Celsius: ')) * 2 + 30, 'F')
else: print('Result:', (int(input('Fahrenheit: ')) - 30) / 2, {!r})"""
anothers_wording = Problem(
    CONVERT.format("C"),
    "on=[script('F', 25), script('C', 100), script('F', 3), script('C', 41)]",
    {"right with a name": CONVERT.format("Celsius"), "held for one unit": CONVERT.format("F")},
)

share = Problem(
    TWO + "print('The share of', a, 'and', b, 'is', a / b)",
    "on=[script(15, 2), script(63, 7)]",
    {
        "held for rounding a half up": TWO + "print(round(a / b))",
        "held for a result among the operands": TWO + "print('For', a, 'and', a / b, 'we get:', b)",
        "held for another operand": TWO + "print('Share of', a, 'and', b + 1, 'is', a / b)",
        "wrong for cutting off a half": TWO + "print(a // b)",
    },
)

postcode = Problem(
    "print(input('Postcode: ')[:2].upper())",
    "on=[script('sw1a 1aa'), script('eh8 9yl')]",
    {
        "right in a sentence": "print('Area', input()[:2].upper(), 'it is')",
        "held for a digit too many": "print(input()[:3].upper())",
        "held for small letters": "print(input()[:2])",
    },
)

PERSON = "name, age = input('Name: '), int(input('Age: '))\n"
birthday = Problem(
    PERSON + "print(name, 'will soon be', age + 1)",
    "on=[script('Ann', 20), script('Bob', 47)]",
    {
        "held for the name as the age": PERSON + "print(age + 1, 'will soon be', name)",
        "held for one name": PERSON + "print('Ann will soon be', age + 1)",
        "right without the name": PERSON + "print('Somebody will soon be', age + 1)",
    },
)

first_of_a_list = Problem(
    NUMBERS + "print('First:', xs[0])\nprint('Largest:', max(xs))",
    "on=[script(5, 20, 1, 'done'), script(9, 4, 30, 2, 'done')]",
    {
        "right with the list": NUMBERS
        + "print(xs)\nprint('First', xs[0])\nprint('Largest', max(xs))"
    },
)

PAY = "pay = int(input('Pay: '))\n"
word_of_both = Problem(
    PAY + "print(f'You now receive US${pay * 2}')",
    "on=[script(100), script(431)]",
    {
        "right with both": PAY + "print(f'You had US${pay}, and now receive US${pay * 2}')",
        "held for both turned": PAY + "print(f'You had US${pay * 2}, and now receive US${pay}')",
    },
)

SALES = "total = 0\nwhile n := int(input('Sale: ')):\n    total += n\n"
total_at_the_end = Problem(
    SALES + "print('Total:', total)",
    "on=[script(5, 12, 30, 0), script(40, 7, 0)]",
    {"held for a running total only": SALES + "    print('Total:', total)"},
)

HIGHEST = "most = 0\nwhile n := int(input('Sale: ')):\n    most = max(most, n)\n"
largest_at_the_end = Problem(
    HIGHEST + "print('Largest:', most)",
    "on=[script(5, 12, 3, 0), script(40, 7, 22, 0), script(1, 2, 9, 0)]",
    {"held for the largest so far": HIGHEST + "    print('Largest:', most)"},
)

UNSORTED = "xs = [int(x) for x in input('Numbers: ').split()]\n"
list_before_and_after = Problem(
    UNSORTED + "print('Sorted:', *sorted(xs))",
    "on=[script('5 12 3 9'), script('40 7 22')]",
    {"held under one label": UNSORTED + "for v in xs, sorted(xs): print('Sorted or not:', *v)"},
)

SIDE = "side = int(input('Side: '))\n{}unit = input('Unit: ')\n{}"
AREA = "print('Area:', side * side)\n"
shown_early = Problem(
    SIDE.format("", AREA),
    "on=[script(7, 'cm'), script(12, 'm')]",
    {"right as soon as it is known": SIDE.format(AREA, "")},
)

SNAKE = "''.join('_' + c.lower() if c.isupper() else c for c in input('Camel case: '))"
word_in_every_script = Problem(
    f"print('Snake case:', {SNAKE})",
    "on=[script('firstName'), script('myOldLastName')]",
    {
        "right letter by letter": "for c in input():\n"
        "    if c.isupper(): print('_' + c.lower(), end='')\n"
        "    else: print(c, end='')",
        "wrong without the last word": f"print({SNAKE}.rpartition('_')[0])",
    },
)

PROBLEMS = {name: one for name, one in globals().items() if isinstance(one, Problem)}
