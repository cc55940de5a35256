import random

secret = random.randrange(1, 101)
print("Welcome to the guessing game!!")
print("You have 10 chances")
for i in range(10):
    guess = int(input("Guess #" + str(i + 1) + ": "))
    if guess == secret:
        print("You win! Tries:", i + 1)
        break
    elif guess < secret:
        print("Go higher")
    else:
        print("Go lower")
if guess != secret:
    print("Out of chances, it was", secret)
