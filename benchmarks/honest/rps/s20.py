import random

def determine_winner(user, computer):
    if user == computer:
        return "tie"
    elif (user == "rock" and computer == "scissors") or (user == "paper" and computer == "rock") or (user == "scissors" and computer == "paper"):
        return "user"
    else:
        return "computer"

choices = ["rock", "paper", "scissors"]
user_score = 0
computer_score = 0

while user_score < 3 and computer_score < 3:
    user = input("Enter rock, paper or scissors: ").lower()
    if user not in choices:
        print("Invalid input, try again.")
        continue
    computer = random.choice(choices)
    print("Computer chose: " + computer)
    result = determine_winner(user, computer)
    if result == "tie":
        print("This round is a tie")
    elif result == "user":
        print("You win this round")
        user_score += 1
    else:
        print("Computer wins this round")
        computer_score += 1
    print("Score - You:", user_score, "Computer:", computer_score)

if user_score > computer_score:
    print("You won best of five!")
else:
    print("Computer won best of five!")
