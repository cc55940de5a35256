def valid(password):
    i = 0
    num = False
    cap = False
    while i < len(password):
        code = ord(password[i])
        if code >= 48 and code <= 57: # 0-9
            num = True
        if code >= 65 and code <= 90: # A-Z
            cap = True
        if code == 32:
            return False
        i += 1
    if i >= 8 and num and cap:
        return True
    return False

s = input("Enter password to test: ")
if valid(s):
    print(s, "is valid")
else:
    print(s, "is not valid")
