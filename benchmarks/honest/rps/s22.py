# Rock Paper Scissors
# CS1 project 2
import random

ROCK = 1
PAPER = 2
SCISSORS = 3

def menu():
    print("1) Rock")
    print("2) Paper")
    print("3) Scissors")
    return int(input("Selection: "))

def toName(n):
    return ["", "Rock", "Paper", "Scissors"][n]

def main():
    humanWins = 0
    pcWins = 0
    while (humanWins < 3 and pcWins < 3):
        human = menu()
        if (human < 1 or human > 3):
            print("Error: enter 1, 2 or 3")
        else:
            pc = random.randint(1, 3)
            print("You: %s  PC: %s" % (toName(human), toName(pc)))
            if (human == pc):
                print("Draw")
            elif (human == ROCK and pc == PAPER):
                pcWins += 1
            elif (human == PAPER and pc == SCISSORS):
                pcWins += 1
            elif (human == SCISSORS and pc == ROCK):
                pcWins += 1
            else:
                humanWins += 1
            print("Score %d:%d" % (humanWins, pcWins))
    if (humanWins == 3):
        print("Human wins")
    else:
        print("PC wins")

main()
