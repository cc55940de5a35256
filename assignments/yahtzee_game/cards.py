"""Judges the boxes, the card and the end of the game."""

from dice import in_words
from referee import ROUNDS, Referee, ZeroRefusedError, refused_zero, score

from grader import expect_winners, fail, once

MANY_PLAYERS = 11  # more than a program with a limit of its own is likely to allow


def hands(text):
    return [tuple(map(int, hand)) for hand in text.split()]


# Box by box, a hand that scores there. The upper ones reach the usual bonus exactly.
FITTING = hands("11123 22213 33312 44412 55512 66612 44421 22226 33355 12346 23456 55555 66666")
# From the last box to the first. Its Yahtzee is followed by more, which earn nothing extra.
BACKWARDS = hands("12246 55555 44444 33333 22222 66666 12246 12246 12246 12246 12246 12246 11111")
# Whole cards. The first three differ in Chance alone, and stay below 100.
LOW, MIDDLE, HIGH = (hands("12246 " * 12 + chance) for chance in ("66554", "66555", "66556"))
# Only the bonus puts one of these ahead of the other.
NO_BONUS = [*hands("11234"), *FITTING[1:11], *hands("55555 66665")]
BONUS = [*FITTING[:12], *hands("12446")]
GAMES = [
    [LOW],
    [LOW, HIGH],
    [LOW, LOW],
    [LOW, LOW, HIGH],
    [HIGH, BONUS, NO_BONUS],  # as text, the first total would be the largest
    [HIGH, LOW, HIGH],
    [LOW, HIGH, HIGH, LOW],
    [LOW, LOW, LOW],
    [HIGH, LOW, MIDDLE, MIDDLE],
]

# For a program that refuses a 0, these take the place of the cards that have one.
SCORING = "12346 12346 12346 12346 23456 12346 11123 11112 11122 12346 12345 11111 "
WITHOUT_ZEROS = {
    tuple(BACKWARDS): FITTING[::-1],
    **{tuple(card): [*hands(SCORING), card[-1]] for card in (LOW, MIDDLE, HIGH)},
}


def forgiving_zeros(expect):
    """A program that refuses a 0 loses used_box for that, and plays the other games without one."""

    def forgiving(student, solution):
        try:
            expect(student, solution, zeros=True)
        except ZeroRefusedError:
            expect(student, solution, zeros=False)

    return forgiving


def bonus_for(card, solution):
    return solution.BONUS_AWARD * (sum(filter(None, card[:6])) >= solution.BONUS_THRESHOLD)


def in_turns(cards, zeros):
    if not zeros:
        cards = [WITHOUT_ZEROS.get(tuple(card), card) for card in cards]
    return [hand for round_ in zip(*cards, strict=True) for hand in round_]


@forgiving_zeros
def expect_cards(student, solution, zeros):
    referee = Referee(student, solution, 2, in_turns([FITTING, BACKWARDS], zeros), forgives=zeros)
    cards = [[None] * ROUNDS, [None] * ROUNDS]
    for turn in referee.turns(2 * ROUNDS):
        player, round_ = turn % 2, turn // 2
        named = [line.turn_of for line in referee.game.step.lines if line.turn_of is not None]
        if named and player + 1 not in named:
            referee.game.fail(
                f"The turn of player {player + 1} was announced as that of player {named[-1]}.",
                hint="Do the players take turns within a round, and are they counted from 1?",
            )
        box = ROUNDS - 1 - round_ if player else round_
        expect_card(student, solution, referee, cards[player], box)
    # It is the dice after the rerolls that score.
    referee, card = Referee(student, solution, 1, hands("11234 55566 66654")), [None] * ROUNDS
    for _ in range(referee.max_rerolls):
        if referee.asks == "dice" and not referee.reroll(sorted(referee.dice)):
            return  # a matter for rerolls
    expect_card(student, solution, referee, card, ROUNDS - 1)


def expect_card(student, solution, referee, card, box):
    referee.keep()
    card[box] = score(solution, box, referee.dice)
    turn, player = referee.turn, referee.turn % len(referee.used) + 1
    did = f"Player {player} put the dice {in_words(referee.dice)} in {referee.boxes[box]}"
    step = referee.choose(box)
    due = dict(zip(referee.boxes, card, strict=True)) | {"Bonus": bonus_for(card, solution)}
    due["Total"] = sum(filter(None, due.values()))
    if not step.cards:
        rows = [row for row, line in enumerate(step.lines) if due["Total"] in line.numbers]
        unread = step.place(rows[0]) if rows and len(step.lines) > ROUNDS // 2 + 3 else ""
        hint = "Does each turn end with print_card?"
        referee.game.fail(f"{did}, but we found no card.", hint=hint, unread=unread)
    # It may show other cards too, such as the next player's.
    shown = min(step.cards, key=lambda shown: len(differences(shown, due)))
    bonus = shown.values.get("Bonus")
    # A card that only shows its own wrong upper_bonus is charged for that alone.
    if "Bonus" in differences(shown, due) and bonus == student.upper_bonus(card):
        due |= {"Bonus": bonus, "Total": due["Total"] - due["Bonus"] + (bonus or 0)}
    for label, value in shown.second_values.items():
        if shown.values.get(label, value) != value:
            message = f'{did}. The card then showed two values for "{label}".'
            referee.game.fail(message, place=step.place(shown.rows[-1] - 1))
    for label in differences(shown, due):
        value = shown.values.get(label)
        readable = shown.plain and (label in shown.values or len(shown.values) > ROUNDS)
        referee.game.fail(
            f'{did}. Beside "{label}" the card then showed {"nothing" if value is None else value}'
            f", but {'nothing' if due[label] is None else due[label]} was due.",
            hint="Does each player have a card of their own, and what goes into this line?",
            seen=[turn, label, value],
            unread="" if readable else step.place(shown.rows[0]),
            shown="\n".join(step.printed[row] for row in shown.rows),
            due=as_in_sample(due),
        )


