import random as r

x = r.randint(1, 100)
guesses = []
while x not in guesses:
    y = int(input("Number? "))
    guesses.append(y)
    if y > x:
        print("smaller")
    elif y < x:
        print("bigger")
print("Got it!", len(guesses), "tries")
print("Your guesses were", guesses)
