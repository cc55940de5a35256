import random
rand = random.randint(1, 100)
i = 0
while 1:
    ans = input("guess: ")
    if not ans.isdigit():
        print("numbers only")
    else:
        i += 1
        if int(ans) == rand:
            break
        if int(ans) < rand:
            print("its higher than", ans)
        else:
            print("its lower than", ans)
print("done in", i)
