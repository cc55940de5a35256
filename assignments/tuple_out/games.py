"""Judges whole games. Each check believes what the others are there to doubt."""

import random
from functools import cache

from referee import Referee
from turns import fail_turn, fault_in, first_fault_of_play_turn

from grader import expect_winners, fail, once

GAMES_FOR_A_TIE = 100  # more, for a program whose dice cannot be steered
# What a game should hold, as tests of the final totals, those a round earlier, and the target.
PLOTS = [
    lambda one, two, before, target: one == target < two,
    lambda one, two, before, target: two == target < one,
    lambda one, two, before, target: one == target > two > one - 3,
    lambda one, two, before, target: two == target > one > two - 3,
    lambda one, two, before, target: one == two >= target,
    lambda one, two, before, target: one == two < target,
    lambda one, two, before, target: target > one > two and str(one) < str(two),
    lambda one, two, before, target: target > two > one and str(two) < str(one),
    lambda one, two, before, target: one > two and target - 1 == before[1] > before[0],
    lambda one, two, before, target: one > two and one - before[0] < two - before[1],
    lambda one, two, before, target: two > one and target - 1 == before[0] > before[1],
    lambda one, two, before, target: two > one and two - before[1] < one - before[0],
]


@cache
def scripts(rules):
    """Dice for each plot, found by trying. With no rerolls, no wasted draw can shift them."""
    chance = random.Random(0)
    found, wanted = [], PLOTS
    for _ in range(20_000):
        faces = chance.choices([(1, 1, 1, 1, 2), (1, 2, 3, 4, 5, 6), (4, 5, 6)], k=2)
        dice, totals, history = [], [0, 0], [(0, 0)] * 2
        while not dice or not rules.over(totals, len(dice) // 3):
            player = len(dice) // 3 % 2
            dice += chance.choices(faces[player], k=3)
            totals[player] += rules.score(dice[-3:], 0)
            history.append(tuple(totals))
        left = [plot for plot in wanted if not plot(*totals, history[-3], rules.target)]
        found += [(dice, [0])] * (len(left) < len(wanted))
        if not (wanted := left):
            break
    return [*found, ([], [1, 0, 2]), ([], [1])]


@once
def game_number(student, rules, number):
    dice, wishes = scripts(rules)[number] if number < len(scripts(rules)) else ([], [0])
    referee = Referee((student,), rules, dice, wishes, seed=number)
    # Without its score, we only guess where a turn ends.
    if not all(turn.scores and not turn.unread for turn in referee.turns):
        fault = first_fault_of_play_turn(student, rules)
        referee.game.unread = "".join(fault[4:]) if fault else ""
    return referee.game, referee.turns


def games(student, rules):
    return (game_number(student, rules, number) for number in range(len(scripts(rules))))


def expect_turns_of_game(student, rules):
    for game, turns in games(student, rules):
        if len(turns) < 2 and rules.finish_the_round:
            game.fail("Player 2 never had a turn.", hint="Does each round have a turn for both?")
        for number, turn in enumerate(turns[: 2 * rules.rounds]):
            if fault := fault_in(turn, number % 2 + 1, rules):
                if not first_fault_of_play_turn(student, rules):  # else it is charged there
                    fail_turn(game, turn, *fault)
                return


def score_of(turn, rules):
    """The score that was shown, right or wrong."""
    due = rules.score(turn.dice, turn.rerolls)
    return due if due in turn.scores or not turn.scores else turn.scores[0]


def totals_after(turn):
    lines = list(turn.lines)
    if turn.score_line:
        lines.remove(turn.score_line)
    return turn.step.totals(2, lines)


def running_totals(turns, rules):
    """After each turn: the totals before it, those that it should give, and those shown."""
    totals = [0, 0]
    for number, turn in enumerate(turns):
        before = list(totals)
        totals[number % 2] += score_of(turn, rules)
        readings = totals_after(turn) if number % 2 else []
        # The right totals do not make up for the same two beside the wrong players.
        swapped = [r for r in readings if r.sure and r.headed and r.values == totals[::-1]]
        shown = next(iter(swapped + [r for r in readings if r.values == totals] + readings), None)
        yield before, list(totals), shown
        totals = list(shown.values if shown and shown.sure and not swapped else totals)


def expect_totals(student, rules):
    doubts, rounds = [], 0
    for game, turns in games(student, rules):
        steps = list(running_totals(turns[: 2 * rules.rounds], rules))
        for at in range(1, len(steps), 2):
            (start, halfway, _), (_, due, shown) = steps[at - 1 : at + 1]
            when, rounds = f"in round {at // 2 + 1}", rounds + 1
            if gives_away(turns[at - 1], [*start, rules.target], halfway[0]):
                game.fail(
                    f"Player 1's new total was shown {when} before player 2 had played.",
                    hint="Do you print the totals after each turn, or after each round?",
                    place=turns[at - 1].place(),
                )
            if shown and shown.misnamed:
                hint = "Do they name Player 1 and Player 2, once each?"
                game.fail(f"The totals {when} stand beside the wrong players.", hint=hint)
            if shown and shown.values == due:
                continue
            fault = first_fault_of_play_turn(student, rules)
            if (
                fault
                and fault[2] in ("return", "no score", "no reroll")
                and totals_after(turns[at])
            ):
                return  # it is charged there
            if shown and shown.sure:
                gains = [due[0] - start[0], due[1] - start[1]]
                game.fail(
                    f"The totals were {start}, and {when} the players scored {gains}. "
                    f"Your program then showed {shown.values}, but {due} was due.",
                    hint="Is each score added once, and does each total stand by its own player?",
                    seen=[start, shown.values],
                    place=turns[at].place(),
                )
            lines = [line for line in turns[at].lines[1:] if set(due) & set(line.numbers)]
            there = set(due) <= {number for line in lines for number in line.numbers}
            doubts.append((there, game, when, turns[at].place(lines[-1] if there else None)))
    if not rounds:
        fail("No game had a whole round, so no totals could be judged.")
    # Only if both numbers are there every time may the program be right.
    for there, game, when, place in sorted(doubts, key=lambda doubt: doubt[0]):
        hint = 'Does a round end with a line like "Totals: Player 1: 14, Player 2: 0"?'
        message = f"We found no totals after both turns {when}."
        game.fail(message, hint=hint, place=place, unread=place * there)


def gives_away(turn, known, new):
    if new in (*known, sum(turn.dice), *turn.scores[:1]) or new <= 6:
        return False
    lines = [line for line in turn.lines if new in line.numbers and "need" not in line.text]
    return any("total" in line.text or 1 in line.players for line in lines)


def expect_ending(student, rules):
    for game, turns in games(student, rules):
        for played, (_, due, shown) in enumerate(running_totals(turns, rules), 1):
            totals, ended = shown.values if shown and shown.sure else due, played == len(turns)
            if rules.over(totals, played) == ended:
                continue
            # Wrong totals, and a game that follows its own wrong game_over, are charged elsewhere.
            if played % 2 or student.game_over(totals, played // 2) != ended:
                if rules.over(earned(turns[:played], rules), played) == ended:
                    continue
                moment = f"player {2 - played % 2}'s turn in round {(played + 1) // 2}"
                game.fail(
                    f"With the totals {totals} after {moment}, your game "
                    + ("ended, but it should go on." if ended else "went on, but it should end."),
                    hint="When do you test whether the game is over, and with which numbers?",
                    seen=[played % 2, ended],
                    place=turns[played - 1].place(),
                )
            break
        else:
            if not game.finished:
                game.fail("The game kept asking for input when it was over.")


def earned(turns, rules):
    return [sum(score_of(turn, rules) for turn in turns[first::2]) for first in (0, 1)]


def had_its_tie(endings):
    """Steered dice have been given one, so only the others must have met it."""
    return any(game.dice_used or totals[0][0] == totals[0][1] for game, totals in endings)


def expect_winner(student, rules):
    endings = []
    for number in range(len(scripts(rules)) + GAMES_FOR_A_TIE):
        if number >= len(scripts(rules)) and (not endings or had_its_tie(endings)):
            break
        game, turns = game_number(student, rules, number)
        early = [r for turn in turns[:-1] for line in turn.lines for r in line.results if r.sure]
        if any(result.winner > 0 for result in early):
            game.fail(
                "A winner was announced, and then the game went on.",
                hint="Is the result printed inside the loop over the rounds, or after it?",
            )
        if game.finished:  # else it is a matter for game_end
            *_, (_, due, shown) = running_totals(turns, rules)
            endings.append((game, [shown.values if shown else due, earned(turns, rules)]))
    if not endings:
        fail("No game came to an end, so no result could be judged.")
    expect_winners(
        endings, hint="Do you compare the two totals, and tell all three outcomes apart?"
    )
    if not had_its_tie(endings):
        fail(
            "Every result was right, but we never saw a tie, as we could not choose your dice.",
            hint="Could each die come from its own random.randint(1, 6)?",
            review=True,
            screen="",
        )
