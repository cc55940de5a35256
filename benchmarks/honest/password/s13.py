import string

def goodPassword(pw):
    score = 0
    if len(pw) > 8:
        score += 1
    for d in string.digits:
        if d in pw:
            score += 1
            break
    for u in string.ascii_uppercase:
        if u in pw:
            score += 1
            break
    if pw.find(' ') == -1:
        score += 1
    return score == 4

pw = input('What is your password? ')
if goodPassword(pw):
    print('Accepted')
else:
    print('Rejected')
