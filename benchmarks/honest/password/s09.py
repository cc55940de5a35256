def check_password(password):
    for c in password:
        if len(password) < 8:
            return False
        elif c == " ":
            return False
        elif c.isdigit() or c.isupper():
            return True
    return False

# main
p = input("enter password: ")
result = check_password(p)
if result == True:
    print("valid")
if result == False:
    print("not valid")
