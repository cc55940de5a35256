import random

def guessing_game():
    secret_number = random.randint(1, 100)
    attempts = 0
    print("Welcome to the number guessing game!")
    while True:
        guess = int(input("Enter your guess: "))
        attempts += 1
        if guess < secret_number:
            print("Too low!")
        elif guess > secret_number:
            print("Too high!")
        else:
            print(f"You guessed it in {attempts} attempts!")
            break

guessing_game()
