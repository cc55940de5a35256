import random

number = random.randint(1, 100)
guesses = 0
while True:
    guess = int(input("Guess the number: "))
    guesses += 1
    if guess > number:
        print("Too high")
    elif guess < number:
        print("Too low")
    else:
        print("Correct!")
        print("Number of tries:", guesses)
        break
