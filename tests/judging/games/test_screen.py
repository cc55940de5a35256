import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import read_dice, read_table

LABELS = ["Sets of 1's", "Sets of 2's", "Full House", "House", "Chance", "Player 1", "Player 12"]
spellings = st.sampled_from([str, str.upper, str.lower, lambda label: label.replace("'", "\u2019")])
gaps = st.sampled_from([" ", ":", ": ", "\t", " = ", " | ", " .... ", "....", " - ", "---", " │ "])
breaks = st.sampled_from(["\n", "\r\n", "   ", " | ", " |\n+----+\n| ", "\n\n"])
colours = st.sampled_from(["", "\x1b[1;31m"])
cells = st.tuples(st.integers(0, 9999), spellings, gaps, breaks, colours)


@given(st.permutations(LABELS), st.lists(cells, min_size=len(LABELS), max_size=len(LABELS)))
def test_a_table_reads_the_same_however_it_is_dressed(labels, cells):
    text = "".join(
        f"{spell(label)}{gap}{colour}{value}{end}"
        for label, (value, spell, gap, end, colour) in zip(labels, cells, strict=True)
    )
    read = [(cell.label, cell.value) for cell in read_table(text, LABELS)]
    assert read == [(label, cell[0]) for label, cell in zip(labels, cells, strict=True)]


@given(st.lists(st.sampled_from([*LABELS, "\n", "None", "-", "(", ")", "3"]) | st.text()))
def test_any_text_gives_only_what_stands_in_it(pieces):
    text = " ".join(pieces)
    assert all(cell.label in LABELS for cell in read_table(text, LABELS))
    assert all(len(roll.faces) == 5 for roll in read_dice(text, 5))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Chance: -3", [-3]),
        ("Chance 24.0 points", [24]),
        ("Chance 24.5", [24.5]),
        ("Chance None", [None]),
        ("Chance: $1,419.74", [1419.74]),
        ("Chance: -$5.00", [-5.0]),
        ("Chance .50", [0.5]),
        ("Chance....50", [50]),
        ("Full House (30): 0", [0]),
        ("Chance (24)", [24]),
        ("Chance\n24", []),
        ("Chances 24", []),
        ("Chance 24\nYour best is Chance: 24", [24]),
        ("Chance 24\nChance 25", [24, 25]),
    ],
)
def test_the_value_beside_a_label(text, values):
    assert [cell.value for cell in read_table(text, LABELS)] == values


@pytest.mark.parametrize(
    "text",
    [
        "Rolled: 6 6 4 4 1",
        "Roll 2: [6, 6, 4, 4, 1]",
        "Round 3\n6 6 4 4 1",
        "You rolled 5 dice: 6, 6, 4, 4 and 1.",
        "Rolled:\n+---+\n| 6 | 6 | 4 | 4 | 1 |",
        "Rolled:\n6\n6\n4\n4\n1",
        "Die 1: 6\nDie 2: 6\nDie 3: 4\nDie 4: 4\nDie 5: 1",
        "[np.int64(6), np.int64(6), np.int64(4), np.int64(4), np.int64(1)]",
        "Rolled [6, 6, 4, 4, 1] [0, 1, 0, 0, 2, 0, 2]",
        "Rolled:66441",
        "You rolled a 6, a 6, a 4, a 4 and a 1",
        "".join(f"You rolled a {face}\n" for face in "66441"),
        "".join(f"Die {n} is {face}\n" for n, face in enumerate("66441", 1)),
        "Roll #1 - 6 6 4 4 1",
        "Roll 12 - 6 6 4 4 1",
        "Rolled: [1] 6 [2] 6 [3] 4 [4] 4 [5] 1",
        "Rolled: ⚅ 6 ⚅ 6 ⚃ 4 ⚃ 4 ⚀ 1",
        "#1 #2 #3 #4 #5\n 6  6  4  4  1",
    ],
)
def test_dice_as_they_are_shown(text):
    assert [roll.faces for roll in read_dice(text, 5)] == [(6, 6, 4, 4, 1)]
