"""Problems whose programs show every due result, and some of them something untrue beside it.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import Problem

TWO = "a = int(input('a: '))\nb = int(input('b: '))\ns = a + b\n"
sum_alone = Problem(
    TWO + "print('Sum:', s)",
    "on=[script(5, 3), script(120, 47)]",
    {
        "right as an equation": TWO + "print(f'{b} + {a} = {s}')",
        "right with a rounded quotient": TWO + "print(f'Sum {s}; {a} / {b} = {a / b:.1f}')",
        "right with a range": TWO + "print(f'Sum of items 1-2 = {s}')",
        "held for a false equation": TWO + "print(f'{a} + {b + 1} = {s}')",
        "held for the result as a term": TWO + "print(f'Adding {a} to {s} gives {s}')",
        "held for an answer under another's name": TWO + "print('b =', a)\nprint('Sum:', s)",
        "held for two lines alike": TWO + "print('Sum:', a)\nprint('Sum:', s)",
        "held for an answer that was used up": TWO + "print(f'With {b - b} added: {s}')",
        "held for a string without its f": TWO + "print('With {a} and {b}:')\nprint('Sum:', s)",
        "held for one term twice": TWO + "print(f'Adding {a} to {a} gives {s}')",
    },
)

sum_in_a_sentence = Problem(
    TWO + "print(f'The sum of {a} and {b} is {s}')",
    "on=[script(5, 3), script(120, 47)]",
    {
        "right with more after it": TWO + "print(f'Sum: {s}, mean: {s / 2}')",
        "held for another term": TWO + "print(f'{a} plus {b + 1} makes {s}')",
    },
)

ignored_working = Problem(
    TWO + "print('Working:', a, b)\nprint('Sum:', s)",
    "on=[script(5, 3), script(120, 47)], ignore=['Working']",
    {"right whatever the working": TWO + "print(f'{a} + {b} = {a}')\nprint('Sum:', s)"},
)

power = Problem(
    TWO + "print(f'{a} to the power of {b} is {a ** b}')",
    "on=[script(2, 5), script(7, 3)]",
    {"held for turned operands": TWO + "print(f'{b} raised to {a} gives {a ** b}')"},
)

QUIZ = "a = int(input('a: '))\nguess = int(input('Twice that? '))\n"
quiz = Problem(
    QUIZ + "print(f'2 x {a} = {guess} is off by {guess - 2 * a}')",
    "on=[script(5, 13), script(21, 50)]",
    {"right with the false sum": QUIZ + "print(f'2 * {a} = {guess} misses by {guess - 2 * a}')"},
)

ONE = "n = int(input('n: '))\n"
parity_alone = Problem(
    ONE + "print('odd' if n % 2 else 'even')",
    "on=[script(4), script(7), script(130), script(55)]",
    {
        "right with the number": ONE + "print(f'{n} is odd' if n % 2 else f'{n} is even')",
        "held for the remainder": ONE + "print(f'{n % 2} is odd' if n % 2 else f'{n} is even')",
    },
)

AGAIN = "while t := input('n: '):\n    print('even' if int(t) % 2 == 0 else {})\n"
another_round = Problem(
    parity_alone.solution,
    parity_alone.arguments,
    {
        "right if it always goes on": AGAIN.format("'odd'"),
        "held if it goes on at times": AGAIN.format("'Hm?'") + "    if int(t) % 2 == 0: break",
    },
)

MONTH = "m = input('Month: ')\n"
ELSE = "else:\n    print('30' if m == 'June' else '28 or 29', 'days')"
days_in_quotes = Problem(
    MONTH + "print('31 days' if m == 'May' else '30 days' if m == 'June' else '28 or 29 days')",
    "on=[script('May'), script('June'), script('February')]",
    {
        "right in its own words": MONTH + "if m == 'May':\n    print('All of 31 days')\n" + ELSE,
        "held without the number": MONTH + "if m == 'May':\n    print('Which?')\n" + ELSE,
    },
)

VOTES = "names = input('First: '), input('Second: ')\nvotes = input('Votes: ').split()\n"
COUNTS = VOTES + "for name in names:\n    print(name, votes.count(name))\n"
BALLOTS = "on=[script('Ann', 'Bob', 'Ann Bob Ann Ann'), script('Cy', 'Di', 'Di Cy Di Di Cy Di Di')]"
votes_alone = Problem(
    COUNTS,
    BALLOTS,
    {
        "right with the winner": COUNTS + "print(max(names, key=votes.count), 'wins')",
        "right with thanks to each": COUNTS + "for name in names:\n    print('Thanks', name)",
        "held for the loser": COUNTS + "print(min(names, key=votes.count), 'wins')",
        "held for always the first": COUNTS + "print(names[0], 'wins')",
    },
)

votes_and_winner = Problem(
    COUNTS + "print('Winner:', max(names, key=votes.count))",
    BALLOTS,
    {
        "right in its own words": COUNTS + "print(max(names, key=votes.count), 'is elected')",
        "wrong with the loser": COUNTS + "print(min(names, key=votes.count), 'is elected')",
        "wrong without the winner": COUNTS,
    },
)

RAIN = "r = input('Rain: ').split()\nM = ['May', 'June', 'July', 'August']\n"
RAIN += "most, least = M[r.index(max(r))], M[r.index(min(r))]\n"
two_lines_of_one_print = Problem(
    RAIN + "print(f'Highest: {most}\\nLowest: {least}')",
    "on=[script('5 9 2 4'), script('1 4 3 7')]",
    {
        "right in another order": RAIN + "print('Lowest in', least)\nprint('Highest in', most)",
        "held for swapped months": RAIN + "print('Highest:', least)\nprint('Lowest:', most)",
    },
)

LARGER = "print('The first is larger' if a > b else 'The second is larger')"
THAN = "x, y = ('first', 'second') if {} else ('second', 'first')\n"
THAN += "print(f'The {{x}} number is larger than the {{y}}')"
words_in_order = Problem(
    TWO + LARGER,
    "on=[script(8, 3), script(2, 9)]",
    {
        "right with both named": TWO + THAN.format("a > b"),
        "held for the other order": TWO + THAN.format("a < b"),
    },
)

INCHES = "while (n := int(input('Inches: '))) > 0:\n    print(n * 2.5, 'cm')\n"
until_negative = Problem(
    INCHES,
    "on=[script(10, 4, -1), script(25, -3)]",
    {
        "right with a farewell": INCHES + "print(n, 'ends it. Bye!')",
        "held for converting the last": "n = 1\nwhile n > 0:\n"
        "    print((n := int(input('Inches: '))) * 2.5, 'cm')",
    },
)

MAIL = "mail = input('Mail: ')\nname = mail.split('@')[0].replace('.', ' ').title()\n"
name_with_an_ending = Problem(
    MAIL + "print(f'Name: {name}')",
    "on=[script('ada.byron@uni.edu'), script('abe.lin@web.org')]",
    {"right with an apostrophe": MAIL + 'print(f"That is {name}\'s address")'},
)

NAME = "name, menu = input('Name: '), 'Quit or stay'\n"
greeting = Problem(
    NAME + "print('Goodbye', name)\nprint(len(name), 'letters')",
    "on=[script('Guido'), script('Ada')]",
    {
        "right without the name": NAME + "print('Goodbye, friend')\nprint(len(name), 'letters')",
        "held for another text": NAME + "print('Goodbye', menu)\nprint(len(name), 'letters')",
    },
)

GAME = """import random, sys
secret, n = random.randint(1, 100), 1
while (guess := int(input('Guess: '))) != secret:
    print('Too low' if guess < secret else 'Too high')
    n += 1
