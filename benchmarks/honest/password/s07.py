def is_valid_password(password):
    has_digit = False
    has_upper = False
    has_space = False

    for char in password:
        if char.isdigit():
            has_digit = True
        elif char.isupper():
            has_upper = True
        elif char.isspace():
            has_space = True

    return len(password) >= 8 and has_digit and has_upper and not has_space


def main():
    password = input("Enter a password: ")
    if is_valid_password(password):
        print("Valid")
    else:
        print("Invalid")


main()
