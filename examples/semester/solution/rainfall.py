"""Adds up each town's rain."""

import csv

### BEGIN SOLUTION
totals: dict[str, int] = {}
with open("rain.csv", newline="") as file:
    for row in csv.DictReader(file):
        if row["mm"] != "":
            totals[row["town"]] = totals.get(row["town"], 0) + int(row["mm"])

with open("totals.csv", "w", newline="") as file:
    writer = csv.writer(file)
    writer.writerow(["town", "mm"])
    for town in sorted(totals):
        writer.writerow([town, totals[town]])
print("All the rain:", sum(totals.values()))
### END SOLUTION
