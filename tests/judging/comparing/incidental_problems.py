"""Problems whose solutions show more than a handout asks for, or show it in a way of their own.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import Problem

SUM = """
n = int(input('How many? '))
total = 0
for k in range(n):
    total += int(input(%s))
print('Sum', total)
"""
SUM_SCRIPTS = "on=[script(3, 1, 2, 3), script(5, 9, 8, 7, 6, 5)]"
PLAIN_SUMS = {"right with no counter": SUM % "'n: '", "right with its own": SUM % "f'{k + 1}: '"}
letter_in_prompt = Problem(SUM % "f'Side {chr(65 + k)}: '", SUM_SCRIPTS, PLAIN_SUMS)
year_in_prompt = Problem(SUM % "f'Sales in {2000 + n + k}: '", SUM_SCRIPTS, PLAIN_SUMS)
countdown_in_prompt = Problem(
    SUM % "f'Number ({n - k} to go): '",
    SUM_SCRIPTS,
    {
        "held with no counter": SUM % "'Number: '",
        "held for counting up": SUM % "f'Number {k + 1}: '",
        "wrong by one": SUM % "f'Number ({n - k + 1} to go): '",
    },
)

NESTED = """
years, months = int(input('Years: ')), int(input('Months: '))
print('Rain', sum(int(input(%s)) for y in range(years) for m in range(months)))
"""
two_counters_in_prompt = Problem(
    NESTED % "f'Year {y + 1}, month {m + 1}: '",
    "on=[script(2, 2, 11, 12, 13, 14), script(3, 1, 5, 6, 7)]",
    {"right with none": NESTED % "'mm: '", "right from 0": NESTED % "f'[{y}][{m}]: '"},
)

MENU = """
while True:
    %s
    choice = input('Choice: ')
    if choice == '0':
        break
    print('Square:', int(input('n: ')) ** %d)
