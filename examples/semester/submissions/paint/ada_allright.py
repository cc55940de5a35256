print("PAINT CALCULATOR")
w = float(input("How wide is the wall? "))
h = float(input("And how high? "))
tins = int(w * h // 12)
if w * h % 12 > 0:
    tins += 1
print("For", round(w * h, 1), "square metres, buy", tins, "tins. They cost", round(tins * 18.95, 2))
