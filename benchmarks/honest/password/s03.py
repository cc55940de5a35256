# password checker
def checkPassword(p):
    digits = 0
    uppers = 0
    spaces = 0
    for i in range(len(p)):
        if p[i].isdigit():
            digits = digits + 1
        elif p[i].isupper():
            uppers = uppers + 1
        elif p[i] == " ":
            spaces = spaces + 1
    if len(p) >= 8 and digits > 0 and uppers > 0 and spaces == 0:
        return True
    else:
        return False

word = input("Please enter your password: ")
if checkPassword(word) == True:
    print("Good password")
else:
    print("Bad password")
