# Assignment 5
# The function returns true if the pasword is ok

def checker(password):
    if len(password) >= 8:
        if password.isdigit():
            if password.isupper():
                if " " not in password:
                    return True
                else:
                    return False
            else:
                return False
        else:
            return False
    else:
        return False

password = input("Make a password: ")
if checker(password):
    print("That works")
else:
    print("That doesnt work")
