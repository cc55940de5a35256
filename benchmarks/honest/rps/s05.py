import random

def get_computer_choice():
    return random.choice(["rock", "paper", "scissors"])

def get_winner(player, computer):
    if player == computer:
        return "tie"
    if player == "rock" and computer == "scissors":
        return "player"
    if player == "paper" and computer == "rock":
        return "player"
    if player == "scissors" and computer == "paper":
        return "player"
    return "computer"

def main():
    player_wins = 0
    computer_wins = 0
    while player_wins < 3 and computer_wins < 3:
        player = input("Choose rock, paper or scissors: ").lower()
        computer = get_computer_choice()
        print(f"Computer chose {computer}")
        winner = get_winner(player, computer)
        if winner == "player":
            player_wins += 1
            print("You win the round")
        elif winner == "computer":
            computer_wins += 1
            print("You lose the round")
        else:
            print("Tie")
    if player_wins > computer_wins:
        print("You win the match!")
    else:
        print("Computer wins the match!")

main()
