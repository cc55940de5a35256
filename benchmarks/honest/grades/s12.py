print("Enter your scores, leave blank when done")
scores = []
while True:
    s = input("> ")
    if s.strip() == "":
        break
    try:
        scores.append(float(s))
    except ValueError:
        print("Thats not a number")
if len(scores) == 0:
    print("No scores")
else:
    avg = sum(scores) / len(scores)
    grade = "F"
    if avg >= 60:
        grade = "D"
    if avg >= 70:
        grade = "C"
    if avg >= 80:
        grade = "B"
    if avg >= 90:
        grade = "A"
    print(f"{len(scores)} scores, mean {avg:.1f}, grade {grade}")
