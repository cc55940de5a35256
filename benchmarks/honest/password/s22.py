def check_password(password):
    has_upper = False
    has_digit = False
    if len(password) < 8:
        return False, "Password must be at least 8 characters"
    for char in password:
        if char == " ":
            return False, "Password must not have spaces"
        if char.isupper():
            has_upper = True
        if char.isdigit():
            has_digit = True
    if not has_digit:
        return False, "Password must have a digit"
    if not has_upper:
        return False, "Password must have an uppercase letter"
    return True, "Password is valid"

valid, message = check_password(input("Enter a password: "))
print(message)
