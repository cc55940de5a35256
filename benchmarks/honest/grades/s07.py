scores = []

while True:
    score = input("Enter score: ")
    if score == "":
        break
    scores.append(int(score))

count = len(scores)
mean = sum(scores) / count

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
print("Mean:", round(mean, 2))
print("Grade:", grade)
