"""Judges whole games. Each check believes what the others are there to doubt."""

import random
import re
from functools import cache

from referee import ASIDE, VERDICT, Referee
from turns import fault_in, first_fault_of_play_turn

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
        del referee  # frees its guest for the next game


def expect_turns_of_game(student, rules):
    for turns, _ in games(student, rules):
        if len(turns) < 2 and rules.finish_the_round:
            fail("Player 2 never had a turn.", hint="Does each round have a turn for both?")
        for number, turn in enumerate(turns[: 2 * rules.rounds]):
            if fault := fault_in(turn, number % 2 + 1, rules):
                if not first_fault_of_play_turn(student, rules):  # else it is charged there
                    fault.fail()
                return


def totals_shown(turn):
    lines = [ASIDE.sub("", line) for line in turn.lines]
    lines = [line for line in lines if not re.search(r"\b(wins?|won|lead\w*|ahead)\b", line)]
    ones, twos = (re.findall(rf"@{who}[^\d@\n]*?(-?\d{{1,9}})", "\n".join(lines)) for who in "ab")
    if ones and twos:
        return [int(ones[0]), int(twos[-1])]
    for line in lines:
        if re.search("total|scores", line) and len(both := re.findall(r"\d{1,9}", line)) == 2:
            return list(map(int, both))
    return None


def running_totals(turns, rules):
    """After each turn: the totals before it, those that it should give, and those shown."""
    totals = [0, 0]
    for number, turn in enumerate(turns):
        before, due = list(totals), rules.score(turn.dice, turn.rerolls)
        totals[number % 2] += due if due in turn.scores or not turn.scores else turn.scores[0]
        shown = totals_shown(turn) if number % 2 else None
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
            if gives_away(turns[2 * number], start[0], halfway[0]):
                fail(
                    f"Player 1's new total was shown {when} before player 2 had played.",
                    hint="Do you print the totals after each turn, or after each round?",
                )
            if shown is None:
                fail(
                    f"No totals were shown after both turns {when}.",
                    hint='Does a round end with a line like "Totals: Player 1: 14, Player 2: 0"?',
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


def gives_away(turn, old, new):
    telling = new not in (old, sum(turn.dice), *turn.scores)
    return telling and any("total" in x and re.search(rf"\b{new}\b", x) for x in turn.lines)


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
        *_, (_, due, shown) = running_totals(turns, rules)
        one, two = totals_shown(turns[-1]) or shown or due
        said = set(filter(None, map(verdict_on, turns[-1].lines)))
        if not (finished or said):
            continue  # a game that does not end is a matter for game_end
        judged += 1
        verdict = "It's a tie!" if one == two else f"Player {1 if one > two else 2} wins!"
        if said != {verdict}:
            announced = " and ".join(f'"{words}"' for words in sorted(said)) or "no result"
            fail(
                f'With totals {[one, two]}, your game gave {announced}, but "{verdict}" was due.',
                hint="Does your code tell apart all three outcomes: higher, lower and equal?",
                seen=[verdict, sorted(said)],
            )
    if not judged:
        fail("No game came to an end, so no result could be judged.")


def verdict_on(line):
    if not VERDICT.search(line) or re.search(r"(the|this) round", line):
        return None
    if re.search(r"\b(tied?|draw)\b", line):
        return "It's a tie!"
    named = re.search(r"@([ab])[^@]*\b(wins?|won|winner)", line) or re.search("@([ab])", line)
    return named and f"Player {1 if named[1] == 'a' else 2} wins!"
