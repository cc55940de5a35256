def get_grade(avg):
    if avg >= 90:
        return "A"
    elif avg >= 80:
        return "B"
    elif avg >= 70:
        return "C"
    elif avg >= 60:
        return "D"
    else:
        return "F"

scores = []
while True:
    user_input = input("Enter a score: ")
    if user_input == "":
        break
    scores.append(float(user_input))

avg = sum(scores) / len(scores)
print("Count:", len(scores))
print("Mean:", avg)
print("Grade:", get_grade(avg))
