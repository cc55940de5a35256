"""Problems whose programs give the due values and outcomes in another form, or seem to.

A program's name starts with its due verdict: right, wrong or held. They are model-labelled.
"""

from small_problems import Problem

TRADE = "d = float(input('Sold: ')) - float(input('Cost: '))\n"
signed_amount = Problem(
    TRADE + "print(f'Profit: {d:.2f}')",
    "on=[script(130.5, 100), script(1250.25, 2500)]",
    {
        "held for a word as the sign": TRADE + "print('Loss:' if d < 0 else 'Profit:', abs(d))",
        "held for brackets": TRADE + "print('Profit:', f'({-d})' if d < 0 else d)",
        "wrong without the sign": TRADE + "print('Profit:', abs(d))",
    },
)

CENTS = "cents = round(int(input('n: ')) * float(input('Price: ')) * 100)\n"
amount = Problem(
    CENTS + "print(f'Total: ${cents / 100:.2f}')",
    "on=[script(3, 1.25), script(1201, 10.99)]",
    {
        "held in two parts": CENTS + "print(cents // 100, 'dollars and', cents % 100, 'cents')",
        "held for six digits": CENTS + "print(f'{cents / 100:g}')",
        "held for a minus in quotes": CENTS + "print(f'Paid: -${cents / 100}')",
        "wrong for the dollars alone": CENTS + "print(cents // 100, 'dollars')",
    },
)

ONE = "n = int(input('n: '))\n"
binary = Problem(
    ONE + "print(f'{n:b}')",
    "on=[script(5), script(255)]",
    {"held as a list of digits": ONE + "print([int(digit) for digit in f'{n:b}'])"},
)
hexadecimal = Problem(
    ONE + "print(f'{n:X}')",
    "on=[script(255), script(26), script(4096)]",
    {"right with a prefix": ONE + "print(hex(n))", "wrong": ONE + "print(hex(n + 1))"},
)

digit_sum = Problem(
    ONE + "print('Digit sum:', sum(map(int, str(n))))",
    "on=[script(123), script(9074)]",
    {"right with working": ONE + "d = ' + '.join(str(n))\nprint('Digit sum:', d, '=', eval(d))"},
)

uncommon_unit = Problem(
    ONE + "print(f'{n} furlongs is {n * 220} yards')",
    "on=[script(3), script(10)]",
    {
        "right the other way round": ONE + "print(f'{n * 220} yards make {n} furlongs')",
        "held for the answer's unit": ONE + "print(f'That is {n * 220} furlongs')",
    },
)
degrees = Problem(
    ONE + "print(f'{n * 1.8 + 32:.1f} °F')",
    "on=[script(30), script(-5)]",
    {
        "right in full": ONE + "print(n * 1.8 + 32, 'degrees Fahrenheit')",
        "held for Celsius": ONE + "print(n * 1.8 + 32, '°C')",
    },
)

GRID = ONE + "for r in range(1, n + 1):\n    row = [r * c for c in range(1, n + 1)]\n    "
grid = Problem(
    GRID + "print(*row)",
    "on=[script(3), script(4)]",
    {
        "right as lists": GRID + "print(row)",
        "held with named rows": GRID + "print(r, '|', *row)",
        "held on one line": GRID + "print(*row, end=' ')",
        "wrong as a triangle": GRID + "print(*row[:r])",
    },
)

TIMES = ONE + "for k in range(1, 6):\n    print(f'{n} x {%s} = {n * k}')"
times_table = Problem(
    TIMES % "k", "on=[script(7), script(12)]", {"wrong for false sums": TIMES % "k + 1"}
)

COUNT = ONE + "for k in range(n, 0, -1):\n    print(k)\n"
countdown = Problem(
    COUNT + "print('Liftoff!')",
    "on=[script(3), script(5)]",
    {"held for a print in the loop": COUNT + "    print('Liftoff!')"},
)

CLOCK = "h, m = int(input('Hour: ')), int(input('Minute: '))\n"
padded_answer = Problem(
    CLOCK + "print(f'{h - 12}:{m:02} PM')",
    "on=[script(14, 5), script(23, 59)]",
    {"held without the 0": CLOCK + "print(f'{h - 12}:{m} PM')"},
)

