def validPassword(p):
    count_digit = 0
    count_upper = 0
    for ch in p:
        if ch >= '0' and ch <= '9':
            count_digit += 1
        if ch >= 'A' and ch <= 'Z':
            count_upper += 1
    if len(p) < 8:
        return False
    elif count_digit < 1:
        return False
    elif count_upper < 1:
        return False
    elif ' ' in p:
        return False
    else:
        return True

# tests
#print(validPassword("Hello123"))
#print(validPassword("hello"))
p = input("Password: ")
print("Valid:", validPassword(p))
