import statistics

marks = []
mark = input("Mark: ")
while mark:
    marks.append(float(mark))
    mark = input("Mark: ")
m = statistics.mean(marks)
if m >= 90: g = "A"
elif m >= 80: g = "B"
elif m >= 70: g = "C"
elif m >= 60: g = "D"
else: g = "F"
print("count", len(marks), "mean", m, "grade", g)
