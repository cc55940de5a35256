from random import randint

secret = randint(1, 100)
count = 0
found = False

while not found:
    guess = int(input('Enter a number: '))
    count += 1
    if guess > secret:
        print('Too big')
    elif guess < secret:
        print('Too small')
    else:
        found = True

print('You found it in %d tries' % count)
