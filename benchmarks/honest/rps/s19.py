from random import choice

scores = {"player": 0, "computer": 0}
loses_to = {"rock": "paper", "paper": "scissors", "scissors": "rock"}

print("First to 3 wins. Type quit to give up.")
while True:
    hand = input("Shoot! ").lower()
    if hand == "quit":
        print("You gave up")
        break
    if hand not in loses_to:
        print("Huh?")
        continue
    other = choice(["rock", "paper", "scissors"])
    print("I had " + other)
    if loses_to[hand] == other:
        scores["computer"] += 1
    elif loses_to[other] == hand:
        scores["player"] += 1
    else:
        print("No points")
    for who in scores:
        print(who, scores[who])
    if scores["player"] == 3:
        print("You win the best of five")
        break
    if scores["computer"] == 3:
        print("I win the best of five")
        break
