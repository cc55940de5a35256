"""The three checks that play the whole Yahtzee program."""

import pytest
from support import PROGRAM_CHECKS, ROOT, check_of, edited, lost, with_body

from grader.report.messages import message_of

ASK = 'input("Another (y)? ")'
SHOW_DICE = 'print("Rolled:", *dice)'
ROW = 'print(f"{left:18}{name:17}{score(counts):2}")'
ROUND = "show(roll_dice())"


def loop(*lines, condition='answer == "y"'):
    return with_body("main", "\n    ".join([f'answer = "y"\nwhile {condition}:', *lines]))


NEVER_A_FAULT = {
    "dice as a list": edited(SHOW_DICE, 'print("You rolled", sorted(dice), "!")'),
    "dice without spaces": edited(SHOW_DICE, 'print("Rolled: ", *dice, sep="")'),
    "dice one below another": edited(SHOW_DICE, 'print("Rolled:", *dice, sep="\\n")'),
    "dice as pictures": edited(SHOW_DICE, 'print("Rolled", *(chr(0x267F + d) for d in dice))'),
    "dice after an animation": edited(
        SHOW_DICE,
        'print("Rolling 1 2 3 4 5", end="\\r")\n    print("Rolled 5 dice:", *dice)',
    ),
    "dice printed by main": edited(
        ROUND,
        "counts = roll_dice()\n"
        '        print("Rolled:", [f for f in range(7) for _ in range(counts[f])])\n'
        "        show(counts)",
        edited(SHOW_DICE, "pass"),
    ),
    "borders": edited(ROW, "print(f\"| {left:18} | {name:.<20}{score(counts)} |\\n+{'-' * 40}+\")"),
    "colour": edited(ROW, 'print(f"\\033[1;32m{left:18}{name}\\033[0m \\033[33m{score(counts)}")'),
    "commas in print": edited(
        ROW,
        'upper = ["Sets of", face, "\'s :", face * counts[face]] if face else []\n'
        "        print(*upper, name, score(counts))",
    ),
    "greeting with rules and a pause": with_body(
        "main",
        f"""
        print("Welcome to Yahtzee 2, a game of chance!")
        print("Full House: 30\\nSmall Straight: 25\\nLarge Straight: 30\\nYahtzee: 50")
        input("Press Enter")
        while True:
            {ROUND}
            if {ASK} == "n":
                break
        input("Thanks for playing Yahtzee! Press Enter to close.")
        """,
    ),
    "pause after the table": loop(ROUND, "input()", f"answer = {ASK}"),
    "pause after the table, until n": loop(
        ROUND, 'input("...")', f"answer = {ASK}", condition='answer != "n"'
    ),
    "pause inside roll_dice": edited(SHOW_DICE, f'input("Enter rolls")\n    {SHOW_DICE}'),
    "cheer for a Yahtzee": loop(
        "counts = roll_dice()",
        "show(counts)",
        'if 5 in counts: input("YAHTZEE! 50 points! Press Enter")',
        f"answer = {ASK}",
    ),
    "reroll step with an example": loop(
        "counts = roll_dice()",
        '[int(face) for face in input("Dice to reroll, e.g. 1 2 3 4 5: ").split()]',
        "show(counts)",
        f"answer = {ASK}",
    ),
    "table before and after the reroll": loop(
        "counts = roll_dice()",
        "show(counts)",
        'input("Reroll which? ")',
        "show(counts)",
        f"answer = {ASK}",
    ),
    "name, then asks before each roll": with_body(
        "main", f'input("Name? ")\nwhile {ASK} == "y":\n    {ROUND}'
    ),
    "pause in the first round and some others": loop(
        "counts = roll_dice()",
        "show(counts)",
        'if full_house(counts): input("Wow!")',
        f"answer = {ASK}",
    ),
    "wording that varies": edited(ASK, 'input(random.choice(["Again?"] * 8 + ["More?"]))'),
    "title and cheer with numbers": edited(
        SHOW_DICE, f'{SHOW_DICE}\n    print("=== YAHTZEE === 1\\n*** Yahtzee - 50 points ***")'
    ),
    "farewell that lists a roll": edited(
        "    main()", '    main()\n    print("You rolled [6, 6, 4, 4, 4]")'
    ),
    "a question about each die after the table": loop(
        ROUND, 'for n in range(5): input("Reroll this die (y/n)? ")', f"answer = {ASK}"
    ),
    "dashes before the numbers": edited(ROW, 'print(f"{left:18}{name} -{score(counts):2}")'),
    "dashes before coloured numbers": edited(
        ROW, 'print(f"{left:18}{name} -\\033[33m{score(counts)}\\033[0m")'
    ),
    "recursion": with_body("main", f'{ROUND}\nif {ASK} == "y":\n    main()'),
    "no wording at all": edited(ASK, "input()"),
}
WRONG = {
    "asks once, then prints for ever": (
        with_body("main", f'{ROUND}\nanswer = {ASK}\nwhile answer == "y":\n    {ROUND}'),
        {"play_again"},
    ),
    "never asks": (with_body("main", ROUND), {"play_again"}),
    "ten rounds at most": (
        with_body("main", f'for _ in range(10):\n    {ROUND}\n    if {ASK} != "y":\n        break'),
        {"play_again"},
    ),
    "never ends": (loop(ROUND, ASK), {"play_again"}),
    "always true": (
        loop(ROUND, f"answer = {ASK}", condition='answer == "y" or "Y"'),
        {"play_again"},
    ),
    "rolls once more": (
        with_body(
            "main", f'{ROUND}\nwhile True:\n    a = {ASK}\n    {ROUND}\n    if a == "n": break'
        ),
        {"play_again"},
    ),
    "asks twice": (
        with_body("main", f'{ROUND}\nwhile {ASK} == "y" or {ASK} == "Y":\n    {ROUND}'),
        {"play_again"},
    ),
    "asks again in elif": (
        with_body(
            "main",
            f'while True:\n    {ROUND}\n    if {ASK} == "n": break\n    elif {ASK} == "y": pass',
        ),
        {"play_again"},
    ),
    "rolls above the loop": (
        edited(ROUND, "show(counts)", edited('answer = "y"', 'answer, counts = "y", roll_dice()')),
        {"play_again"},
    ),
    "rolls for each row": (edited("{score(counts):2}", "{score(roll_dice()):2}"), {"table_values"}),
    "a box for zeros": (edited(' if face else ""', ""), {"table_layout"}),
    "crashes at the question": (edited(ASK, "imput()"), {"play_again"}),
    "crashes after n": (edited("    main()", "    main()\n    goodbye()"), {"play_again"}),
    "same dice again": (
        with_body(
            "main",
            f"""
            counts = roll_dice()
            show(counts)
            while {ASK} == "y":
                print("Rolled:", [f for f in range(7) for _ in range(counts[f])])
                show(counts)
            """,
        ),
        {"play_again"},
    ),
    "scores another roll than it shows": (
        edited(SHOW_DICE, 'print("Rolled:", *[random.randint(1, 6) for _ in range(5)])'),
        {"table_values"},
    ),
    "shows no dice": (edited(SHOW_DICE, "pass"), {"table_values"}),
    "misspelt label": (edited('"Full House"', '"Ful House"'), {"table_values"}),
    "one wrong cell on one hand": (
        edited("{score(counts):2}", "{score(counts) + (face == 6 and counts[3] == 5):2}"),
        {"table_values"},
    ),
    "prints None": (edited(ROUND, f"print({ROUND})"), {"table_layout"}),
    "None in the prompt": (edited(ASK, 'input(print("Another?"))'), {"table_layout"}),
    "lower boxes on the left": (
        edited(ROW, 'print(f"{name:17}{score(counts):2}   {left}")'),
        {"table_layout"},
    ),
    "crashes on a rare hand": (edited(ROW, f"1 / (5 - counts[6])\n        {ROW}"), PROGRAM_CHECKS),
}


