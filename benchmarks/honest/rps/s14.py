import random
# Lab 6
you = 0
bot = 0
while you < 3 or bot < 3:
    x = input("rock/paper/scissors: ")
    y = random.choice(["rock", "paper", "scissors"])
    print("bot:", y)
    if x == y:
        print("tie")
    elif x == "rock" and y == "scissors":
        you += 1
    elif x == "rock" and y == "paper":
        bot += 1
    elif x == "paper" and y == "rock":
        you += 1
    elif x == "paper" and y == "scissors":
        bot += 1
    elif x == "scissors" and y == "paper":
        you += 1
    elif x == "scissors" and y == "rock":
        bot += 1
    else:
        print("thats not an option")
    print("you", you, "bot", bot)
if you > bot:
    print("you win")
else:
    print("bot wins")
