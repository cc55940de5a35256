import random

LOW = 1
HIGH = 100

secret = random.randint(LOW, HIGH)
attempts = 0
guess = None

while guess != secret:
    guess = int(input(f"Guess a number between {LOW} and {HIGH}: "))
    attempts += 1

    if guess < secret:
        print("Too low.")
    elif guess > secret:
        print("Too high.")
    else:
        print(f"Correct! You took {attempts} attempts.")
