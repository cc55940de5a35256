totals = {}
for line in open("rain.csv").readlines()[1:]:
    town, mm = line.strip().split(",")
    if mm:
        totals[town] = totals.get(town, 0) + int(mm)
with open("totals.csv", "w") as file:
    file.write("town,mm\n")
    for town in sorted(totals):
        file.write(f"{town},{totals[town]}\n")
print("Total", sum(totals.values()))
