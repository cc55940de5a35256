import random

secret = random.randint(0, 20)
for dig in range(4):
    spot = int(input("Where do you dig? "))
    if spot == secret:
        print("Gold!")
        break
    print("Go east." if spot < secret else "Go west.")
else:
    print("It was at", secret)
