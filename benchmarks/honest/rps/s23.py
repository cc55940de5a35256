import random

player_score = 0
cpu_score = 0

while True:
    player = input("rock, paper, scissors? ").lower()
    cpu = random.choice(["rock", "paper", "scissors"])
    print(f"You chose {player}, computer chose {cpu}")

    if player == cpu:
        print("It's a tie")
    elif player == "rock":
        if cpu == "paper":
            print("You lose!")
            cpu_score += 1
        else:
            print("You win!")
            player_score += 1
    elif player == "paper":
        if cpu == "scissors":
            print("You lose!")
            cpu_score += 1
        else:
            print("You win!")
            player_score += 1
    elif player == "scissors":
        if cpu == "rock":
            print("You lose!")
            cpu_score += 1
        else:
            print("You win!")
            player_score += 1
    else:
        print("Check your spelling")

    if player_score == 3:
        print("You won the game")
        break
    elif cpu_score == 3:
        print("The computer won the game")
        break
