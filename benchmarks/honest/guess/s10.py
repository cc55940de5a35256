import random

def main():
    target = random.randint(1, 100)
    num_tries = 1
    guess = int(input("Guess a number from 1 to 100: "))
    while guess != target:
        if guess < target:
            print("Your guess is too low.")
        elif guess > target:
            print("Your guess is too high.")
        num_tries += 1
        guess = int(input("Guess again: "))
    print("That's right! It took {} tries.".format(num_tries))

main()
