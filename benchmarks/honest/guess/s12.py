import random

secret_number = random.randint(1, 100)
tries = 0

print("Guess the secret number between 1 and 100")

while True:
    guess = int(input("Enter your guess: "))
    if guess < 1 or guess > 100:
        print("That is out of range")
        continue
    tries += 1
    if guess < secret_number:
        print("Too low, try again.")
    elif guess > secret_number:
        print("Too high, try again.")
    else:
        break

print(f"Congratulations! You guessed the number in {tries} tries.")
