import random

# keep track of the score
player_score = 0
computer_score = 0
round_num = 1

while player_score < 3 and computer_score < 3:
    print(f"\nRound {round_num}")
    # get the choices
    player_choice = input("Enter rock, paper, or scissors: ").lower()
    while player_choice not in ["rock", "paper", "scissors"]:
        player_choice = input("Invalid. Enter rock, paper, or scissors: ").lower()
    computer_choice = random.choice(["rock", "paper", "scissors"])
    print(f"The computer chose {computer_choice}.")

    # decide the winner
    if player_choice == computer_choice:
        print("Tie!")
    elif (player_choice == "rock" and computer_choice == "scissors") or \
         (player_choice == "scissors" and computer_choice == "paper") or \
         (player_choice == "paper" and computer_choice == "rock"):
        player_score += 1
        print("You won the round.")
    else:
        computer_score += 1
        print("You lost the round.")
    round_num += 1

print(f"\nFinal score: You {player_score}, Computer {computer_score}")
if player_score > computer_score:
    print("You win!")
else:
    print("You lose!")
