"""Judges the boxes, the card and the end of the game."""

import re

from dice import HANDS, counts_of, in_words
from referee import Referee

from grader import call_each, fail, read_table

ROUNDS = 13
# Box by box, a hand that scores there. The upper ones reach the usual bonus exactly.
_FITTING = "11123 22213 33312 44412 55512 66612 44421 22226 33355 12346 23456 55555 12446"
FITTING = [tuple(map(int, hand)) for hand in _FITTING.split()]
POOR = (1, 2, 2, 4, 6)

_scores = {}


def box_score(solution, box, dice):
    if not _scores:
        cases = [(index, counts_of(hand)) for index in range(ROUNDS) for hand in HANDS]
        for call in call_each(solution.box_score, on=cases):
            _scores[call.args[0], tuple(call.args[1])] = call.value
    return _scores[box, tuple(counts_of(dice))]


def bonus_for(card, solution):
    earned = sum(filter(None, card[:6])) >= solution.BONUS_THRESHOLD
    return solution.BONUS_AWARD * earned


def expect_cards(student, solution):
    # Player 1 fills the card from the top with fitting hands, player 2 from the bottom.
    hands = [hand for fitting in FITTING for hand in (fitting, POOR)]
    hands[9] = (4, 4, 4, 4, 4)  # player 2's try at a full house
    referee = Referee(student, solution, players=2, hands=hands)
    cards = [[None] * ROUNDS, [None] * ROUNDS]
    for turn in referee.turns(2 * ROUNDS):
        player, round_ = turn % 2, turn // 2
        box, card = ROUNDS - 1 - round_ if player else round_, cards[player]
        for named in re.findall(r"player\W*(\d+)\W*s\s+turn", referee.text, re.IGNORECASE)[-1:]:
            if named != str(player + 1):
                fail(
                    f"The turn of player {player + 1} was announced as that of player {named:.9}.",
                    hint="Do the players take turns within a round, and are they counted from 1?",
                )
        referee.keep()
        card[box] = box_score(solution, box, referee.dice)
        did = f"Player {player + 1} put the dice {in_words(referee.dice)} in {referee.boxes[box]}"
        shown = referee.choose(box)
        if not shown:
            fail(f"{did}, but no card was shown.", hint="Does each turn end with print_card?")
        due = dict(zip(referee.boxes, card, strict=True))
        due["Bonus"] = bonus_for(card, solution)
        # A card that only shows its own wrong upper_bonus is charged for that alone.
        if shown.get("Bonus") != due["Bonus"] and shown.get("Bonus") == student.upper_bonus(card):
            due["Bonus"] = shown.get("Bonus")
        due["Total"] = sum(filter(None, [*card, due["Bonus"]]))
        for label, points in due.items():
            if shown.get(label) != points and (points is not None or shown[label] != 0):
                fail(
                    f'{did}. Beside "{label}" the card then showed {shown.get(label, "nothing")}, '
                    f"but {'nothing' if points is None else points} was due.",
                    hint="Does each player have a card of their own, and what goes into this line?",
                    seen=[turn, label, shown.get(label)],
                    shown=printed_card(referee, due),
                    due=due_card(due, shown),
                )


def printed_card(referee, labels):
    text = referee.after_card()
    rows = {cell.label: cell.row for cell in reversed(read_table(text, list(labels)))}.values()
    return "\n".join(text.splitlines()[min(rows) : max(rows) + 1])


def due_card(due, shown):
    """As the starter's print_card would show it. An open box may be shown as 0."""
    lines = []
    for number, (label, points) in enumerate(due.items(), 1):
        if points is None:
            points = 0 if shown.get(label) == 0 else "-"
        lines.append(f"{number if number <= ROUNDS else '':2}  {label:16}{points:>4}")
    return "\n".join(lines)


def expect_used_box_refused(student, solution):
    referee = Referee(student, solution, players=1, hands=[POOR] * 4)
    picks = [11, 12, 0, 1]  # a Yahtzee, with almost any dice, scores 0
    for turn in referee.turns(len(picks)):
        referee.keep()
        for wrong in picks[:turn] if turn else [-1, ROUNDS]:
            draws = referee.game.draws
            referee.say(wrong + 1)
            if referee.game.draws > draws or not referee.game.waiting:
                why = "is used already" if turn else "does not exist"
                fail(
                    f"We chose box {wrong + 1}, which {why}, and your program did not ask again.",
                    hint="Which numbers are boxes, and how do you tell open from used?",
                    seen=wrong,
                )
        draws = referee.game.draws
        if not (referee.choose(picks[turn]) or referee.game.draws > draws):
            fail(
                f"We chose box {picks[turn] + 1}, which is open, but your program did not take it.",
                hint="Players count the boxes from 1. Where does your list start?",
            )


def play_out(referee, players):
    """Fill each card from the top. Gives how many turns there were, and the last totals shown."""
    totals, played = [None] * players, 0
    for turn in referee.turns(players * ROUNDS):
        referee.keep()
        totals[turn % players] = referee.choose(turn // players).get("Total")
        played += 1
    return played, totals


def expect_thirteen_rounds(student, solution):
    for players in (1, 2, 3):
        referee = Referee(student, solution, players)
        played, _ = play_out(referee, players)
        game = f"A game for {players} should have {players * ROUNDS} turns"
        hint = "How often do your loops over the rounds and over the players go round?"
        if played < players * ROUNDS:
            fail(f"{game}, but yours stopped after {played}.", hint=hint, seen=played)
        if referee.next_turn() or not referee.game.finished:
            fail(f"{game}, but yours went on after them.", hint=hint, seen="went on")


def expect_winner(student, solution):
    low, high = (1, 1, 2, 3, 5), (1, 1, 2, 3, 6)
    bonus_missed = [(1, 1, 2, 3, 4), *FITTING[1:-1], (6, 6, 6, 6, 5)]
    last_hands = [(low, high), (low, low), (low, low, high)]
    games = [[[POOR] * 12 + [chance] for chance in last] for last in last_hands]
    games.append([FITTING, bonus_missed])  # only the bonus puts player 1 ahead
    for game in games:
        hands = [hand for round_ in zip(*game, strict=True) for hand in round_]
        referee = Referee(student, solution, len(game), hands)
        _, totals = play_out(referee, len(game))
        referee.next_turn()  # through any last pause
        if None in totals:
            fail("Not every player's card showed a total, so no result could be judged.")
        best = max(totals)
        due = "It's a tie!" if totals.count(best) > 1 else f"Player {totals.index(best) + 1} wins!"
        said = set(filter(None, map(verdict_on, referee.after_card().lower().splitlines())))
        if said != {due}:
            announced = " and ".join(f'"{words}"' for words in sorted(said)) or "no result"
            fail(
                f'With the totals {totals}, your game gave {announced}, but "{due}" was due.',
                hint="Do you compare the same totals that the cards show, and notice a shared one?",
                seen=[due, sorted(said)],
            )


def verdict_on(line):
    line = re.sub(r"\x1b\[[0-9;]*m", "", line[:300])
    if re.search(r"\b(tied?|draw)\b", line):
        return "It's a tie!"
    named = re.search(r"player\W*(\d{1,3})\D*\b(wins?|won|winner)", line) or re.search(
        r"(?:winner|congrat).*?player\W*(\d{1,3})", line
    )
    return named and f"Player {named[1]} wins!"
