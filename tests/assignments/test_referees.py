"""The two games, played by programs that differ from the solution."""

import pytest
from support import ROOT, edited, lost, submission

TUPLE_OUT = (ROOT / "solution/tuple_out.py").read_text()
GAME = (ROOT / "solution/yahtzee_game.py").read_text()
DIE = "random.randint(1, 6)"
GUARD = 'if __name__ == "__main__":'
SCORE = 'print(f"Player {player} scores {score}")'
TOTALS = 'print(f"Totals: Player 1: {totals[0]}, Player 2: {totals[1]}")'
ROLL = 'print("Roll:", dice)'

TUPLE_OUT_CASES = {
    "throws draws away": ({DIE: f"{DIE} and {DIE}"}, set()),
    "cannot be steered": ({DIE: "random.randrange(600) % 6 + 1"}, set()),
    "reorders": ({ROLL: 'print("You rolled", *sorted(dice, reverse=True))'}, set()),
    "other prompt, no guard": ({"Reroll (y/n)? ": "Go on> ", GUARD: "if True:"}, set()),
    "pauses": (
        {SCORE: f"{SCORE}; input()", "dice = roll_dice()": "input(); dice = roll_dice()"},
        set(),
    ),
    "shows what stopping gives": (
        {'print("Fixed dice:", fixed_dice(dice))': 'print("Score", turn_score(dice, rerolls))'},
        set(),
    ),
    "asks once more": ({"rerolls == MAX_REROLLS or ": ""}, set()),
    "totals as a list": ({TOTALS: 'print("Total scores:", totals)'}, set()),
    "question above a plain prompt": (
        {'input("Reroll (y/n)? ")': '(print("Reroll?") or input("Enter your choice: "))'},
        set(),
    ),
    "chatty": (
        {
            SCORE: 'print(f"Congratulations! Player {player} scores a total of {score} this turn, '
            'after {rerolls} rerolls"); print("You ended with", dice)',
            TOTALS: f'{TOTALS}; print("Player 1 needs", 50 - totals[0], "Player 2 needs 7")',
            "totals = [0, 0]": 'totals = [0, 0]; print("Dice like [3, 3, 3] score 0 points.")',
        },
        set(),
    ),
    "totals under the names": (
        {TOTALS: 'print("Totals:\\nPlayer 1  Player 2"); print(*totals)'},
        set(),
    ),
    "asks twice": (
        {"not wants_reroll()": "not (wants_reroll() and wants_reroll())"},
        {"play_turn"},
    ),
    "n rerolls too": ({'in ["y", "yes"]': '== "y" or "yes"'}, {"play_turn", "answer_words"}),
    "a winner in every round": ({TOTALS: f'{TOTALS}; print("Player 1 wins!")'}, {"winner"}),
    "swapped totals": ({TOTALS: 'print("Totals:", totals[::-1])'}, {"totals"}),
    "short answers only": ({'["y", "yes"]': '["y"]'}, {"answer_words"}),
    "never offers a reroll": ({"rerolls == MAX_REROLLS": "True"}, {"play_turn", "answer_words"}),
    "returns another score": ({"return score\n": "return sum(dice)\n"}, {"play_turn"}),
    "totals too early": (
        {"        if FINISH_THE": f"        {TOTALS}\n        if FINISH_THE"},
        {"totals"},
    ),
    "a round too many": (
        {"game_over(totals, rounds_played):\n": "game_over(totals, rounds_played - 1):\n"},
        {"game_end"},
    ),
    "no tie": ({"if totals[0] == totals[1]": "if False"}, {"winner"}),
    "no sixes": (
        {f"  dice.append({DIE})": "  dice.append(random.randrange(1, 6))"},
        {"roll_dice"},
    ),
}
GAME_CASES = {
    "throws draws away": ({DIE: f"{DIE} and {DIE}"}, set()),
    "reorders": (
        {"for face in range(1, 7):\n        line": "for face in range(6, 0, -1):\n        line"},
        set(),
    ),
    "other prompts, no guard": (
        {"Dice to reroll, or Enter to keep all: ": "> ", "Box (1-13): ": "> ", GUARD: "if True:"},
        set(),
    ),
    "pauses": (
        {"            play_turn(scores)": '            input("Press Enter"); play_turn(scores)'},
        set(),
    ),
    "one reroll only": ({"range(MAX_REROLLS)": "range(1)"}, {"rerolls"}),
    "one card for all": (
        {"            play_turn(scores)": "            play_turn(cards[0])"},
        {"score_card", "thirteen_rounds", "winner"},
    ),
    "twelve rounds": ({"for _ in BOXES:": "for _ in range(12):"}, {"thirteen_rounds"}),
    "bonus left out of the result": (
        {"totals.append(total_score(scores))": "totals.append(sum(scores))"},
        {"winner"},
    ),
}


def graded(worker, source, changes):
    for old, new in changes.items():
        source = edited(old, new, source)
    result = worker.grade(submission(source, {}))
    return lost(result), [check.message for check in result.checks]


@pytest.mark.parametrize(("changes", "due"), TUPLE_OUT_CASES.values(), ids=TUPLE_OUT_CASES)
def test_tuple_out(workers, changes, due):
    checks, messages = graded(workers("tuple_out"), TUPLE_OUT, changes)
    assert checks == due, messages


@pytest.mark.parametrize(("changes", "due"), GAME_CASES.values(), ids=GAME_CASES)
def test_yahtzee_game(workers, changes, due):
    checks, messages = graded(workers("yahtzee_game"), GAME, changes)
    assert checks == due, messages
