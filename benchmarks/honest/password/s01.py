def check_password(password):
    if len(password) < 8:
        return False
    has_digit = False
    has_upper = False
    for ch in password:
        if ch.isdigit():
            has_digit = True
        if ch.isupper():
            has_upper = True
        if ch == " ":
            return False
    return has_digit and has_upper


password = input("Enter a password: ")
if check_password(password):
    print("Valid password")
else:
    print("Invalid password")