"""
guessing = Problem(
    GAME + "print('Just right!')",
    "on=[script(*a, draws={range(1, 101): a[-1:]}) for a in [(20, 90, 70), (80, 60, 10, 33), (5, 8)]]",
    {
        "right with a count": GAME + "print(f'Just right, in {n} of {5 * 2} tries')",
        "right with points": GAME + "print(f'It was {secret}. Points: {100 - 10 * n}')",
        "held for a picked string without its f": GAME.replace("Too low", "{guess} is too low")
        + "print('Just right!')",
        "held for a false count": GAME + "print(f'Just right, in {n + 1} tries')",
        "held for a count that stands still": GAME + "print(f'Just right, in {n // n} tries')",
        "held as it exits with its message": GAME + "sys.exit('Just right!')",
        "wrong though it exits with its message": GAME.replace("<", ">")
        + "sys.exit('Just right!')",
    },
)

COLD = "if n < 20: print('Take a jumper')\nif n < 10: print('Bring a coat')\n"
clothes = Problem(
    ONE + COLD,
    "on=[script(25), script(15), script(5)]",
    {
        "right between two banners": ONE + "print('Weather')\n" + COLD + "print('Weather')",
        "held for saying it twice": ONE + "if n < 10: print('Take a jumper')\n" + COLD,
    },
)

FINE = "if n {} 80: print('Your fine is', (n - 80) * 7)\nprint('Drive safely')"
speeding = Problem(
    ONE + FINE.format(">"),
    "on=[script(60), script(80), script(95), script(123)]",
    {"held for a fine of 0 at the bound only": ONE + FINE.format(">=")},
)

LETTERS = """shown, misses = '', 0
while shown != 'ab' and misses < 2:
    letter = input('Letter: ')
    if letter in 'ab': shown += letter
    else: misses += 1; print('Not in the word')
    {}