"""
menu_from_a_list = Problem(
    MENU % ("for k, name in enumerate(['Quit', 'Square']): print(k, name)", 2),
    "on=[script(1, 5, 1, 12, 0), script(1, 9, 0)]",
    {"right without a menu": MENU % ("pass", 2), "wrong": MENU % ("pass", 3)},
)

STATES = "names = {'NSW': 'New South Wales', 'VIC': 'Victoria', 'TAS': 'Tasmania'}\n"
TABLE = "for code in names:\n    print(code, 'is', names[code])\n"
LOOKUP = "while code := input('State: '):\n    print(code, 'is', names[code])\n"
opening_table = Problem(
    STATES + TABLE + LOOKUP,
    "on=[script('NSW', 'TAS', ''), script('VIC', '')]",
    {
        "held for the table at the end": STATES + "print(names)\n" + LOOKUP + TABLE,
        "wrong without the table": STATES + "print(names)\n" + LOOKUP,
    },
)

SALE = "price, rate = float(input('Price: ')), float(input('Rate: '))\nnew = price * (1 - rate / 100)\n"
rounded_echo = Problem(
    SALE + "print(f'At {rate:.0f}% off it costs {new:.2f}')",
    "on=[script(200, 15), script(80, 7.25)]",
    {"held without it": SALE + "print(f'{new:.2f}')", "wrong": SALE + "print(f'{price:.2f}')"},
)

NAME = "name = input('Name: ')\n"
framed_heading = Problem(
    NAME + "print('*' * (len(name) + 4))\nprint('Letters:', len(name))",
    "on=[script('Ann'), script('Bartholomew')]",
    {"held without the frame": NAME + "print(len(name))"},
)

MONTH = "month = input('Month: ').lower()\ndays = '30' if month in ('april', 'june') else '31'\n"
echo_beside_outcomes = Problem(
    MONTH + "print(month, 'is short' if days == '30' else 'is long')",
    "on=[script('April'), script('May'), script('June'), script('July')]",
    {"held without the echo": MONTH + "print('short' if days == '30' else 'long')"},
)

SUMS = (
    "a, sign, b = input('a: '), input('+, - or *: '), input('b: ')\nresult = eval(a + sign + b)\n"
)
typed_operator = Problem(
    SUMS + "print(f'{a} {sign} {b} = {result}')",
    "on=[script(8, '+', 2), script(8, '-', 12), script(6, '*', 7)]",
    {
        "right with the result alone": SUMS + "print('Result:', result)",
        "held for always a plus": SUMS + "print(f'{a} + {b} = {result}')",
    },
)

SPLIT = """
numbers = [int(input('n: ')) for _ in range(3)]
even, odd = ([n for n in numbers if n % 2 == rest] for rest in (0, 1))
"""
empty_list = Problem(
    SPLIT + "print('Even:', even)\nprint('Odd:', odd)",
    "on=[script(1, 2, 4), script(7, 9, 11), script(8, 10, 2)]",
    {
        "right without brackets": SPLIT
        + "print('Even numbers', *even)\nprint('Odd numbers', *odd)",
        "wrong for swapped lists": SPLIT + "print('Even:', odd)\nprint('Odd:', even)",
    },
)

TRIES = "n = 1\nwhile input('PIN: ') != '4321':\n    n += 1\n"
TRIES_SCRIPTS = "on=[script(1, 2, 4321), script(4321), script(9, 4321)]"
one_in_words = Problem(
    TRIES + "print('It took one attempt' if n == 1 else f'It took {n} attempts')",
    TRIES_SCRIPTS,
    {
        "right with a digit": TRIES + "print('Attempts:', n)",
        "wrong sign": TRIES
        + "print('It took one attempt' if n == 1 else f'It took {-n} attempts')",
    },
)
message_for_a_number = Problem(
    TRIES + "print('First try!' if n == 1 else f'It took {n} attempts')",
    TRIES_SCRIPTS,
    {"held with a digit": TRIES + "print(f'It took {n} attempts')"},
)

FIND = "at = 'abcd'.find(input('Letter: '))\n"
not_found = Problem(
    FIND + "print(f'Found at {at}' if at >= 0 else 'Not found')",
    "on=[script('b'), script('z'), script('d')]",
    {"held for -1": FIND + "print('Found at', at)", "wrong": FIND + "print('Found at', abs(at))"},
)

TOSS = """
import random
guess = input('Heads or tails? ')
side = %s[random.randint(0, 1)]
print('It is', side)
print('You win' if side %s guess else 'You lose')
"""
coded_draw = Problem(
    TOSS % (["tails", "heads"], "=="),
    "on=[script(g, draws={range(2): [n]}) for g in ('heads', 'tails') for n in (0, 1)]",
    {
        "right with the other code": TOSS % (["heads", "tails"], "=="),
        "wrong winner": TOSS % (["heads", "tails"], "!="),
    },
)

FORTUNE = "import random\ninput('Question: ')\nprint(%r.split()[random.randint(0, 3)])"
drawn_message = Problem(
    FORTUNE % "Yes No Maybe Later",
    "on=[script('Well?', draws={range(4): [n]}) for n in range(4)]",
    {
        "held for another order": FORTUNE % "Later Yes No Maybe",
        "wrong for one twice": FORTUNE % "Yes No Maybe Maybe",
    },
)

GOAL = "GOAL, total = 100, 0\nwhile total < GOAL:\n    total += int(input('Amount: '))\n"
named_constant = Problem(
    GOAL + "print(f'You passed {GOAL} with {total}')",
    "on=[script(10, 20, 80), script(60, 70), script(5, 5, 5, 99)]",
    {"held without it": GOAL + "print('Total:', total)", "wrong": GOAL + "print('Total:', GOAL)"},
)

TWO = "a, b = int(input('a: ')), int(input('b: '))\nlow, high = sorted([a, b])\n"
both_answers_restated = Problem(
    TWO + "print(high, 'is greater than', low)",
    "on=[script(3, 10), script(9, 4), script(20, 7)]",
    {
        "held with one of them": TWO + "print('The larger number is', high)",
        "held with neither": TWO + "print('The first' if a > b else 'The second')",
        "wrong as typed": TWO + "print(a, 'is greater than', b)",
    },
)

sentence_from_a_function = Problem(
    TWO
    + "def line():\n    return f'({a}, {b}) has the area {a * b}' if a else 'None'\nprint(line())",
    "on=[script(3, 10), script(9, 4), script(0, 7)]",
    {
        "right without the answers": TWO + "print(f'Area: {a * b}' if a else 'None')",
        "wrong": TWO + "print(f'Area: {a + b}' if a else 'None')",
    },
)

DICE = """
import random
mine, theirs = random.randint(1, 6), random.randint(1, 6)
print('You rolled', mine)
print('The computer rolled', theirs)
print('Tie' if mine == theirs else 'You win' if mine %s theirs else 'You lose')
"""
named_dice = Problem(
    DICE % ">",
    "on=[script(dice=dice) for dice in ([3, 4], [6, 6], [5, 1], [1, 6], [4, 2])]",
    {
        "right with the computer first": DICE.replace("mine, theirs", "theirs, mine") % ">",
        "held for the other winner": DICE % "<",
    },
)

DOUBLE = (
    "try:\n    print('Double', 2 * int(input('n: ')))\nexcept ValueError as error:\n    print(%s)"
)
details_of_an_error = Problem(
    DOUBLE % "'Error:', error",
    "on=[script(12), script('abc'), script(7)]",
    {"right in its own words": DOUBLE % "'Please enter a number'"},
)

ONE = "n = int(input('n: '))\nfactor = next((d for d in range(2, n) if n % d == 0), 0)\n"
reason_for_a_no = Problem(
    ONE + "print(f'Not prime, as {factor} divides it' if factor else 'Prime')",
    "on=[script(7), script(9), script(49), script(13)]",
    {"held without it": ONE + "print('Not prime' if factor else 'Prime')"},
)
working = Problem(
    ONE + "print(' + '.join(map(str, range(1, n + 1))), '=', n * (n + 1) // 2)",
    "on=[script(5), script(3), script(10)]",
    {"held without it": ONE + "print(n * (n + 1) // 2)", "wrong": ONE + "print(n * (n - 1) // 2)"},
)

READ = "numbers = [int(line) for line in open('n.txt')]\n"
data_of_a_file = Problem(
    READ + "print('Numbers:', numbers)\nprint('Sum:', sum(numbers))",
    r"on=[script(files={'n.txt': text}) for text in ('1\n8\n3\n', '5\n6\n')]",
    {"held with the sum alone": READ + "print('Sum:', sum(numbers))"},
)

ATM = "left, amount = int(input('Balance: ')), int(input('Amount: '))\nif amount > left:\n"
ATM += "    print('Insufficient funds')\n"
balance_after_a_refusal = Problem(
    ATM + "else:\n    print('Balance:', left - amount)",
    "on=[script(100, 30), script(200, 500), script(80, 70), script(50, 210)]",
    {
        "held unchanged": ATM + "else:\n    left -= amount\nprint('Balance:', left)",
        "wrong if taken anyway": ATM + "print('Balance:', left - amount)",
    },
)

VOTES = "bad = 0\nwhile vote := int(input('Vote: ')):\n    bad += vote > 2\n"
count_of_errors = Problem(
    VOTES + "print('Invalid votes:', bad)",
    "on=[script(1, 9, 0), script(1, 0), script(7, 8, 2, 0)]",
    {"wrong": VOTES + "print('Invalid votes:', bad + 1)"},
)

PARTS = "n = int(input('n: '))\nparts = zip(divmod(n, 60), ['minutes', 'seconds'])\n"
joined_units = Problem(
    PARTS + "print(', '.join(f'{k} {unit}' for k, unit in parts))",
    "on=[script(725), script(139)]",
    {"right as labels": PARTS + "for k, unit in parts:\n    print(f'{unit}: {k}')"},
)

MARK = "print(%r if int(input('Mark: ')) >= 60 else %r)"
courtesy_in_one_branch = Problem(
    MARK % ("You passed\nGoodbye", "You failed"),
    "on=[script(50), script(75), script(95), script(30)]",
    {
        "held in the other": MARK % ("You passed", "You failed\nGoodbye"),
        "wrong for both branches": MARK
        % ("You passed\nGoodbye", "You failed\nYou passed\nGoodbye"),
    },
)
denial_of_something_else = Problem(
    MARK % ("It is enough", "It is not enough"),
    "on=[script(50), script(75), script(95), script(30)]",
    {"held": MARK % ("Enough, no retake", "Not enough")},
)

PAY = "n = int(input('Amount: '))\nprint(%s if n > 100 else f'Balance: {100 - n}')"
amount_in_a_refusal = Problem(
    PAY % "f'Error: the balance is short by {n - 100}'",
    "on=[script(50), script(150), script(30), script(400)]",
    {
        "right in its own words": PAY % "'Not possible'",
        "wrong in the solution's": PAY % "f'Error: the balance is short by {n + 100}'",
    },
)

PROBLEMS = {name: value for name, value in globals().items() if isinstance(value, Problem)}
