import random

options = ["rock", "paper", "scissors"]
user_wins = 0
comp_wins = 0

print("Let's play rock paper scissors, best of 5!")

while user_wins < 3 and comp_wins < 3:
    user_choice = input("Enter your choice: ").lower()
    comp_choice = random.choice(options)
    print("Computer picked:", comp_choice)

    if user_choice == comp_choice:
        print("Draw!")
    elif user_choice == "rock" and comp_choice == "scissors":
        print("You win!")
        user_wins += 1
    elif user_choice == "paper" and comp_choice == "rock":
        print("You win!")
        user_wins += 1
    elif user_choice == "scissors" and comp_choice == "paper":
        print("You win!")
        user_wins += 1
    else:
        print("Computer wins!")
        comp_wins += 1

    print("You:", user_wins, "Computer:", comp_wins)

if user_wins == 3:
    print("Congratulations, you won!")
else:
    print("Sorry, the computer won.")
