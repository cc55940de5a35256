import csv

rows = list(csv.reader(open("rain.csv")))[1:]
rows = [(town, int(mm)) for town, mm in rows if mm]
out = csv.writer(open("totals.csv", "w"))
out.writerow(["Town", "mm"])
for name in sorted({town for town, mm in rows}):
    out.writerow([name, sum(mm for town, mm in rows if town == name)])
print(f"It rained {sum(mm for town, mm in rows)} mm in all.")
