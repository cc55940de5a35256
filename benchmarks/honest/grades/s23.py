'''
Asks for scores and gives the mean and letter
'''
cutoffs = {"A": 90, "B": 80, "C": 70, "D": 60, "F": 0}
all_scores = list()
while True:
    answer = input("Score #" + str(len(all_scores) + 1) + ": ")
    if answer == "":
        break
    else:
        all_scores.append(float(answer))

mean = sum(all_scores) / len(all_scores)
print("Count: " + str(len(all_scores)))
print("Mean: " + str(round(mean, 2)))
for key in cutoffs:
    if mean >= cutoffs[key]:
        print("Grade: " + key)
        break
