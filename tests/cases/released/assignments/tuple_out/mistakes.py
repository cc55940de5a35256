"""Wrong versions seen in real attempts. Each can use the solution's constants and functions."""

# ruff: noqa: F821
from grader import mistake


@mistake("is_tuple_out", hint="Two equal dice are not enough. Do you compare all three?")
def two_are_enough(dice):
    return dice[0] == dice[1]


@mistake("fixed_dice", hint="The pair need not be side by side. Do you compare first and last?")
def neighbours_only(dice):
    return [dice[1], dice[1], 0] if dice[1] in (dice[0], dice[2]) else [0, 0, 0]


@mistake("reroll", hint="Which dice may a reroll change when two of them are equal?")
def rerolls_fixed_dice(dice):
    return roll_dice()


@mistake("turn_score", hint="Do three equal dice tuple out on a reroll too?")
def rerolled_triple_scores(dice, rerolls):
    if rerolls == 0:
        return 0 if is_tuple_out(dice) else sum(dice) * (2 if DOUBLE_FIRST_ROLL else 1)
    return sum(dice)


@mistake("turn_score", hint="Should a second reroll score any differently from the first?")
def second_reroll_corrupts(dice, rerolls):
    factor = 2 - rerolls if rerolls or DOUBLE_FIRST_ROLL else 1
    return 0 if is_tuple_out(dice) else sum(dice) * factor


@mistake("game_over", hint="Has a player with exactly the target score reached it?")
def must_pass_the_target(totals, rounds_played):
    return max(totals) > TARGET_SCORE or rounds_played >= MAX_ROUNDS


def turn_with(player, score_of):
    rolls = [roll_dice()]
    print("Roll:", rolls[-1])
    while not is_tuple_out(rolls[-1]) and len(rolls) - 1 != MAX_REROLLS and wants_reroll():
        rolls.append(reroll(rolls[-1]))
        print("Roll:", rolls[-1])
    print(f"Player {player} scores {score_of(rolls)}")
    return score_of(rolls)


@mistake("play_turn", hint="Do you test for three equal dice after a reroll as well?")
def misses_rerolled_triple(player):
    return turn_with(player, lambda r: sum(r[-1]) if len(r) > 1 else turn_score(r[0], 0))


@mistake("play_turn", hint="Only the final dice count. Is an earlier roll still in your score?")
def adds_every_roll(player):
    return turn_with(player, lambda r: sum(map(sum, r[:-1])) + turn_score(r[-1], len(r) - 1))


def game_with(times, finish_the_round):
    totals, played = [0, 0], 0
    while not game_over(totals, played):
        played += 1
        totals[0] += times * play_turn(1)
        if finish_the_round or totals[0] < TARGET_SCORE:
            totals[1] += times * play_turn(2)
        print(f"Totals: Player 1: {totals[0]}, Player 2: {totals[1]}")
    best = 1 if totals[0] > totals[1] else 2
    print("It's a tie!" if totals[0] == totals[1] else f"Player {best} wins!")


@mistake("main", hint="Is a turn's score added to the total in two places?")
def adds_twice():
    game_with(2, FINISH_THE_ROUND)


@mistake("main", hint="When player 1 reaches the target, does player 2 get a last turn?")
def last_turn_misjudged():
    game_with(1, not FINISH_THE_ROUND)
