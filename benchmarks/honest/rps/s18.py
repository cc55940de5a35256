import random

def computer():
    n = random.randint(0, 2)
    if n == 0:
        return "R"
    if n == 1:
        return "P"
    if n == 2:
        return "S"

def compare(p1, p2, s1, s2):
    if p1 == p2:
        print("Its a draw")
    elif p1 == "R" and p2 == "S" or p1 == "P" and p2 == "R" or p1 == "S" and p2 == "P":
        print("Point for you")
        s1 = s1 + 1
    else:
        print("Point for computer")
        s2 = s2 + 1

# the score stays at 0 and i dont know why, will ask in office hours
score1 = 0
score2 = 0
count = 0
while count < 5:
    pick = input("Type R P or S: ").upper()
    other = computer()
    print("Computer typed", other)
    compare(pick, other, score1, score2)
    count = count + 1
print("Score is", score1, "to", score2)
if score1 > score2:
    print("Winner: you")
else:
    print("Winner: computer")
