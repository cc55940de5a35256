# read the scores
count = 0
total = 0
while True:
    score = input("Enter a score: ")
    if score == "":
        break
    count += 1
    total += float(score)
# calculate the mean
mean = total / count
# find the letter grade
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
print(f"Count: {count}")
print(f"Mean: {mean}")
print(f"Grade: {grade}")
