scores = []
while True:
    x = input("Enter a score (press enter to finish): ")
    if x == "":
        break
    x = float(x)
    scores.append(x)
average = sum(scores)/len(scores)
print("Count:", len(scores))
print("Average:", average)
if average >= 90:
    print("A")
elif average >= 80:
    print("B")
elif average >= 70:
    print("C")
elif average >= 60:
    print("D")
elif average < 60:
    print("F")
