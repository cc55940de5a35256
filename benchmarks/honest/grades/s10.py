def main():
    total = 0.0
    count = 0
    line = input("Enter a score (or Enter to quit): ")
    while line != "":
        total += float(line)
        count += 1
        line = input("Enter a score (or Enter to quit): ")
    mean = total / count
    if mean >= 90:
        letter = "A"
    elif mean >= 80:
        letter = "B"
    elif mean >= 70:
        letter = "C"
    elif mean >= 60:
        letter = "D"
    else:
        letter = "F"
    print("Count: {}".format(count))
    print("Mean: {:.2f}".format(mean))
    print("Grade: {}".format(letter))

main()
