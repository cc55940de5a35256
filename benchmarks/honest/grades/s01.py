scores = []
score = input("Enter a score (blank to finish): ")
while score != "":
    scores.append(float(score))
    score = input("Enter a score (blank to finish): ")

mean = sum(scores) / len(scores)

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

print("Count:", len(scores))
print("Mean:", mean)
print("Grade:", grade)
