total = 0
count = 0
score = input("Enter score: ")
while score != "":
    total += float(score)
    count += 1
    score = input("Enter score: ")
if count > 0:
    mean = total / count
else:
    mean = 0  # cant divide by zero
if mean >= 90:
    grade = "A"
elif mean >= 80:
    grade = "B"
elif mean >= 70:
    grade = "C"
elif mean >= 60:
    grade = "D"
else:
    grade = "F"
print("Count:", count)
print("Mean:", mean)
print("Letter grade:", grade)
