"""What is read off the screen of a dice game."""

import pytest

from grader.judging.games.players import TIE, read_line
from grader.judging.games.screen import Screen

LABELS = ("Ones", "Twos", "Pair", "Total")


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Player 1 4 2 4", [(4, 2, 4)]),
        ("Roll: ⚃ ⚁ ⚃ [4, 2, 4]  Fixed: ⚃ ⚃", [(4, 2, 4)]),
        ("Die 1: ⚃ 4\nDie 2: ⚁ 2\nDie 3: ⚃ 4", [(4, 2, 4)]),
        ("Die:  1 2 3\nFace: 4 2 4", [(4, 2, 4)]),
        ("Roll: 1 2 3\nFixed dice: 0 0 0", [(1, 2, 3)]),
        ("Dice: 1 2 3\nPlayer 1 scores 6\nDice: 4 2 4", [(1, 2, 3), (4, 2, 4)]),
        ("Roll: (4) (2) (4) = 10", [(4, 2, 4)]),
        ("Total 14, new roll: 4 2 4", [(4, 2, 4)]),
        ("Which dice (e.g. 1 1 2)?", []),
        ("Open boxes: 1 2 4", []),
        ("1 Ones -\n2 Twos -\n3 Pair -", []),
    ],
)
def test_rolls(text, rolls):
    assert [roll.faces for roll in Screen(text, 3, LABELS).rolls] == rolls


@pytest.mark.parametrize(
    ("line", "results"),
    [
        ("*** PLAYER 2 WINS! ***", [(2, True)]),
        ("Player 1 loses. The winner is player two with 52 points", [(2, True)]),
        ("Player 3 wins! Another tie-free game?", [(3, True)]),
        ("It\u2019s a tie between Player 1 and Player 2", [(TIE, True)]),
        ("Congratulations, P1!", [(1, False)]),
        ("Winner or tie", [(TIE, False)]),
        ("Final result: a win or a tie?", []),
        ("Let's see if it's a tie", []),
        ("Player 1 wins this round", []),
        ("First to 50 wins", []),
    ],
)
def test_results(line, results):
    assert [(one.winner, one.sure) for one in read_line(line).results] == results


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Round 2: Player 1 scores 14", 14),
        ("Player 1 scores (4 + 2 + 4) x 2 = 20", 20),
        ("Player 1 scores 14. Over to Player 2!", 14),
        ("Player 2 gets no points", 0),
        ("Player 1 total: 34 points", None),
    ],
)
def test_points_of_a_turn(line, points):
    assert next(iter(read_line(line).points), None) == points


@pytest.mark.parametrize(
    "text",
    [
        "Totals: Player 2: 0, Player 1: 14",
        "Totals after round 3: 14 for Player 1, 0 for Player 2",
        "Player 1 14 - 0 Player 2",
        "Player 1 | Player 2\n---\n14 | 0",
        "Player 1: 14/50 (+6)\nPlayer 2: 0/50 (+0)",
        "Round: P1 6, P2 0\nTotals: P1 14, P2 0",
        "Totals: Player 1-14 Player 2-0",
        "Totals: [14, 0]",
        "Totals after round 1 of 5: 14 for Player 1 and 0 for Player 2 (first to 50)",
        "Totals: 14 points to Player 1, 0 points to Player 2, 50 wins",
        "Totals: 14 (Player 1) vs 0 (Player 2), playing to 50",
        "Totals\n14 - Player 1 (36 to go)\n0 - Player 2 (50 to go)",
        "Totals: Player 1 has a total of 14, Player 2 has a total of 0",
        "Player 1 has a score of 14 (of 50)\nPlayer 2 has a score of 0 (of 50)",
        "Totals:\n1. Player 1 - 14 (28%)\n2. Player 2 - 0 (0%)",
        "Totals: Player 1: 14, Player 2: 0. Player 1 leads by 14",
        "Totals: 14 to 0 (first to 50)",
    ],
)
def test_totals_stand_by_their_players(text):
    likeliest = Screen(text, 3).totals(2)[0]
    assert (likeliest.values, likeliest.sure) == ([14, 0], True)


@pytest.mark.parametrize(
    "text",
    [
        "Totals: 14 Player 1 | 0 Player 2 | 50 wins",
        "Player 1: 14 needed: 36\nPlayer 2: 0 needed: 50",
        "Player 1 (50 target): 14\nPlayer 2 (50 target): 0",
    ],
)
def test_totals_among_other_numbers_are_one_of_several_readings(text):
    readings = Screen(text, 3).totals(2)
    assert [14, 0] in [reading.values for reading in readings]
    assert not any(reading.sure for reading in readings)


PIPS = {
    1: ["     ", "  o  ", "     "],
    2: ["o    ", "     ", "    o"],
    3: ["o    ", "  o  ", "    o"],
    4: ["o   o", "     ", "o   o"],
    5: ["o   o", "  o  ", "o   o"],
    6: ["o   o", "o   o", "o   o"],
}


def drawn(dice, gap="| |"):
    rows = ["|" + gap.join(PIPS[face][row] for face in dice) + "|" for row in range(3)]
    return "\n".join(["+-----+" * len(dice), *rows, "+-----+" * len(dice)])


@pytest.mark.parametrize("dice", [(1, 2, 3), (6, 5, 4), (1, 1, 1)])
@pytest.mark.parametrize("pip", "o0*●")
def test_pictures_of_dice(dice, pip):
    stacked = "\n".join(drawn([face]) for face in dice)
    for picture in (drawn(dice), drawn(dice, "|"), drawn(dice).replace("|", "│"), stacked):
        screen = Screen("Roll:\n" + picture.replace("o", pip), 3)
        assert [roll.faces for roll in screen.rolls] == [dice]


def test_a_picture_that_is_no_die_is_not_read():
    assert not Screen(drawn([4, 2, 4]).replace("    o|", "o o o|"), 3).rolls


def test_cards_are_told_from_remarks_and_from_one_another():
    text = (
        "Pair: 8 points\n1 Ones -   2 Twos 4\n3 Pair 8\nTotal 12\nOnes 1\nTwos -\nPair -\nTotal 1"
    )
    assert [(list(card.values.values()), card.plain) for card in Screen(text, 3, LABELS).cards] == [
        ([None, 4, 8, 12], True),
        ([1, None, None, 1], True),
    ]


def test_a_card_with_a_column_for_each_player_is_not_plain():
    [card] = Screen("Ones 1 -\nTwos - 4\nTotal 1 4", 3, LABELS).cards
    assert not card.plain
