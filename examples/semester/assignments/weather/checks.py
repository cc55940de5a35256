import numpy as np

from grader import agree, check

WEEKS = [
    (np.array([[1.0, 8.0], [-0.5, 0.0]]),),
    (np.array([[-2.5, 0.5, 9.1], [-4.0, 3.3, 7.0], [0.0, -1.2, 8.4], [-6.1, 2.0, 7.7]]),),
]


@check(points=5)
def above_usual(student, solution):
    """Each reading minus the mean of its town."""
    agree(student.above_usual, solution.above_usual, on=WEEKS, within=1e-9)


@check(points=5)
def frosty_days(student, solution):
    """For each town, the days below 0."""
    agree(student.frosty_days, solution.frosty_days, on=WEEKS)
