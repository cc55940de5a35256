scorelist = []
score = input("Enter a test score: ")
while score != "":
    scorelist.append(score)
    score = input("Enter a test score: ")

total = 0
for s in scorelist:
    total += float(s)
average = total / len(scorelist)

print("Number of scores: ", len(scorelist))
print("Average: ", round(average, 1))
if 90 <= average:
    print("Letter grade: A")
elif 80 <= average < 90:
    print("Letter grade: B")
elif 70 <= average < 80:
    print("Letter grade: C")
elif 60 <= average < 70:
    print("Letter grade: D")
else:
    print("Letter grade: F")
