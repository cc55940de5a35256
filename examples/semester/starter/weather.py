"""Temperatures in an array, with a row for each day and a column for each town."""

import numpy as np


def above_usual(readings: np.ndarray) -> np.ndarray:
    """Return each reading minus the mean of its town."""
    # Your code goes here.
    pass


def frosty_days(readings: np.ndarray) -> np.ndarray:
    """Return, for each town, the number of days below 0."""
    # Your code goes here.
    pass
