# A made-up student. A triple that is made on a reroll still scores.
import random


def roll_dice():
    return sorted(random.choices(range(1, 7), k=3))


def is_tuple_out(dice):
    return len(set(dice)) == 1


def fixed_dice(dice):
    middle = sorted(dice)[1]
    if dice.count(middle) == 2:
        return [middle, middle, 0]
    return [0, 0, 0]


def reroll(dice):
    fresh = random.choices(range(1, 7), k=3)
    return [fixed or new for fixed, new in zip(fixed_dice(dice), fresh)]


def turn_score(dice, rerolls):
    if is_tuple_out(dice) and rerolls == 0:
        return 0
    return sum(dice) * (1 if rerolls else 2)


def game_over(totals, rounds_played):
    return totals[0] >= 50 or totals[1] >= 50 or rounds_played == 5


def play_turn(player):
    input(f"Player {player}, press Enter to throw. ")
    dice = roll_dice()
    rerolls = 0
    print("You threw", *dice)
    if not is_tuple_out(dice) and input("Feeling lucky? ").lower().startswith("y"):
        dice = reroll(dice)
        rerolls = 1
        print("Now you have", *dice)
    score = turn_score(dice, rerolls)
    print(f"That is {score} points for player {player}.")
    return score


print("Welcome to Tuple Out! The first to 50 points wins.")
totals = [0, 0]
rounds = 0
while not game_over(totals, rounds):
    totals[0] += play_turn(1)
    totals[1] += play_turn(2)
    rounds += 1
    print("Totals")
    print("  Player 1:", totals[0])
    print("  Player 2:", totals[1])
if totals[0] > totals[1]:
    print("Player 1 wins!")
elif totals[1] > totals[0]:
    print("Player 2 wins!")
else:
    print("It's a tie!")
