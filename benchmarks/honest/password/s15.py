def check_password(password):
    long_enough = len(password) >= 8
    has_digit = any(c.isdigit() for c in password)
    has_upper = any(c.isupper() for c in password)
    no_spaces = " " not in password
    return long_enough and has_digit and has_upper and no_spaces


if __name__ == "__main__":
    password = input("Enter a password: ")
    if check_password(password):
        print("Valid password")
    else:
        print("Invalid password")
