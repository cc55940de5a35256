import random
number = random.randint(1,100)
guess = int(input("Enter your guess: "))
count = 1
while guess != number:
    if guess > number:
        print("Too high")
    else:
        print("Too low")
    guess = int(input("Enter your guess: "))
    count = count + 1
print("You got it in", count, "tries")
