from games import expect_ending, expect_totals, expect_turns_of_game, expect_winner
from rerolling import expect_only_free_dice_rolled
from rules import EVERY_ROLL, NO_TRIPLES, Rules
from turns import expect_answer_words, expect_turns

from grader import agree, check, expect_fair


def in_words(dice, *other_arguments):
    return "the dice " + " ".join(map(str, dice))


@check(points=10)
def roll_dice(student):
    """Roll three fair dice."""
    expect_fair(student.roll_dice, dice=3)


@check(points=6)
def is_tuple_out(student, solution):
    """Three equal dice tuple out."""
    agree(
        student.is_tuple_out, solution.is_tuple_out, on=EVERY_ROLL, noun="rolls", describe=in_words
    )


@check(points=10)
def fixed_dice(student, solution):
    """The pair comes first, and each free die is a 0."""
    agree(student.fixed_dice, solution.fixed_dice, on=NO_TRIPLES, noun="rolls", describe=in_words)


@check(points=12)
def reroll(student):
    """A pair stays, and every other die is rolled again."""
    expect_only_free_dice_rolled(student.reroll)


@check(points=10)
def turn_score(student, solution):
    """The points for the final dice of a turn."""
    cases = [(dice, rerolls) for (dice,) in EVERY_ROLL for rerolls in range(4)]
    agree(student.turn_score, solution.turn_score, on=cases, describe=in_words)


@check(points=6)
def game_over(student, solution):
    """The game is over once the target is reached or the last round is played."""
    target = solution.TARGET_SCORE
    near = [0, target // 2 + 1, target - 1, target, target + 1]
    rounds = range(1, solution.MAX_ROUNDS + 1)
    cases = [([one, two], played) for one in near for two in near for played in rounds]
    agree(student.game_over, solution.game_over, on=[([0, 0], 0), *cases])


@check(points=16)
def play_turn(student, solution):
    """A turn shows each roll, offers the rerolls, and shows and returns its score."""
    expect_turns(student, Rules.of(solution))


@check(points=4)
def answer_words(student, solution):
    """The answers y, yes, n and no work in capitals and in small letters."""
    expect_answer_words(student, Rules.of(solution))


@check(points=4)
def game_turns(student, solution):
    """In a game the players take turns, each by the rules."""
    expect_turns_of_game(student, Rules.of(solution))


@check(points=6)
def totals(student, solution):
    """Both totals are shown when both players have played, and not before."""
    expect_totals(student, Rules.of(solution))


@check(points=8)
def game_end(student, solution):
    """The game ends when the rules say so, and no sooner."""
    expect_ending(student, Rules.of(solution))


@check(points=6)
def winner(student, solution):
    """The higher total wins, or it is a tie."""
    expect_winner(student, Rules.of(solution))