TEXT = "text = input('Text: ')\nwords = text.split()\n"
SHIFT = TEXT + "secret = ''.join(chr(ord(c) + 1) if c.isalpha() else c for c in text)\n"
cipher = Problem(
    SHIFT + "print(secret)",
    "on=[script('Hello, World'), script('abc def')]",
    {
        "right with a label": SHIFT + "print(f'Secret: \"{secret}\"')",
        "held without capitals": SHIFT + "print(secret.lower())",
        "held without the comma": SHIFT + "print(secret.replace(',', ''))",
    },
)
initials = Problem(
    TEXT + "print('.'.join(word[0].upper() for word in words))",
    "on=[script('ada lovelace'), script('John Ronald Tolkien')]",
    {
        "right with spaces": TEXT + "print(*(word[0].upper() for word in words))",
        "held as typed": TEXT + "print(*(word[0] for word in words))",
    },
)
shouted_file = Problem(
    "print(open('a.txt').read().upper())",
    "on=[script(files={'a.txt': text}) for text in ('alpha one', 'the end')]",
    {"held as it was": "print(open('a.txt').read())"},
)

TALLY = TEXT + "for word in sorted(set(words)):\n    n = words.count(word)\n    "
word_counts = Problem(
    TALLY + "print(word, n)",
    "on=[script('the cat on the mat'), script('up up up to')]",
    {
        "held for once": TALLY + "print(f'{word} once') if n == 1 else print(word, n, 'times')",
        "wrong without the rare": TALLY + "n > 1 and print(word, n)",
    },
)

TWO = "a, b = int(input('a: ')), int(input('b: '))\nlow, high = sorted([a, b])\n"
larger = Problem(
    TWO + "print(high, 'is larger')",
    "on=[script(8, 3), script(2, 9), script(40, 17)]",
    {
        "right with the other": TWO + "print(high, 'is larger than', low)",
        "held the other way round": TWO + "print(low, 'is larger than', high)",
    },
)
comparison = Problem(
    TWO + "print(a, 'is greater than' if a > b else 'is smaller than', b)",
    "on=[script(8, 3), script(2, 9), script(40, 17), script(5, 60)]",
    {"held for turned operands": TWO + "print(high, 'is greater than', low)"},
)
sentence = Problem(
    TWO + "print(f'Adding {a} to {b} gives {a + b}')",
    "on=[script(8, 3), script(20, 9)]",
    {
        "wrong for the wrong variable": TWO + "print(f'Adding {a} to {a} gives {a + b}')",
        "held for another number": TWO + "print(f'Adding {a} to {b / 100} gives {a + b}')",
    },
)

DUEL = TWO + "print(%r if a > b else %r if a < b else 'Tie')"
DUEL_SCRIPTS = "on=[script(5, 3), script(2, 9), script(4, 4), script(8, 1), script(1, 6)]"
named_winner = Problem(
    DUEL % ("Player wins", "Computer wins"),
    DUEL_SCRIPTS,
    {
        "held for naming the loser": DUEL % ("Computer loses", "Player loses"),
        "wrong for swapped winners": DUEL % ("The computer wins now", "The player wins now"),
    },
)
you_win = Problem(
    DUEL % ("You win", "You lose"),
    DUEL_SCRIPTS,
    {
        "held for other names": DUEL % ("Player wins", "Computer wins"),
        "held for speaking as the computer": DUEL % ("I win", "I lose"),
    },
)
hints = Problem(
    DUEL % ("Too high", "Too low"),
    DUEL_SCRIPTS,
    {
        "held for advice": DUEL % ("Aim low", "Aim high"),
        "wrong for swapped hints": DUEL % ("That guess is too low", "That guess is too high"),
    },
)
numbered_winner = Problem(
    DUEL % ("Shape 1 is wider", "Shape 2 is wider"),
    DUEL_SCRIPTS,
    {"wrong in words": DUEL % ("The second shape is wider", "The first shape is wider")},
)

WEATHER = "rain, cold = input('Rain? ') == 'y', input('Cold? ') == 'y'\n"
ADVICE = WEATHER + "if rain:\n    print('Take an umbrella')\n%s cold:\n    print('Wear a coat')"
two_messages = Problem(
    ADVICE % "if",
    "on=[script(a, b) for a in 'yn' for b in 'yn']",
    {"wrong with elif": ADVICE % "elif"},
)

PRICES = "prices = [int(input('Price: ')) for _ in range(3)]\nleast = min(prices)\n"
position = Problem(
    PRICES + "print('Buy product', prices.index(least) + 1)",
    "on=[script(12, 30, 25), script(48, 9, 17), script(60, 55, 41)]",
    {
        "held for naming its price": PRICES + "print('Take the one for', least)",
        "wrong for its price as its number": PRICES + "print('Buy product', least)",
        "wrong for the dearest": PRICES + "print('Take the one for', max(prices))",
    },
)
half_way = Problem(
    PRICES + "print(f'{sum(prices) / 4:.1f}')",
    "on=[script(7, 8, 15), script(10, 4, 10)]",
    {"wrong for cutting off": PRICES + "print(sum(prices) // 4)"},
)

