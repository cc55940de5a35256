def check_password(password):
    # at least 8 characters
    if len(password) < 8:
        return False
    # no spaces
    if " " in password:
        return False
    digit = False
    upper = False
    for c in password:
        if c.isdigit():
            digit = True
        if c.isupper():
            upper = True
    if digit and upper:
        return True
    else:
        return False

user_password = input("Enter password: ")
if check_password(user_password):
    print("Password is valid.")
else:
    print("Password is invalid.")
