scores = []
line = input("Score: ")
while line != "":
    scores.append(int(line))
    line = input("Score: ")
count = len(scores)
mean = sum(scores) / count
print("Count:", count)
print("Mean:", mean)
if mean >= 90:
    print("Grade: A")
elif mean >= 80:
    print("Grade: B")
elif mean >= 70:
    print("Grade: C")
elif mean >= 60:
    print("Grade: D")
else:
    print("Grade: F")
