import random

def play_round():
    user = input("(r)ock, (p)aper, (s)cissors: ")
    cpu = random.choice("rps")
    print("CPU played", cpu)
    if user == cpu:
        return 0
    elif user + cpu in ["rs", "pr", "sp"]:
        return 1
    else:
        return -1

won = 0
lost = 0
while won != 3 and lost != 3:
    outcome = play_round()
    if outcome == 1:
        won += 1
        print("Won that one")
    elif outcome == -1:
        lost += 1
        print("Lost that one")
    else:
        print("Tied, go again")

print("Final: {}-{}".format(won, lost))
if won == 3:
    print("Victory!")
else:
    print("Defeat")
