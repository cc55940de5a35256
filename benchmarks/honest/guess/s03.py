# Guessing game
import random

print("I'm thinking of a number from 1 to 100.")
answer = random.randint(1, 100)
guess = 0
attempts = 0

while guess != answer:
    guess = int(input("Your guess: "))
    attempts += 1
    if guess < answer:
        print("Higher")
    elif guess > answer:
        print("Lower")

print("Well done! You needed " + str(attempts) + " guesses.")
