def passwordcheck(password):
    #check the lenght
    if len(password) >= 8:
        lenght = True
    else:
        lenght = False
    #check for a number
    number = False
    for letter in password:
        if letter.isdigit():
            number = True
    #check for a capitol
    capitol = False
    for letter in password:
        if letter.isupper():
            capitol = True
    #check for spaces
    space = False
    for letter in password:
        if letter == " ":
            space = True
    if lenght == True and number == True and capitol == True and space == False:
        return True
    else:
        return False

password = input("Enter your password: ")
if passwordcheck(password):
    print("Your password is strong")
else:
    print("Your password is weak")
