import random

# number guessing game with hot and cold hints
comp = random.randint(1, 100)
tries = 0
playing = True
while playing:
    user = int(input("Enter guess: "))
    tries += 1
    diff = user - comp
    if diff == 0:
        print("*** WINNER ***")
        playing = False
    elif diff > 10:
        print("Way too high")
    elif diff > 0:
        print("A little high")
    elif diff < -10:
        print("Way too low")
    else:
        print("A little low")
print(f"Total tries: {tries}")
