total = 0
count = 0
while True:
    s = input("Score: ")
    if s == "":
        break
    total += int(s)
    count += 1
avg = total / count
print("Count:", count)
print("Mean:", avg)
if avg >= 90:
    print("Grade: A")
elif avg >= 80:
    print("Grade: B")
elif avg >= 70:
    print("Grade: C")
elif avg >= 60:
    print("Grade: D")
else:
    print("Grade: F")
