import re

def validate(pwd):
    if len(pwd) < 8:
        return "Too short"
    elif not re.search("[0-9]", pwd):
        return "Needs a number"
    elif not re.search("[A-Z]", pwd):
        return "Needs a capital letter"
    elif re.search(" ", pwd):
        return "No spaces allowed"
    else:
        return "OK"

pwd = input("New password: ")
print(validate(pwd))
