import random

player_wins = 0
computer_wins = 0
ties = 0
choices = ['rock', 'paper', 'scissors']

for i in range(5):
    player = input('Choose rock, paper, or scissors: ')
    computer = random.choice(choices)
    print('Computer chooses', computer)
    if player == computer:
        print('Tie game')
        ties += 1
    elif player == 'rock' and computer == 'scissors':
        print('Player wins')
        player_wins += 1
    elif player == 'scissors' and computer == 'paper':
        print('Player wins')
        player_wins += 1
    elif player == 'paper' and computer == 'rock':
        print('Player wins')
        player_wins += 1
    else:
        print('Computer wins')
        computer_wins += 1

print('Player:', player_wins)
print('Computer:', computer_wins)
print('Ties:', ties)
if player_wins > computer_wins:
    print('Player wins the series')
elif computer_wins > player_wins:
    print('Computer wins the series')
else:
    print('The series is tied')
