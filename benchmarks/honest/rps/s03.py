"""Rock, paper, scissors: first to three wins."""
import random

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
WINS_NEEDED = 3


def get_move():
    while True:
        move = input("Your move: ").strip().lower()
        if move in BEATS:
            return move
        print("Please type rock, paper or scissors.")


def main():
    you = cpu = 0
    while max(you, cpu) < WINS_NEEDED:
        move = get_move()
        cpu_move = random.choice(list(BEATS))
        if move == cpu_move:
            print(f"Both chose {move}.")
        elif BEATS[move] == cpu_move:
            you += 1
            print(f"{move} beats {cpu_move}. Point to you.")
        else:
            cpu += 1
            print(f"{cpu_move} beats {move}. Point to me.")
        print(f"You {you}, computer {cpu}")
    print("You win!" if you > cpu else "I win!")


if __name__ == "__main__":
    main()
