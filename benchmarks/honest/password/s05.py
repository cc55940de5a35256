"""Check a password against the four rules."""

MIN_LENGTH = 8


def find_problems(password):
    """Return a list of the rules that the password breaks."""
    problems = []
    if len(password) < MIN_LENGTH:
        problems.append(f"must be at least {MIN_LENGTH} characters")
    if not any(char.isdigit() for char in password):
        problems.append("must contain a digit")
    if not any(char.isupper() for char in password):
        problems.append("must contain an upper-case letter")
    if " " in password:
        problems.append("must not contain spaces")
    return problems


def main():
    problems = find_problems(input("Choose a password: "))
    if not problems:
        print("Password accepted.")
    for problem in problems:
        print("Password", problem)


if __name__ == "__main__":
    main()
