# Homework 3 question 2
counter = 0
total = 0
keepGoing = True
while keepGoing:
    grade = input("Enter grade: ")
    if grade == "":
        keepGoing = False
    else:
        total = total + float(grade)
        counter = counter + 1
        mean = total / counter
if mean >= 60:
    letter = "D"
elif mean >= 70:
    letter = "C"
elif mean >= 80:
    letter = "B"
elif mean >= 90:
    letter = "A"
else:
    letter = "F"
print(counter, mean, letter)
