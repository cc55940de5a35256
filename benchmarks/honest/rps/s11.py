import random
import time

print("=======================")
print(" ROCK PAPER SCISSORS")
print("=======================")
name = input("Whats your name? ")
Player = 0
Computer = 0
GameOver = False
while GameOver == False:
    Choice = input(name + ", choose Rock, Paper or Scissors: ").capitalize()
    Random = random.choice(["Rock","Paper","Scissors"])
    print("3...2...1...")
    time.sleep(0.2)
    print("Computer threw", Random)
    if Choice == "Rock":
        if Random == "Rock":
            print("Draw")
        if Random == "Paper":
            print("Paper covers rock")
            Computer += 1
        if Random == "Scissors":
            print("Rock smashes scissors")
            Player += 1
    if Choice == "Paper":
        if Random == "Rock":
            print("Paper covers rock")
            Player += 1
        if Random == "Paper":
            print("Draw")
        if Random == "Scissors":
            print("Scissors cut paper")
            Computer += 1
    if Choice == "Scissors":
        if Random == "Rock":
            print("Rock smashes scissors")
            Computer += 1
        if Random == "Paper":
            print("Scissors cut paper")
            Player += 1
        if Random == "Scissors":
            print("Draw")
    if Player == 3:
        print(name, "wins!!!")
        GameOver = True
    if Computer == 3:
        print("Computer wins!!!")
        GameOver = True