def differences(shown, due):
    """An open box may be shown as 0, and so a bonus of 0 may be left blank."""

    def fits(label, value):
        blank = due[label] is None or (label == "Bonus" and not due[label])
        return value == due[label] or (blank and not value)

    return [label for label in due if not fits(label, shown.values.get(label))]


def as_in_sample(due):
    return "\n".join(
        f"{number if number <= ROUNDS else '':2}  {label:16}{'-' if points is None else points:>4}"
        for number, (label, points) in enumerate(due.items(), 1)
    )


def expect_used_box_refused(student, solution):
    referee = Referee(student, solution, players=1, hands=LOW[:4])
    game, picks = referee.game, [11, 12, 0, 1]  # a Yahtzee, with almost any dice, scores 0
    for turn in referee.turns(len(picks)):
        referee.keep()
        for wrong in [*picks[:turn], *[-1, -2, ROUNDS, 98] * (turn != 1)]:
            game.say(wrong + 1)
            if game.drew or referee.asks != "box":
                why = "is used already" if wrong in picks else "does not exist"
                game.fail(
                    f"We chose box {wrong + 1}, which {why}, and your program did not ask again.",
                    hint="Which numbers are boxes, and how do you tell open from used?",
                    seen=wrong,
                )
        referee.choose(picks[turn])
    if box := refused_zero(student, solution):
        fail(
            f"We chose {box}, which was open but worth 0, and your program did not take it.",
            hint="Do you take every open box, even for 0 points?",
            screen="",
        )


@once
def whole_game(student, solution, number, zeros):
    """Fills each card from the top. Gives the cards, and the screen after each last turn."""
    players = len(GAMES[number])
    dice = in_turns(GAMES[number], zeros)
    referee = Referee(student, solution, players, dice, seed=number, forgives=zeros)
    cards, steps = [[] for _ in range(players)], [None] * players
    for turn in referee.turns(players * ROUNDS):
        referee.keep()
        cards[turn % players].append(score(solution, turn // players, referee.dice))
        steps[turn % players] = referee.choose(turn // players)
    return referee, cards, steps


@forgiving_zeros
def expect_thirteen_rounds(student, solution, zeros):
    for number in (0, 1, 3):
        referee, cards, _ = whole_game(student, solution, number, zeros)
        game, turns = referee.game, len(cards) * ROUNDS
        should = f"A game for {len(cards)} should have {turns} turns"
        hint = "How often do your loops over the rounds and over the players go round?"
        if referee.turn < turns:
            message = f"{should}, but yours stopped after {referee.turn}."
            game.fail(message, hint=hint, seen=referee.turn)
        if not game.finished:
            game.fail(f"{should}, but yours went on after them.", hint=hint, seen="went on")
    # One round is enough to show that each of them has a turn and a card.
    referee = Referee(student, solution, MANY_PLAYERS, forgives=zeros)
    for _ in referee.turns(MANY_PLAYERS):
        referee.choose(0 if zeros else ROUNDS - 1)
    if not referee.goes_on:
        referee.game.fail(f"A game for {MANY_PLAYERS} stopped after {referee.turn} turns.")


@forgiving_zeros
def expect_winner(student, solution, zeros):
    endings = []
    for number in range(len(GAMES)):
        referee, cards, steps = whole_game(student, solution, number, zeros)
        if referee.game.finished:  # else it is a matter for thirteen_rounds
            totals = [[sum(card) + bonus_for(card, solution) for card in cards]]
            # Wrong totals on the cards are a matter for score_card.
            shown = [step.cards[0].values.get("Total") for step in steps if step and step.cards]
            totals += [shown] * (len(shown) == len(cards) and None not in shown)
            endings.append((referee.game, totals))
            for listed in referee.game.last_step.totals(len(cards)):
                is_mixed = listed.values != totals[0] and sorted(listed.values) == sorted(totals[0])
                if is_mixed and listed.sure and listed.named:
                    referee.game.fail(f"The totals {totals[0]} stand beside the wrong players.")
    if not endings:
        fail("No game came to an end, so no result could be judged.")
    expect_winners(endings, hint="Do you compare the totals on the cards, and notice a shared one?")
    if not any(game.dice_used or totals[0].count(max(totals[0])) > 1 for game, totals in endings):
        fail(
            "Every result was right, but we never saw a tie, as we could not choose your dice.",
            hint="Could each die come from its own random.randint(1, 6)?",
            review=True,
            screen="",
        )
