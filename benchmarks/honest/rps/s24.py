import random

def rps():
    options = ["rock", "paper", "scissors"]
    wins = 0
    losses = 0
    played = 0
    while played < 5 and wins < 3 and losses < 3:
        comp = random.choice(options)
        guess = input("Make your move: ")
        guess = guess.lower()
        if guess in options:
            print("Computer's move:", comp)
            if guess == comp:
                print("Tie, doesn't count")
            else:
                played += 1
                won = False
                if guess == "rock" and comp == "scissors":
                    won = True
                if guess == "paper" and comp == "rock":
                    won = True
                if guess == "scissors" and comp == "paper":
                    won = True
                if won:
                    wins += 1
                else:
                    losses += 1
                print("Wins:", wins, "Losses:", losses)
        else:
            print("Not a valid move")
    return wins > losses

if rps():
    print("You beat the computer!")
else:
    print("Better luck next time")
