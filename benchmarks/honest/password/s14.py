def Check(Password):
    Numbers = ["0","1","2","3","4","5","6","7","8","9"]
    HasNumber = "no"
    HasCapital = "no"
    for Letter in Password:
        if Letter in Numbers:
            HasNumber = "yes"
        if Letter == Letter.upper():
            HasCapital = "yes"
    if len(Password) < 8:
        print("Not long enough")
    elif HasNumber == "no":
        print("There is no number")
    elif HasCapital == "no":
        print("There is no capital")
    elif " " in Password:
        print("There is a space")
    else:
        print("Great password!")

print("PASSWORD CHECKER")
Password = input("Password: ")
Check(Password)
