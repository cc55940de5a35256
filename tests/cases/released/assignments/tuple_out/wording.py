"""Reads scores, totals and results out of the many ways in which programs word them."""

import re

COLOUR = re.compile(r"\x1b\[[0-?]*[@-~]")
# Players become letters, so that the numbers that are left are dice and points.
PLAYERS = {"@a": r"\bp(layer)?\W*(1|one)\b", "@b": r"\bp(layer)?\W*(2|two)\b"}
ROUND_NUMBER = re.compile(r"(?<!this )\b(round|turn) #?\d+( ?(of|/) ?\d+)?(?! ?(points|\d|, ?\d))")
NUMBER = r"(?<![\w-])-?\d{1,9}|\d{1,9}"
SCORE = re.compile(r"scor|point|pts|\b(earn|gets|gain)|turn total")
RESULT = re.compile(r"\b(wins?|won|winner|tied?|draw)\b")


def plain(line):
    line = COLOUR.sub("", line[:1000])[:300].lower()
    for letter, pattern in PLAYERS.items():
        line = re.sub(pattern, letter, line)
    return line


def numbers(text):
    return [int(number) for number in re.findall(NUMBER, text)]


def scores_on(line):
    """The numbers that a line may give as a turn's score, the likeliest first."""
    if ("@a" in line and "@b" in line) or RESULT.search(line) or not SCORE.search(line):
        return []
    if "total" in line and not re.search(r"score[sd] |turn|round|earn|gets|gain", line):
        return []
    line = re.sub(r"\([^)]*\)|\[[^\]]*\]|player \d+", "", ROUND_NUMBER.sub("", line))
    likeliest = re.findall(r"=\s*(\d+)", line) or re.findall(r"scor\D*(\d+)", line)
    return numbers(" ".join(likeliest[:1])) + numbers(line)


def totals_in(lines):
    """The pairs of numbers that the lines may give as both totals, the likeliest first."""
    lines = [ROUND_NUMBER.sub("", line) for line in lines]
    own_score = next(filter(scores_on, lines), None)
    lines = [line for line in lines if line is not own_score]
    heading = next((row for row, line in enumerate(lines) if "total" in line), 0)
    pairs = []
    for part in ["\n".join(lines[heading:]), *lines]:
        named = [re.findall(rf"@{who}[^\d@\n]*?(-?\d{{1,9}})", part) for who in "ab"]
        if all(named):
            pairs.append([int(found[0]) for found in named])
    # As in "Totals: 14 to 0", or in a row under a row of names.
    for row, line in enumerate(lines):
        if re.search("total|scores", " ".join(lines[max(0, row - 3) : row + 1])):
            pairs += [both for both in [numbers(line)] if len(both) == 2]
    return pairs


def result_on(line):
    cheer = "congrat" in line and not scores_on(line)
    if not (cheer or RESULT.search(line)) or re.search(r"(the|this) round|\bif\b|to win", line):
        return None
    if re.search(r"\b(tied?|draw)\b", line):
        return "It's a tie!"
    named = re.search(r"@([ab])[^@]*\b(wins?|won|winner)", line) or re.search("@([ab])", line)
    return named and f"Player {1 if named[1] == 'a' else 2} wins!"
