import random

userScore = 0
cpuScore = 0

def win():
    global userScore
    userScore = userScore + 1
    print("You won that round")

def lose():
    global cpuScore
    cpuScore = cpuScore + 1
    print("You lost that round")

def game():
    things = ["rock", "paper", "scissors"]
    cpu = things[random.randint(0, 2)]
    user = input("Pick one: ")
    print("cpu picked", cpu)
    if user == cpu:
        print("Tie, redo")
        game()
    elif user == "rock" and cpu == "paper":
        lose()
    elif user == "paper" and cpu == "scissors":
        lose()
    elif user == "scissors" and cpu == "rock":
        lose()
    else:
        win()

game()
game()
game()
game()
game()
if userScore >= 3:
    print("You won", userScore, "out of 5")
else:
    print("You only won", userScore, "out of 5")
