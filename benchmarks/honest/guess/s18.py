import random
again = "y"
while again == "y":
    mystery = random.randint(1,100)
    go = 0
    guess = None
    while guess != mystery:
        guess = int(input("Have a guess: "))
        go += 1
        if guess < mystery:
            print("Higher!")
        elif guess > mystery:
            print("Lower!")
        else:
            print("Spot on, that took", go, "goes")
    again = input("Play again? (y/n) ")
print("Bye")
