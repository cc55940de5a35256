import random

from grader import agree, check


@check(points=2)
def game_over_anywhere(student, solution):
    """game_over is right for any totals, and not only for those near the target."""
    pick = random.Random(7).randrange
    most, rounds = solution.TARGET_SCORE + 35, solution.MAX_ROUNDS
    cases = [([pick(most), pick(most)], pick(1, rounds + 1)) for _ in range(400)]
    agree(student.game_over, solution.game_over, on=cases)
