def check(x):
    a=0
    b=0
    for i in x:
        if i in "0123456789":
            a=1
        if i in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            b=1
    if len(x)>=8:
        if a==1:
            if b==1:
                if " " not in x:
                    return True
    return False
x=input("password ")
print(check(x))
