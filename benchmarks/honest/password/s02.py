def is_valid(pw):
    if len(pw) < 8:
        return False
    if not any(c.isdigit() for c in pw):
        return False
    if not any(c.isupper() for c in pw):
        return False
    if " " in pw:
        return False
    return True

pw = input("Password: ")
if is_valid(pw):
    print("Password is valid")
else:
    print("Password is not valid")
