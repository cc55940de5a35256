import random

from grader import agree, check


@check(points=5)
def upper_bonus_on_any_card(student, solution):
    """upper_bonus is right for any card, threshold and award."""
    chance = random.Random(7)
    cases = []
    for _ in range(300):
        upper = [chance.choice([None, *range(0, 6 * face, face)]) for face in range(1, 7)]
        lower = [chance.choice([None, 0, 25, 50]) for _ in range(7)]
        threshold = sum(filter(None, upper)) + chance.choice([-9, -1, 0, 1, 9])
        cases.append((upper + lower, max(threshold, 1), chance.randrange(1, 99)))
    agree(student.upper_bonus, solution.upper_bonus, on=cases)
