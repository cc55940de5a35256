def check_password(pw):
    hasDigit = False
    hasUpper = False
    hasSpace = False
    for c in pw:
        if c.isdigit():
            hasDigit = True
        if c.isupper():
            hasUpper = True
        if c == ' ':
            hasSpace = True
    if len(pw) >= 8 and hasDigit and hasUpper and not hasSpace:
        return True
    else:
        return False

pw = input('Enter a password: ')
if check_password(pw):
    print('Password accepted')
else:
    print('Password not accepted')