ROOTS = ONE + "if n:\n    print(%r.format(n**0.5, -(n**0.5)))\nelse:\n    print(%r.format(n / 2))"
one_value_or_two = Problem(
    ROOTS % ("The roots are {} and {}", "The only root is {}"),
    "on=[script(9), script(0), script(49)]",
    {
        "right in other words": ROOTS % ("x = {} or x = {}", "Just x = {}"),
        "right with numbered names": ROOTS % ("x1 = {}\nx2 = {}", "Just {}"),
    },
)

BILL = "net = float(input('Price: '))\nprint(%r, net * 2)\nprint(%r, net * 2.5)"
further_label_words = Problem(
    BILL % ("Subtotal", "Total"),
    "on=[script(10.25), script(7.1)]",
    {
        "held for longer labels": BILL % ("Total of items", "Subtotal plus tax"),
        "wrong for swapped labels": BILL % ("Your total is", "Your subtotal is"),
    },
)

PEOPLE = """
people = [(input('Name: '), input('Town: '), int(input('Age: '))) for _ in range(2)]
name, town, age = max(people, key=lambda person: person[2])
"""
picked_name = Problem(
    PEOPLE + "print('Oldest:', name)",
    "on=[script('Al', 'Rome', 9, 'Bo', 'Oslo', 40), script('Cy', 'Bern', 31, 'Di', 'Riga', 8)]",
    {"right with the town": PEOPLE + "print(f'name = {name}; town = {town}')"},
)

COINS = ONE + "for name, count in (('dimes', n // 10), ('pennies', n % 10)):\n    "
singular_item = Problem(
    COINS + "count and print(count, name)",
    "on=[script(37), script(15), script(20), script(4)]",
    {"right in the singular": COINS + "count and print(count, 'dime' if count == 1 else name)"},
)

BOTTLES = ONE + "for k in range(n - 1, %d, -1):\n    print(%s, 'bottles left')"
last_zero = Problem(
    BOTTLES % (-1, "k"),
    "on=[script(3), script(5)]",
    {"held for no more": BOTTLES % (-1, "k or 'no more'"), "wrong without it": BOTTLES % (0, "k")},
)

ROWS = ONE + "for k in range(n):\n    row = '*' + ' *'[k in (0, n - 1)] * (n - 2) + '*'\n    "
hollow_square = Problem(
    ROWS + "print(row)",
    "on=[script(5), script(6)]",
    {
        "right with spaces": ROWS + "print(*row)",
        "held for a wider gap": ROWS + "print(row.replace(' ', '  '))",
    },
)

true_sentence = Problem(
    TWO + "print(a, 'times', b, 'is', a * b)",
    "on=[script(8, 3), script(20, 9)]",
    {
        "right the other way round": TWO + "print(b, 'times', a, 'is', a * b)",
        "wrong for answers that were used up": TWO + "print(a * b, 'times', 1, 'is', a * b)",
        "right with a face": TWO + "print('( \\u0361\\xb0 \\u035c\\u0296 \\u0361\\xb0)', a * b)",
    },
)
whose_number = Problem(
    DUEL % ("My number is lower", "My number is higher"),
    DUEL_SCRIPTS,
    {"held for the other side": DUEL % ("Your number is higher", "Your number is lower")},
)

FIZZ = (
    ONE + "items = ['Fizz' if k % 3 == 0 else 'Buzz' if k % 5 == 0 else k for k in range(1, n)]\n"
)
joined_items = Problem(
    FIZZ + "print(', '.join(map(str, items)))",
    "on=[script(13), script(7)]",
    {
        "right one a line": FIZZ + "for item in items:\n    print(item)",
        "wrong without the last": FIZZ + "print(', '.join(map(str, items[:-1])))",
    },
)

NATO = "names = {'a': 'Alfa', 'b': 'Bravo', 'd': 'Delta'}\nword = input('Word: ')\n"
joined_entries = Problem(
    NATO + "print('Say: ' + ' '.join(names[c] for c in word))",
    "on=[script('bad'), script('dad')]",
    {
        "right as arguments": NATO + "print(*(names[c] for c in word))",
        "wrong without repeats": NATO + "print(*{c: names[c] for c in word}.values())",
    },
)

