def is_strong(password):
    """Checks if the password follows all the rules"""
    if len(password) < 8:
        return False

    has_number = False
    for char in password:
        if char.isdigit():
            has_number = True
    if not has_number:
        return False

    has_capital = False
    for char in password:
        if char.isupper():
            has_capital = True
    if not has_capital:
        return False

    if " " in password:
        return False

    return True

def main():
    password = input("Please enter a password: ")
    if is_strong(password):
        print("This password is strong.")
    else:
        print("This password is not strong enough.")

main()
