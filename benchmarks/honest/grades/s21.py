total = 0
n = 0
while True:
    score = int(input("Enter a score, blank to stop: "))
    if score == "":
        break
    total = total + score
    n = n + 1

average = total / n
print("you entered", n, "scores and the average is", average)
if average >= 90:
    print("your grade is A")
elif average >= 80:
    print("your grade is B")
elif average >= 70:
    print("your grade is C")
else:
    print("you failed")
