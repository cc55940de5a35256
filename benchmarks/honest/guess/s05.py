import random


def ask_guess():
    """Keep asking until the player types a whole number."""
    while True:
        try:
            return int(input("Guess (1-100): "))
        except ValueError:
            print("Please type a whole number.")


def main():
    secret = random.randint(1, 100)
    tries = 1
    while (guess := ask_guess()) != secret:
        print("Too low." if guess < secret else "Too high.")
        tries += 1
    print(f"Correct in {tries} {'try' if tries == 1 else 'tries'}!")


if __name__ == "__main__":
    main()
