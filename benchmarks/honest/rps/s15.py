import random

CHOICES = ("rock", "paper", "scissors")


def get_user_choice():
    """Ask the user until they give a valid choice."""
    choice = input("Rock, paper, or scissors? ").lower()
    while choice not in CHOICES:
        print("That is not a valid choice.")
        choice = input("Rock, paper, or scissors? ").lower()
    return choice


def beats(a, b):
    """True if a beats b."""
    return (
        (a == "rock" and b == "scissors")
        or (a == "paper" and b == "rock")
        or (a == "scissors" and b == "paper")
    )


def main():
    user_score = 0
    comp_score = 0
    for game in range(5):
        user = get_user_choice()
        comp = random.choice(CHOICES)
        print("The computer plays", comp)
        if beats(user, comp):
            print("You win game", game + 1)
            user_score += 1
        elif beats(comp, user):
            print("The computer wins game", game + 1)
            comp_score += 1
        else:
            print("Game", game + 1, "is a tie")
        if user_score == 3 or comp_score == 3:
            break

    if user_score > comp_score:
        print("You are the overall winner.")
    elif comp_score > user_score:
        print("The computer is the overall winner.")
    else:
        print("Overall it is a tie.")


main()
