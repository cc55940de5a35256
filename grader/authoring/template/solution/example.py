"""Count the long words of a sentence."""

LONG = 5


def count_long_words(sentence: str) -> int:
    """Return how many words of the sentence have at least LONG letters."""
    ### BEGIN SOLUTION
    count = 0
    for word in sentence.split():
        if len(word) >= LONG:
            count += 1
    return count
    ### END SOLUTION


def main() -> None:
    """Ask for a sentence, and print how many long words it has."""
    ### BEGIN SOLUTION
    sentence = input("Sentence: ")
    print("Long words:", count_long_words(sentence))
    ### END SOLUTION


if __name__ == "__main__":
    main()
