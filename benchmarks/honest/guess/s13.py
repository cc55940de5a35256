# Lab 4
# generate a random number
import random
secret = random.randint(1, 100)

# ask the user
guess = int(input("Guess: "))
tries = 1

# loop until they get it
while guess != secret:
    if guess < secret:
        print("Too low")
    else:
        print("Too high")
    guess = int(input("Guess: "))
    tries += 1

print("Correct! Tries:", tries)