@pytest.mark.parametrize("source", NEVER_A_FAULT.values(), ids=NEVER_A_FAULT)
def test_never_a_fault(mark, source):
    result = mark(source)
    assert lost(result) == set(), [message_of(check) for check in result.checks]


@pytest.mark.parametrize(("source", "due"), WRONG.values(), ids=WRONG)
def test_a_fault_costs_its_own_check(mark, source, due):
    result = mark(source)
    assert lost(result) == due, [message_of(check) for check in result.checks]


def test_printing_the_sample_is_not_rolling(mark):
    *tables, _ = (ROOT / "tests/golden/sample.txt").read_text().split("Another (y)? ")
    tables = [table.lstrip("y\n") for table in tables]
    body = f"""
        random.choice(["Hello", "Hi"])
        for table in {tables!r} * 100:
            print(table)
            if {ASK} != "y":
                break
    """
    assert "table_values" in lost(mark(with_body("main", body)))


def test_dice_that_we_cannot_read_ask_for_review(mark):
    result = mark(edited(SHOW_DICE, 'for die in dice: print("[" + "o" * die + "]")'))
    assert (lost(result), result.status) == ({"table_values"}, "review")
    assert mark(edited(SHOW_DICE, "pass")).status == "graded"


def test_a_wrong_cell_is_shown(mark):
    result = mark(edited("{face * counts[face]:2}", "{counts[face]:2}"))
    assert message_of(check_of(result, "table_values")).startswith(
        'For the dice 6 6 4 4 4, the table shows 3 for "Sets of 4\'s", but 12 was due:\n'
        "    Sets of 4's:  3   Large Straight    0\n"
    )


def test_endless_printing_gets_one_verdict_whichever_limit_stops_it(mark_impatiently):
    """On a slow machine the time is up first, as it is here for the program that goes quiet."""

    def verdict(source):
        source = edited(ROW, f"{ROW}\n        roll_dice()", source)
        return [
            (c.id, c.status, message_of(c))
            for c in mark_impatiently(source).checks
            if message_of(c)
        ]

    goes_quiet = with_body("main", f"for _ in range(400): {ROUND}\nwhile True: pass")
    endless = verdict(loop(ROUND))
    assert endless == verdict(goes_quiet)
    assert [check for check, *_ in endless] == ["table_values", "play_again"]
    assert all("printed far more than it should" in message for *_, message in endless)
