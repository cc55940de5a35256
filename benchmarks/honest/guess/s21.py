import random
number = random.randint(1, 100)
tries = 1
guess = input("Guess a number 1-100: ")
while guess != number:
    if int(guess) < number:
        print("Higher")
    else:
        print("Lower")
    tries += 1
    guess = input("Try again: ")
print("Good job! The number was", number)
print("It took you", tries, "tries")
