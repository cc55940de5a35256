import random

results = []
winning = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]

while len(results) < 5:
    human = input("Your turn: ").strip()
    ai = random.choice(["rock", "paper", "scissors"])
    print("AI turn:", ai)
    if (human, ai) in winning:
        results.append("W")
        print("Nice one")
    elif (ai, human) in winning:
        results.append("L")
        print("Unlucky")
    else:
        # ties dont count as a round
        print("Again")

print("Results:", " ".join(results))
w = results.count("W")
l = results.count("L")
if w > l:
    print("You won", w, "to", l)
else:
    print("You lost", l, "to", w)
