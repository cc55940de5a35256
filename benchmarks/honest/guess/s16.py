import random

def check(guess, number):
    if guess > number:
        return "Too high"
    elif guess < number:
        return "Too low"
    else:
        return "Correct"

number = random.randint(1, 100)
result = ""
turns = 0
while result != "Correct":
    result = check(int(input("Take a guess: ")), number)
    print(result)
    turns += 1
print("Tries:", turns)
