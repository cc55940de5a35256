password = input("Enter password: ")

def check():
    upper = 0
    digit = 0
    for x in password:
        if x.isupper:
            upper += 1
        if x.isnumeric:
            digit += 1
    if len(password) < 8:
        print("invalid - needs 8 charecters")
    elif upper == 0:
        print("invalid - needs uppercase")
    elif digit == 0:
        print("invalid - needs digit")
    elif " " in password:
        print("invalid - has spaces")
    else:
        print("valid")

check()
