import random
Number = random.randint(0,100)
#print(Number)
Guess = int(input("What number am I thinking of? "))
Tries = 0
while Guess != Number:
    if Guess > Number:
        print("Nope, lower")
        Tries = Tries + 1
        Guess = int(input("What number am I thinking of? "))
    elif Guess < Number:
        print("Nope, higher")
        Tries = Tries + 1
        Guess = int(input("What number am I thinking of? "))
if Guess == Number:
    print("Yay you got it")
    print("You took " + str(Tries) + " tries")
