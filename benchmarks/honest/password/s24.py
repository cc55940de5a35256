def check_password(password):
    if len(password) < 8:
        return False
    if " " in password:
        return False
    if not any(char.isdigit() for char in password):
        return False
    if not any(char.isupper() for char in password):
        return False
    return True

def main():
    print("Your password needs 8 characters, a digit, a capital and no spaces.")
    password = input("Enter your password: ")
    if check_password(password):
        print("Your password is valid!")
    else:
        print("Your password is invalid.")

if __name__ == "__main__":
    main()
