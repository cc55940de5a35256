import random

names = ['rock', 'paper', 'scissors']
score = [0, 0]  # me, computer

while 3 not in score:
    word = input('> ')
    while word not in names:
        word = input('rock, paper or scissors only > ')
    mine = names.index(word)
    theirs = random.randrange(3)
    print(names[mine], 'vs', names[theirs])
    # each one beats the one before it in the list
    result = (mine - theirs) % 3
    if result == 1:
        score[0] += 1
        print('win')
    elif result == 2:
        score[1] += 1
        print('loss')
    else:
        print('tie')
    print(score)

if score[0] == 3:
    print('You take the match')
else:
    print('Computer takes the match')
