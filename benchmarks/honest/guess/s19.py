secret = 42 # couldnt get random to work
counter = 0
guess = input("Guess the number ")
while int(guess) != secret:
    counter = counter + 1
    if int(guess) > secret:
        print("your guess is to high")
    if int(guess) < secret:
        print("your guess is to low")
    guess = input("Guess the number ")
counter = counter + 1
print("thats right")
print("number of guesses:", counter)
