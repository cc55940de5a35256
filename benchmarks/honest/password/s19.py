def check_password(text):
    digits = [c for c in text if c.isdigit()]
    capitals = [c for c in text if c.isupper()]
    if len(text) < 8 or len(digits) == 0 or len(capitals) == 0 or " " in text:
        return False
    return True

while True:
    text = input("Password (q to quit): ")
    if text == "q":
        break
    if check_password(text):
        print("strong")
    else:
        print("weak")
