from grader import agree, check, script


def game(secret, *digs):
    return script(*digs, draws={range(1, 21): [secret]})


@check(points=6)
def finding_it(student, solution):
    """Point east or west, and end at the gold."""
    games = [game(13, 10, 15, 13), game(1, 1), game(20, 5, 12, 19, 20)]
    agree(student, solution, on=games, words=["east", "west", "gold"])


@check(points=4)
def missing_it(student, solution):
    """After four misses, show where it was."""
    agree(student, solution, on=[game(7, 1, 12, 9, 8), game(16, 20, 10, 14, 15)], words=[])