print('You win' if shown == 'ab' else 'You lose')
"""
hangman = Problem(
    LETTERS.format(""),
    "on=[script(*'axb'), script(*'ab'), script(*'xay'), script(*'xab')]",
    {"right with a gallows": LETTERS.format("if misses: print(' O  |')")},
)

STICKS = """n, p = int(input('Sticks: ')), 1
while (n := n - int(input(f'Player {p} takes: '))) > 0:
    print(n, 'left')
    p = 3 - p
"""
sticks = Problem(
    STICKS + "print(f'Player {p}, you lose')",
    "on=[script(7, 3, 3, 1), script(5, 2, 3), script(9, 3, 2, 3, 1)]",
    {
        "right with both players": STICKS + "print(f'Player {3 - p} wins and player {p} loses')",
        "right in words": STICKS + "print('Player one loses' if p == 1 else 'Player two loses')",
        "held for the other player": STICKS + "print(f'Player {3 - p}, you lose')",
        "held for both the other way": STICKS
        + "print(f'Player {p} wins and player {3 - p} loses')",
    },
)

MORSE = "w = input()\ncode = ' '.join({{'a': '.-', 'n': '{}', 'd': '-..'}}[c] for c in w)\n"
COUNTED = "print(code)\nprint(len(w), 'letters')\n"
signs_beside_a_value = Problem(
    MORSE.format("-.") + COUNTED + "print('=' * len(code))",
    "on=[script('and'), script('da'), script('anna')]",
    {
        "right without the rule": MORSE.format("-.") + COUNTED,
        "held for another code": MORSE.format(".-") + COUNTED,
    },
)

MARKED = "s = input().count('y')\n"
score = Problem(
    MARKED + "print('You got', s)",
    "on=[script('yny'), script('yyy'), script('nny')]",
    {
        "right with a percentage": MARKED + "print(f'Score: {s} ({s / 3:.0%})')",
        "right between rules": MARKED + "print('-+-\\nYou got', s, '\\n-+-')",
    },
)

TASKS = "tasks = input().split()\nfor n, task in enumerate(tasks, 1): print(n, task, len(task))\n"
OPEN = "n = sum(task.islower() for task in tasks)\n"
task_list = Problem(
    TASKS + OPEN + "print(n, 'left')",
    "on=[script('shopping Tea wash'), script('laundry cook Nap Run eat')]",
    {"right with the whole": TASKS + OPEN + "print(n, 'of', len(tasks), 'left')"},
)

TURNS = """names, n, t = [input('A: '), input('B: ')], 6, 0
while n > 0:
    k = int(input(names[t] + ' takes: '))
    if k > 3: print({}); continue
    {}
    n, t = n - k, 1 - t
