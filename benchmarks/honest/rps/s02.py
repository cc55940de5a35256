import random
wins = 0
losses = 0
for i in range(5):
    user = input("Enter rock, paper, or scissors: ")
    comp = random.choice(["rock", "paper", "scissors"])
    print("The computer picked " + comp)
    if user == comp:
        print("Tie")
    elif user == "rock":
        if comp == "scissors":
            print("You win")
            wins = wins + 1
        else:
            print("You lose")
            losses = losses + 1
    elif user == "paper":
        if comp == "rock":
            print("You win")
            wins = wins + 1
        else:
            print("You lose")
            losses = losses + 1
    elif user == "scissors":
        if comp == "paper":
            print("You win")
            wins = wins + 1
        else:
            print("You lose")
            losses = losses + 1
if wins > losses:
    print("You won best of five")
elif losses > wins:
    print("You lost best of five")
else:
    print("Its a draw")
