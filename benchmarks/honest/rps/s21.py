import random
list = ["rock","paper","scissors"]
points = 0
points2 = 0
turn = 0
while turn != 5:
    answer = input("Rock Paper Scissors SHOOT: ")
    answer2 = random.choice(list)
    if answer == "rock" or "Rock":
        if answer2 == "rock":
            print("computer did rock, tie")
        elif answer2 == "paper":
            print("computer did paper, you lose")
            points2 = points2 + 1
        else:
            print("computer did scissors, you win")
            points = points + 1
    elif answer == "paper" or "Paper":
        if answer2 == "rock":
            print("computer did rock, you win")
            points = points + 1
        elif answer2 == "paper":
            print("computer did paper, tie")
        else:
            print("computer did scissors, you lose")
            points2 = points2 + 1
    elif answer == "scissors" or "Scissors":
        if answer2 == "rock":
            print("computer did rock, you lose")
            points2 = points2 + 1
        elif answer2 == "paper":
            print("computer did paper, you win")
            points = points + 1
        else:
            print("computer did scissors, tie")
    turn = turn + 1
print("you got", points, "and the computer got", points2)
if points > points2:
    print("so you win")
else:
    print("so you dont win")