squares = Problem(
    ONE + "for k in range(1, n + 1):\n    print(k * k)",
    "on=[script(3), script(5)]",
    {
        "held as a dictionary": ONE + "print({k: k * k for k in range(1, n + 1)})",
        "held for a None": ONE + "print('Squares:', print(*(k * k for k in range(1, n + 1))))",
    },
)

GAME = TWO + "if a == b:\n    print('You win!')\n%sprint(f'You lose. It was {a + 1}')"
missing_else = Problem(
    GAME % "else:\n    ",
    "on=[script(3, 3), script(4, 9), script(7, 7), script(8, 2)]",
    {"wrong for both endings": GAME % ""},
)

SILVA = "has = 'silva' in input('Nome: ').lower()\n"
word_that_may_deny = Problem(
    SILVA + "print('Silva no texto?', has)",
    "on=[script(name) for name in ('Ana Silva', 'Rui', 'SILVA', 'Eva Lima')]",
    {
        "right with the same truth": SILVA + "print('Achei Silva no texto?', has)",
        "wrong for the other truth": SILVA + "print('Silva no texto?', not has)",
    },
)

TRAITS = ONE + "a, b = ['even', 'odd'][n % 2], ['positive', 'negative'][n < 0]\n"
both_in_the_label = Problem(
    TRAITS + "print(a)\nprint(b)",
    "on=[script(n) for n in (4, -5, 7, -30)]",
    {"held": TRAITS + "print('Even/odd:', a)\nprint('Positive/negative:', b)"},
)

ADD = "open('a.txt', 'a').write(%r %% input('Item: '))"
appended_line = Problem(
    ADD % "%s\n",
    r"on=[script('Art', files={'a.txt': 'Maths\n'})]",
    {"held for the break in front": ADD % "\n%s", "wrong with more": ADD % "%s!\n"},
)

DOORS = ONE + "print(['Game over.', %r, 'You win!'][n])"
part_of_the_due_line = Problem(
    DOORS % "Eaten by beasts. Game over.",
    "on=[script(0), script(1), script(2)]",
    {"held on two lines": DOORS % "Eaten by beasts.\nGame over."},
)

SAVE = "open(%r, 'w').write(input('Name: ') + %r + input('Pay: '))"
csv_by_hand = Problem(
    SAVE % ("Pay.csv", ", "),
    "on=[script('Ann', 250)]",
    {"right in lower case": SAVE % ("pay.csv", ","), "wrong name": SAVE % ("paid.csv", ",")},
)

DATE = ONE + "month, day = divmod(n, 31)\n"
month_in_words = Problem(
    DATE + "print(f'Day {day} of month {month}')",
    "on=[script(145), script(123), script(126)]",
    {"held": DATE + "print('March' if month == 3 else 'April', day)"},
)

STAFF = "name, pay = input('Name: '), int(input('Pay: '))\n%s\nprint(name, pay * 2)\nprint('All', pay * 9)"
heading_above_results = Problem(
    STAFF % "",
    "on=[script('Ann', 30), script('Bo', 41)]",
    {"right with the name in it": STAFF % "print('Report on', name)"},
)

TERMS = "terms = [f'{k}/{2 * k - 1}' for k in range(1, int(input('n: ')) + 1)]\n"
ONE_BY_ONE = (
    ONE + "print('S = 1/1', end='')\nfor k in range(2, n + 1): print(f' + {k}/{%s}', end='')"
)
terms_joined_by_a_plus = Problem(
    TERMS + "print('S =', ' + '.join(terms))",
    "on=[script(3), script(5), script(2)]",
    {"right one by one": ONE_BY_ONE % "2 * k - 1", "wrong": ONE_BY_ONE % "2 * k + 1"},
)

NOTES = """
open('notes.txt', %r).write(%r.format(input('Word: '), input('Meaning: ')))
open('notes.txt', 'a').write(%r.format(input('Word: '), input('Meaning: ')))
print(len(open('notes.txt').read().split('\\n')) - 1, 'entries')
"""
own_file = Problem(
    NOTES % ("a", "{};{}\n", "{};{}\n"),
    "on=[script('auto', 'car', 'talo', 'house')]",
    {
        "held for another layout": NOTES % ("a", "{1} - {0}\n", "{1} - {0}\n"),
        "wrong for a lost word": NOTES % ("a", "{};{}\n", "{0};{0}\n"),
    },
)
file_in_a_given_layout = Problem(
    own_file.solution,
    r"on=[script('auto', 'car', 'talo', 'house', files={'notes.txt': 'puu;tree\n'})]",
    {"wrong for another layout": NOTES % ("a", "{1} - {0}\n", "{1} - {0}\n")},
)

