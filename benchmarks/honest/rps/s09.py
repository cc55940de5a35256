import random

moves = ["rock", "paper", "scissors"]
computer = random.choice(moves)
playerpoints = 0
computerpoints = 0

for round in range(1, 6):
    print("Round " + str(round))
    player = input("What do you pick? ")
    print("I pick " + computer)
    if player == computer:
        print("Same!")
    elif player == "rock" and computer == "scissors" or player == "scissors" and computer == "paper" or player == "paper" and computer == "rock":
        print("You get a point")
        playerpoints += 1
    else:
        print("I get a point")
        computerpoints += 1
    print()

print("Final score")
print("You: " + str(playerpoints))
print("Me: " + str(computerpoints))
if playerpoints > computerpoints:
    print("You beat me")
elif playerpoints < computerpoints:
    print("I beat you")
else:
    print("We tied")
