"""Shows how many boats came in at each town."""

from collections import Counter

import matplotlib.pyplot as plt

### BEGIN SOLUTION
totals = Counter()
with open("boats.txt") as file:
    for town, boats in map(str.split, file):
        totals[town] += int(boats)
plt.bar(list(totals), list(totals.values()))
plt.title("Boats in harbour")
plt.show()
### END SOLUTION
