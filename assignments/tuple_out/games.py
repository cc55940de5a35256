"""Judges whole games. Each check believes what the others are there to doubt."""

import random
import re
from functools import cache

from referee import Referee
from turns import fault_in, first_fault_of_play_turn
from wording import numbers, result_on, totals_in

from grader import fail, play

# What a game should hold, as tests of its totals after each turn.
PLOTS = [
    lambda game, rules: game[-1][0] == rules.target < game[-1][1],
    lambda game, rules: game[-1][0] == rules.target > game[-1][1],
    lambda game, rules: game[-1][1] == rules.target > game[-1][0],
    lambda game, rules: game[-1][0] == game[-1][1],
    lambda game, rules: 0 < game[-1][0] - game[-1][1] <= 2,
    lambda game, rules: 0 < game[-1][1] - game[-1][0] <= 2,
    lambda game, rules: any(rules.target - 2 <= max(t) < rules.target for t in game[1:-1:2]),
    lambda game, rules: max(game[-1]) < rules.target and game[-1][0] != game[-1][1],
]


@cache
def scripts(rules):
    """Dice for each plot, found by trying. With no rerolls, no wasted draw can shift them."""
    chance = random.Random(0)
    found = {}
    for _ in range(3000):
        faces = chance.choice([(1, 2), (1, 2, 3, 4, 5, 6), (4, 5, 6)])
        dice, totals, game = [], [0, 0], []
        while not game or not rules.over(totals, len(game)):
            dice += chance.choices(faces, k=3)
            totals[len(game) % 2] += rules.score(dice[-3:], 0)
            game.append(tuple(totals))
        found |= {plot: dice for plot in PLOTS if plot not in found and plot(game, rules)}
        if len(found) == len(PLOTS):
            break
    return [*((dice, [0]) for dice in found.values()), ([], [1, 0, 2]), ([], [1])]


def games(student, rules):
    for dice, wishes in scripts(rules):
        referee = Referee(play(student, dice=dice), rules, wishes)
        yield referee.turns, referee.game.finished


def expect_turns_of_game(student, rules):
    for turns, _ in games(student, rules):
        if len(turns) < 2 and rules.finish_the_round:
            fail("Player 2 never had a turn.", hint="Does each round have a turn for both?")
        for number, turn in enumerate(turns[: 2 * rules.rounds]):
            if fault := fault_in(turn, number % 2 + 1, rules):
                if not first_fault_of_play_turn(student, rules):  # else it is charged there
                    fault.fail()
                return


def score_of(turn, rules):
    """The score that was shown, right or wrong."""
    due = rules.score(turn.dice, turn.rerolls)
    return due if due in turn.scores or not turn.scores else turn.scores[0]


def running_totals(turns, rules):
    """After each turn: the totals before it, those that it should give, and those shown."""
    totals = [0, 0]
    for number, turn in enumerate(turns):
        before = list(totals)
        totals[number % 2] += score_of(turn, rules)
        pairs = totals_in(turn.lines) if number % 2 else []
        shown = list(totals) if totals in pairs else next(iter(pairs), None)
        yield before, list(totals), shown
        totals = list(shown or totals)


def expect_totals(student, rules):
    played = [turns[: 2 * rules.rounds] for turns, _ in games(student, rules)]
    if all(len(turns) < 2 for turns in played):
        fail("No game had a whole round, so no totals could be judged.")
    for turns in played:
        steps = list(running_totals(turns, rules))
        for number, (first, second) in enumerate(zip(steps[::2], steps[1::2], strict=False)):
            (start, halfway, _), (_, due, shown) = first, second
            when = f"in round {number + 1}"
            if gives_away(turns[2 * number], [start[0], rules.target], halfway[0]):
                fail(
                    f"Player 1's new total was shown {when} before player 2 had played.",
                    hint="Do you print the totals after each turn, or after each round?",
                )
            if shown is None:
                fail(
                    f"We found no totals after both turns {when}.",
                    hint='Does a round end with a line like "Totals: Player 1: 14, Player 2: 0"?',
                    review=set(due) <= set(numbers(" ".join(turns[2 * number + 1].lines[1:]))),
                )
            if shown != due:
                if play_turn_is_to_blame(student, rules):
                    return
                gains = [due[0] - start[0], due[1] - start[1]]
                fail(
                    f"The totals were {start}, and {when} the players scored {gains}. "
                    f"Your program then showed {shown}, but {due} was due.",
                    hint="Is each turn's score added to the right total, exactly once?",
                    seen=[start, shown],
                )


def gives_away(turn, known, new):
    if new in (*known, sum(turn.dice), *turn.scores[:1]):
        return False
    return any(re.search("total|@a", line) and new in numbers(line) for line in turn.lines)


def play_turn_is_to_blame(student, rules):
    fault = first_fault_of_play_turn(student, rules)
    return fault and fault.kind in ("return", "no score")


def expect_ending(student, rules):
    for turns, finished in games(student, rules):
        for played, (_, due, shown) in enumerate(running_totals(turns, rules), 1):
            totals, ended = shown or due, played == len(turns)
            if rules.over(totals, played) != ended:
                # A game that only follows its own wrong game_over is charged for that alone.
                if played % 2 or student.game_over(totals, played // 2) != ended:
                    fail_ending(totals, played, ended)
                break
        else:
            if not finished:
                fail("The game kept asking for input when it was over.")


def fail_ending(totals, played, ended):
    moment = f"player {2 - played % 2}'s turn in round {(played + 1) // 2}"
    fail(
        f"With the totals {totals} after {moment}, your game "
        + ("ended, but it should go on." if ended else "went on, but it should end."),
        hint="When do you test whether the game is over, and with which totals and round?",
        seen=[played % 2, ended],
    )


def expect_winner(student, rules):
    judged = 0
    for turns, finished in games(student, rules):
        for turn in turns[:-1]:
            if any("wins" in (result_on(line) or "") for line in turn.lines):
                fail(
                    "A winner was announced, and then the game went on.",
                    hint="Is the result printed inside the loop over the rounds, or after it?",
                )
        said = set(filter(None, map(result_on, turns[-1].lines)))
        if not (finished or said):
            continue  # a game that does not end is a matter for game_end
        judged += 1
        *_, (_, due, shown) = running_totals(turns, rules)
        # Where the totals shown are not those of the turns, that is a matter for `totals`.
        earned = [sum(score_of(turn, rules) for turn in turns[first::2]) for first in (0, 1)]
        if said not in ({result_for(shown or due)}, {result_for(earned)}):
            announced = " and ".join(f'"{words}"' for words in sorted(said)) or "no result"
            fail(
                f"With the totals {shown or due}, your game gave {announced}, "
                f'but "{result_for(shown or due)}" was due.',
                hint="Does your code tell apart all three outcomes: higher, lower and equal?",
                seen=[shown or due, sorted(said)],
            )
    if not judged:
        fail("No game came to an end, so no result could be judged.")


def result_for(totals):
    one, two = totals
    return "It's a tie!" if one == two else f"Player {1 if one > two else 2} wins!"
