"""Tuple Out: a dice game for two players.

`dice` is always a list of three faces, such as [4, 2, 4].
`totals` is a list of the two players' points: totals[0] is player 1's.

Write the functions from top to bottom. A function that is given a list
must leave that list as it is.
"""

import random

TARGET_SCORE = 50
MAX_ROUNDS = 5
DOUBLE_FIRST_ROLL = True  # Stopping on the first roll doubles the turn.
MAX_REROLLS = 1  # None means no limit.
FINISH_THE_ROUND = True  # Player 2 still gets a turn when player 1 reaches the target.


def roll_dice() -> list[int]:
    """Return a list of three freshly rolled dice."""
    ### BEGIN SOLUTION
    dice = []
    for _ in range(3):
        dice.append(random.randint(1, 6))
    return dice
    ### END SOLUTION


def is_tuple_out(dice: list[int]) -> bool:
    """Return True if all three dice are equal, else False."""
    ### BEGIN SOLUTION
    return dice[0] == dice[1] == dice[2]
    ### END SOLUTION


def fixed_dice(dice: list[int]) -> list[int]:
    """Return a new list that starts with the pair, and has 0 for each free die.

    [4, 2, 4] gives [4, 4, 0]. Dice without a pair give [0, 0, 0].
    """
    ### BEGIN SOLUTION
    for face in dice:
        if dice.count(face) == 2:
            return [face, face, 0]
    return [0, 0, 0]
    ### END SOLUTION


def reroll(dice: list[int]) -> list[int]:
    """Return a new list in which every die that is not fixed is rolled again."""
    ### BEGIN SOLUTION
    new_dice = []
    for face in dice:
        if face in fixed_dice(dice):
            new_dice.append(face)
        else:
            new_dice.append(random.randint(1, 6))
    return new_dice
    ### END SOLUTION


def turn_score(dice: list[int], rerolls: int) -> int:
    """Return the points for a turn that ends on these dice.

    `rerolls` is how often the player rerolled, and may be any number from 0 up.
    """
    ### BEGIN SOLUTION
    if is_tuple_out(dice):
        return 0
    if DOUBLE_FIRST_ROLL and rerolls == 0:
        return 2 * sum(dice)
    return sum(dice)
    ### END SOLUTION


def game_over(totals: list[int], rounds_played: int) -> bool:
    """Return True if a player has reached TARGET_SCORE or MAX_ROUNDS are played."""
    ### BEGIN SOLUTION
    return max(totals) >= TARGET_SCORE or rounds_played >= MAX_ROUNDS
    ### END SOLUTION


def wants_reroll() -> bool:
    """Ask until the answer is y, yes, n or no, in any case. Return True for yes."""
    ### BEGIN SOLUTION
    while True:
        answer = input("Reroll (y/n)? ").strip().lower()
        if answer in ["y", "yes"]:
            return True
        if answer in ["n", "no"]:
            return False
        print("Please answer y or n.")
    ### END SOLUTION


def play_turn(player: int) -> int:
    """Play one turn of player 1 or 2. Print every roll and the score, and return the score."""
    ### BEGIN SOLUTION
    print(f"Player {player}'s turn")
    dice = roll_dice()
    rerolls = 0
    while True:
        print("Roll:", dice)
        if is_tuple_out(dice):
            print("Tuple out!")
            break
        print("Fixed dice:", fixed_dice(dice))
        if rerolls == MAX_REROLLS or not wants_reroll():
            break
        dice = reroll(dice)
        rerolls += 1
    score = turn_score(dice, rerolls)
    print(f"Player {player} scores {score}")
    return score
    ### END SOLUTION


def main() -> None:
    """Play rounds until the game is over, and then say who has won."""
    ### BEGIN SOLUTION
    totals = [0, 0]
    rounds_played = 0
    while not game_over(totals, rounds_played):
        rounds_played += 1
        print("Round", rounds_played)
        totals[0] += play_turn(1)
        if FINISH_THE_ROUND or totals[0] < TARGET_SCORE:
            totals[1] += play_turn(2)
        print(f"Totals: Player 1: {totals[0]}, Player 2: {totals[1]}")

    if totals[0] == totals[1]:
        print("It's a tie!")
    elif totals[0] > totals[1]:
        print("Player 1 wins!")
    else:
        print("Player 2 wins!")
    ### END SOLUTION


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()  # Ctrl-D or Ctrl-C: stop without an error message.
