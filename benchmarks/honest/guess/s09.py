import random
tries = 0
while True:
    num = random.randint(1, 100)
    guess = int(input("pick a number 1-100 "))
    tries += 1
    if guess == num:
        print("correct, you took", tries, "tries")
        break
    elif guess < num:
        print("too low")
    else:
        print("too high")
# this game is really hard to win
