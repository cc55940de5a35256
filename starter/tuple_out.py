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
    # Your code goes here.
    pass


def is_tuple_out(dice: list[int]) -> bool:
    """Return True if all three dice are equal, else False."""
    # Your code goes here.
    pass


def fixed_dice(dice: list[int]) -> list[int]:
    """Return a new list that starts with the pair, and has 0 for each free die.

    [4, 2, 4] gives [4, 4, 0]. Dice without a pair give [0, 0, 0].
    """
    # Your code goes here.
    pass


def reroll(dice: list[int]) -> list[int]:
    """Return a new list in which every die that is not fixed is rolled again."""
    # Your code goes here.
    pass


def turn_score(dice: list[int], rerolls: int) -> int:
    """Return the points for a turn that ends on these dice.

    `rerolls` is how often the player rerolled, and may be any number from 0 up.
    """
    # Your code goes here.
    pass


def game_over(totals: list[int], rounds_played: int) -> bool:
    """Return True if a player has reached TARGET_SCORE or MAX_ROUNDS are played."""
    # Your code goes here.
    pass


def wants_reroll() -> bool:
    """Ask until the answer is y, yes, n or no, in any case. Return True for yes."""
    # Your code goes here.
    pass


def play_turn(player: int) -> int:
    """Play one turn of player 1 or 2. Print every roll and the score, and return the score."""
    # Your code goes here.
    pass


def main() -> None:
    """Play rounds until the game is over, and then say who has won."""
    # Your code goes here.
    pass


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()  # Ctrl-D or Ctrl-C: stop without an error message.
