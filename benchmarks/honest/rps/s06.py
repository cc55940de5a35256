#rock paper sissors game
import random

myScore = 0
compScore = 0
rounds = 0

while rounds < 5:
    me = input("rock paper or scissors: ")
    #computer picks a random number and we turn it in to a word
    num = random.randint(1,3)
    if num == 1:
        comp = "rock"
    elif num == 2:
        comp = "paper"
    else:
        comp = "scissors"
    print("computer says", comp)
    #see who one
    if me == "rock" and comp == "paper":
        print("you loose")
        compScore = compScore + 1
    elif me == "rock" and comp == "scissors":
        print("you win")
        myScore = myScore + 1
    elif me == "paper" and comp == "scissors":
        print("you loose")
        compScore = compScore + 1
    elif me == "paper" and comp == "rock":
        print("you win")
        myScore = myScore + 1
    elif me == "scissors" and comp == "rock":
        print("you loose")
        compScore = compScore + 1
    elif me == "scissors" and comp == "paper":
        print("you win")
        myScore = myScore + 1
    else:
        print("tie")
    rounds = rounds + 1

print("you:", myScore, "computer:", compScore)
if myScore > compScore:
    print("YOU ARE THE WINNER")
else:
    print("GAME OVER")
