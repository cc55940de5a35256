import csv

totals = {}
for row in csv.DictReader(open("rain.csv")):
    if row["mm"]:
        totals[row["town"]] = int(row["mm"])
with open("totals.csv", "w", newline="") as file:
    csv.writer(file).writerows([("town", "mm"), *sorted(totals.items())])
print("All the rain:", sum(totals.values()))