"""
turns_by_name = Problem(
    TURNS.format("'Not allowed'", "") + "print(names[t], 'wins')",
    "on=[script('Ann', 'Bob', 3, 5, 3), script('Cy', 'Di', 2, 1, 3)]",
    {
        "right as it tells of each move": TURNS.format("'Too many'", "print(names[t], 'moved')")
        + "print(names[t], 'wins')",
    },
)

SUMS = """import random
score = 0
for _ in range(3):
    a, b = random.randint(0, 9), random.randint(0, 9)
    score += int(input(f'{a} + {b} = ')) == a + b
"""
score_among_draws = Problem(
    SUMS + "print('Score:', score)",
    "on=[script(*a, draws={range(10): [1, 2, 3, 4, 5, 6]}) for a in [(3, 7, 11), (3, 7, 0)]]",
    {"wrong by one": SUMS + "print('Score:', score + 1)"},
)

CALCULATOR = """total = int(input('Start: '))
while True:
    total *= int(input('Times: '))
    print('Result:', total)
    if input({}) != 'y': break
"""
result_in_the_prompt = Problem(
    CALCULATOR.format("f'Go on with {total}? '"),
    "on=[script(3, 4, 'y', 5, 'n'), script(7, 2, 'y', 9, 'y', 3, 'n')]",
    {
        "right with a plain prompt": CALCULATOR.format("'More? '"),
        "right as it recalls the result": CALCULATOR.format("'More? '")
        + "    print('Start:', total)",
    },
)

VOTES = """age = int(input('Age: '))
for land, limit in zip([%r, 'Stanlau', %r], [16, 25, 48]):
    print(f"You {'can' if age >= limit else 'cannot'} vote in {land} from {limit}.")
"""
picked_word_in_every_run = Problem(
    VOTES % ("Peturk", "Mayengua"),
    "on=[script(12), script(20), script(25), script(60)]",
    {"held for the wrong land": VOTES % ("Stanlau", "Stanlau")},
)

FALL = "t = float(input('Time: '))\n"
answer_left_in_quotes = Problem(
    FALL + "print(f'The speed after {t} seconds is: {t * 9.8:.1f} m/s')",
    "on=[script(10), script(3)]",
    {"held": FALL + "print(f'The speed after 10.0 seconds is: {t * 9.8:.1f}')"},
)

PLANE = "x, y = int(input('x: ')), int(input('y: '))\n"
PLACE = PLANE + "print(%r if y == 0 else 'Q1' if x > 0 else 'Q2')"
outcome_that_no_script_reaches = Problem(
    PLANE + "print('On the axis' if y == 0 else 'Q1' if x > 0 else 'Q2')",
    "on=[script(1, 2), script(-3, 4), script(-3, 0)]",
    {"held": PLACE % "Q3", "right in its own words": PLACE % "That is on an axis"},
)

PERSON = "name, age, street = input('Name: '), int(input('Age: ')), input('Street: ')\n"
answer_twice_for_another = Problem(
    PERSON + "print(f'{name} is {age * 12} months old and lives on {street}.')",
    "on=[script('Jo Lee', 28, 'Oak Road'), script('Al Diaz', 35, 'Elm Way')]",
    {"held": PERSON + "print(f'{name}, {age * 12} months old, is at home in {name}')"},
)

WEATHER = "top = 'shirt' if input('Warm? ') == 'y' else 'jumper'\nsunny = input('Sunny? ') == 'y'\n"
one_of_several_picked_words = Problem(
    WEATHER + "print('Wear a', top, 'and a', 'cap' if sunny else 'raincoat')",
    "on=[script('y', 'y'), script('n', 'n'), script('n', 'y')]",
    {"held": WEATHER + "print('Put on a', top, 'and a cap' if sunny else '')"},
)

PROBLEMS = {name: value for name, value in globals().items() if isinstance(value, Problem)}
