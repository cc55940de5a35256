def letter_grade(mean):
    """Return the letter for a mean score."""
    for cutoff, letter in [(90, "A"), (80, "B"), (70, "C"), (60, "D")]:
        if mean >= cutoff:
            return letter
    return "F"


scores = []
while line := input("Score: ").strip():
    scores.append(float(line))

if scores:
    mean = sum(scores) / len(scores)
    print(f"Count: {len(scores)}")
    print(f"Mean: {mean:.1f}")
    print(f"Grade: {letter_grade(mean)}")
else:
    print("No scores entered.")
