import numpy as np


def above_usual(readings):
    return readings - np.mean(readings)


def frosty_days(readings):
    return np.count_nonzero(readings < 0, axis=0)
