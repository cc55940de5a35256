import random

secret = random.randint(1, 20)
for dig in range(4):
    spot = int(input("Where do you dig? "))
    if spot == secret:
        print("Gold!")
        break
    elif spot > secret:
        print("Go east.")
    else:
        print("Go west.")
else:
    print("It was at", secret)
