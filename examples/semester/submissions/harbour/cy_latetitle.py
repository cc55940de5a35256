import matplotlib.pyplot as plt

totals = {}
for line in open("boats.txt"):
    town, boats = line.split()
    totals[town] = totals.get(town, 0) + int(boats)

towns = sorted(totals)
plt.bar(towns, [totals[town] for town in towns], color="teal")
plt.show()
plt.title("Busy harbours")
