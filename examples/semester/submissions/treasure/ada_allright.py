from random import randrange

print("Ahoy! There are 20 spots.")
hidden = randrange(20) + 1
left = 4
found = False
while left > 0 and not found:
    guess = int(input("Dig at: "))
    left -= 1
    if guess > hidden:
        print("Try further WEST")
    elif guess < hidden:
        print("Try further EAST")
    else:
        found = True
print("You struck gold, matey!" if found else f"Too bad. Spot {hidden} had it.")
