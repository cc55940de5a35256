import random

choices = ["rock", "paper", "scissors"]
player_score = 0
computer_score = 0

while player_score < 3 and computer_score < 3:
    player = input("Rock, paper or scissors? ").lower()
    if player not in choices:
        print("Invalid choice")
        continue
    computer = random.choice(choices)
    print("Computer chose", computer)

    if player == computer:
        print("It's a tie!")
    elif (player == "rock" and computer == "scissors") or (player == "paper" and computer == "rock") or (player == "scissors" and computer == "paper"):
        print("You win this round!")
        player_score += 1
    else:
        print("Computer wins this round!")
        computer_score += 1
    print(f"Score: {player_score} - {computer_score}")

if player_score == 3:
    print("You won the game!")
else:
    print("The computer won the game!")
