import random
#pick the secert number
secretNum = random.randint(1, 100)
#how many trys
trys = 0
correct = False
while correct == False:
    userGuess = input("Guess my number: ")
    userGuess = int(userGuess)
    trys = trys + 1
    if userGuess == secretNum:
        print("You guessed it!")
        correct = True
    elif userGuess > secretNum:
        print("To high, try again")
    else:
        print("To low, try again")
print("It took you", trys, "trys")
