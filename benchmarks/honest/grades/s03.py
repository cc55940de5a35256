# Lab 3 - grade calculator
grades = []
while True:
    entry = input("Enter a grade: ")
    if entry == "":
        break
    grades.append(float(entry))

count = len(grades)
average = sum(grades) / count
if average >= 90:
    letter = "A"
elif average >= 80:
    letter = "B"
elif average >= 70:
    letter = "C"
elif average >= 60:
    letter = "D"
else:
    letter = "F"
print(f"You entered {count} scores")
print(f"The mean is {average:.2f}")
print(f"Letter grade: {letter}")
