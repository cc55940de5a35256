# grades
# not sure why the count is one too big
count = 0
total = 0
score = "0"
while score != "":
    total = total + int(score)
    count = count + 1
    score = input("enter score ")
mean = total / count
print("count is", count)
print("mean is", mean)
if mean >= 90:
    print("A")
elif mean >= 80:
    print("B")
elif mean >= 70:
    print("C")
elif mean >= 60:
    print("D")
else:
    print("F")
