"""Judges how a program answers y and n."""

import re
from dataclasses import dataclass

from dialogue import ROUNDS, Player, in_one_go, manners, prints_for_ever
from scorecard import rolls_in, tables_in

from grader import fail

LOOP_HINT = "Does your program roll and ask again for as long as the answer is a small y?"
END_HINT = "When does your loop look at the answer, and can its condition become false?"


@dataclass
class Fault:
    message: str
    hint: str
    tables: int  # how far the dialogue had come
    crashed_game: object = None
    screen: str = ""


def expect_y_and_n_to_work(student):
    if len({table.content for table in in_one_go(student, ROUNDS)}) > 3 and in_one_go(student, 0):
        return
    faults = []
    for manner in manners(student):
        fault = fault_in(student, manner, ROUNDS) or fault_in(student, manner, 0)
        if not fault:
            return
        faults.append(fault)
    # The manner that came furthest is the likeliest to be the one that the student meant.
    fault = max(faults, key=lambda fault: fault.tables)
    if fault.crashed_game:
        fault.crashed_game.expect_no_crash()
    fail(fault.message, hint=fault.hint, screen=fault.screen)


def fault_in(student, manner, rounds):
    """Answer y that many times, and then n."""
    player = Player(student, manner)
    fault = fault_after_y(player, rounds) or fault_after_n(player)
    if prints_for_ever(player.game):
        player.game.expect_no_crash()
    if fault:
        fault.screen = player.game.screen
        fault.crashed_game = player.game if player.game.crashed else None
    return fault


def fault_after_y(player, rounds):
    shown = player.insist()
    for done in range(1, rounds + 1):
        after = f"after {done} tables" if done > 1 else "after the first table"
        if not player.say("y"):
            message = f"Your program ended {after}, without asking whether to roll again."
            return Fault(message, LOOP_HINT, done)
        if not (found := player.look()):
            return Fault(f"We answered y {after}, but no new table came.", LOOP_HINT, done)
        if player.asks_twice:
            message = "Your program asks the same question twice for one roll."
            return Fault(message, "Could you keep the answer in a variable, and ask once?", done)
        shown += found
    if rounds and not (player.game.draws and len({table.content for table in shown}) > 3):
        message = f"We answered y {rounds} times, but your program did not roll new dice."
        return Fault(message, "Is the roll inside the loop, and do you keep its result?", rounds)
    return None


def fault_after_n(player):
    game = player.game
    if not player.say("n"):
        return Fault("Your program ended before we could answer n.", LOOP_HINT, ROUNDS)
    for _ in range(3):  # a farewell may wait for Enter
        if game.waiting and not player.at_question:
            game.answer("")
    rest = game.screen[player.asked_at :]
    # A farewell may list the earlier rolls, or be picked at random, but not both.
    rolled = game.draws > player.draws_when_asked and any(
        re.search("rolled", roll.line, re.IGNORECASE) for roll in rolls_in(rest)
    )
    if rolled or tables_in(rest):
        return Fault("Your program rolled again after the answer n.", END_HINT, ROUNDS + 1)
    if player.asks_twice or not game.finished:
        return Fault("Your program kept asking after the answer n.", END_HINT, ROUNDS + 1)
    return None
