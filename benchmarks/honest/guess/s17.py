import random

num = random.randint(1, 100)
tries = 0
while True:
    guess = int(input("Guess a number: "))
    tries = tries + 1
    if guess == num:
        print("You got it in", tries, "tries!")
        break
    elif guess > num:
        print("Too high!")
    else:
        print("Too low!")
