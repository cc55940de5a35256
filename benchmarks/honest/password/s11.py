def password_ok(password):
    ok = True
    if len(password) < 8:
        print("Password is to short")
        ok = False
    if password.lower() == password:
        print("Password needs an uppercase")
        ok = False
    found = False
    for n in range(10):
        if str(n) in password:
            found = True
    if not found:
        print("Password needs a digit")
        ok = False
    if password.count(" ") > 0:
        print("Password cant have spaces")
        ok = False
    return ok

if password_ok(input("Type a password: ")):
    print("All good!")
