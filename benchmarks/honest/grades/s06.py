#this program finds the avarage of your scores
sum = 0
count = 0
num = input("Please enter a score: ")
while num != "":
    sum = sum + float(num) #add it on
    count = count + 1
    num = input("Please enter a score: ")
avarage = sum/count
if avarage > 90:
    grade = "A"
elif avarage > 80:
    grade = "B"
elif avarage > 70:
    grade = "C"
elif avarage > 60:
    grade = "D"
else:
    grade = "F"
print("You entered " + str(count) + " scores")
print("Your avarage is " + str(avarage))
print("Your grade is " + grade)
