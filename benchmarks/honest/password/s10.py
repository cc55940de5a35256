def has_digit(s):
    for c in s:
        if c.isdigit():
            return True
    return False

def has_upper(s):
    for c in s:
        if c.isupper():
            return True
    return False

def check_password(s):
    return len(s) >= 8 and has_digit(s) and has_upper(s) and " " not in s

def main():
    attempt = input("Enter a password: ")
    while not check_password(attempt):
        print("That password does not meet the requirements.")
        attempt = input("Enter a password: ")
    print("Password set.")

main()