DAYS = ONE + "days = n * 1.37\n"
amount_in_two_units = Problem(
    DAYS + "print(f'Days lost: {days:.1f}')",
    "on=[script(31), script(72)]",
    {
        "held": DAYS + "print(int(days), 'days and', int(days % 1 * 24), 'hours')",
        "wrong for cutting off": DAYS + "print(int(days), 'days')",
    },
)

REPORT = "open('r.txt', 'w').write(input('Name: ') + %r)"
sentence_in_a_file = Problem(
    REPORT % " has passed.\n",
    "on=[script('Ann')]",
    {"held without its full stop": REPORT % " has passed\n", "wrong": REPORT % " has failed.\n"},
)

WORD = "a = input('Text: ')\n"
OWN_TRUTHS = WORD + "print('Digits only:', a.isdigit())\nprint('Letters or numeric:', a.%s())"
several_truths = Problem(
    WORD + "print('Numeric?', a.isdigit())\nprint('Alphanumeric?', a.isalnum())",
    "on=[script(text) for text in ('abc', '123', 'a b', 'A9')]",
    {"held under other labels": OWN_TRUTHS % "isalnum"},
)

AGES = ONE + "for k in 10, 20, 30:\n    print(f%r)"
rows_in_a_sentence = Problem(
    AGES % "After {k} years you will be {n + k}.",
    "on=[script(15), script(42)]",
    {
        "right": AGES % "In {k} years, you'll be {n + k} years old.",
        "held the other way round": AGES % "In {n + k} years, you'll be {k} years old.",
    },
)

HEAPS = ONE + "for k in n, 3, n * 2:\n    print('Heap', k + 4, 'gives', %s)"
one_in_words = Problem(
    HEAPS % "'a stone' if k == 1 else f'{k} stones'",
    "on=[script(1), script(2), script(3)]",
    {"held": HEAPS % "k, 'stones'"},
)

FORM = "open('form.txt', 'w').write(%r.format(input('Id: '), input('Id: ')))"
data_among_rules = Problem(
    FORM % "{} ......\n{} ......\n",
    "on=[script(104, 209), script(77, 31)]",
    {
        "held in its own words": FORM % "Register\nId: {} ___\nId: {} ___\n",
        "wrong with a line too many": FORM % "{} ......\n{} ......\n5 ......\n",
        "wrong on one line": FORM % "{} ......{} ......\n",
        "wrong in another order": FORM % "{1} ......\n{0} ......\n",
    },
)

YEARS = (
    ONE + "for year in range(n, n + 5):\n    print(year, %r if year %% 4 else %r, 'a leap year')"
)
rows_that_differ_in_a_denial = Problem(
    YEARS % ("is not", "is"),
    "on=[script(1994), script(2020)]",
    {
        "right": YEARS % ("isn't", "is"),
        "wrong": YEARS % ("is", "isn't"),
        "held for further words": YEARS % ("has a rest, unlike", "has no rest, unlike"),
    },
)

WORDS = "text = input('Text: ')\n"
words_on_lines = Problem(
    WORDS + "for word in text.split(): print(word)",
    "on=[script('the cat sat'), script('go on')]",
    {"held for letters": WORDS + "for word in text: print(word)"},
)

TWO_WORDS = "city, pet = input('City: '), input('Pet: ')\n"
nothing_but_echoes = Problem(
    TWO_WORDS + "print('Your band could be', city, pet)",
    "on=[script('Oslo', 'Rex'), script('Lima', 'Tom')]",
    {
        "right": TWO_WORDS + "print(f'How about {city} {pet}?')",
        "wrong without the pet": TWO_WORDS + "print('Your band could be', city)",
        "wrong in quotes": TWO_WORDS + "print('Your band could be Oslo Rex')",
    },
)

FACTORS = ONE + "print(n, '=', %r.join(['2', str(n // 2)]))"
product_or_sum = Problem(
    FACTORS % " * ", "on=[script(14), script(22)]", {"held as a sum": FACTORS % " + "}
)

QUEUE = """names, said = ['Ann', 'Bo', 'Cy'], []
while (litres := int(input())):
    %s(names.pop(0).upper() + ' ' + ('got water' if litres < 5 else 'must wait'))
print(*said, 'Closed', sep='\\n')
"""
lines_kept_for_the_end = Problem(
    QUEUE % "print",
    "on=[script(4, 9, 3, 0), script(7, 0)]",
    {"held": QUEUE % "said.append"},
)

PROBLEMS = {name: value for name, value in globals().items() if isinstance(value, Problem)}
