"""Shows how many boats came in at each town."""

from collections import Counter

import matplotlib.pyplot as plt

# Your code goes here.
