"""Judges single turns."""

from referee import Referee
from rules import pair_in, without

from grader import fail, once

# The dice to feed, and the rerolls to ask for. There are dice to spare for a reroll too many.
SCRIPTS = [
    ([4, 2, 4, 6, 1], 1),
    ([1, 2, 6], 0),
    ([3, 3, 3], 1),
    ([5, 5, 2, 5, 5, 5], 1),
    ([1, 2, 3, 6, 5, 4, 1, 1, 2], 1),
    ([1, 2, 3, 6, 6, 6], 1),
    ([2, 6, 6], 0),
    ([1, 3, 5, 2, 2, 4, 1, 3, 6], 3),
    ([2, 1, 1, 3, 1, 1], 3),
    ([2, 2, *[1, 3, 4, 5, 6] * 5], 24),  # for a course with a high limit, or none
]
MAX_TURNS = 150  # for a program whose dice cannot be steered
KINDS_OF_TURN = {"triple at once", "triple later", "stopped at once", "stopped later"}
HINTS = {
    "no reroll": "Is each roll shown?",
    "too many": "How many rerolls has the player had at the moment when you test for the limit?",
    "asks twice": "Could you ask once, and keep the answer?",
    "ignores no": "Is your condition false for n? Does each side of an `or` compare something?",
    "pair lost": "Which dice do you reroll?",
    "asks after triple": "Do you test for three equal dice after every roll?",
    "not asked": "Do you ask for as long as rerolls are left, and do y and n do different things?",
    "no score": 'Does each turn end with a line such as "Player 1 scores 14", even for a 0?',
    "score": "Which dice and how many rerolls go into the score?",
    "player": "Whose turn is it?",
    "goes on": "What ends the loop of your turn?",
    "return": "Do you return the score that you print?",
    "same dice": "Do you keep the new dice?",
}


def fault_in(turn, player, rules):
    """Its kind and what happened, and perhaps a place that could not be read."""
    may_reroll = rules.may_reroll(turn.rerolls) and not turn.tupled
    if turn.rerolled_after_no:
        return "ignores no", "the dice were rerolled though we answered n"
    if any(len(set(dice)) == 1 for dice in turn.rolls[:-1]) or (turn.tupled and any(turn.asked)):
        return "asks after triple", "a reroll was offered after three equal dice"
    if turn.rerolls and not rules.may_reroll(turn.rerolls - 1):
        return "too many", f"we got {turn.rerolls} rerolls, but MAX_REROLLS is {rules.rerolls}"
    if turn.said_yes and may_reroll:
        return "no reroll", "we asked to reroll, but saw no new roll", turn.unread
    if turn.asked_twice:
        return "asks twice", "we had to answer y twice for one reroll"
    if any(
        without(b, pair_in(a)) is None for a, b in zip(turn.rolls, turn.rolls[1:], strict=False)
    ):
        return "pair lost", "the fixed pair did not stay", turn.unread
    if may_reroll and not turn.stopped:
        return "not asked", "we had no choice between rerolling and stopping"
    due = rules.score(turn.dice, turn.rerolls)
    if due not in turn.scores:
        others = [line for line in turn.lines[1:] if due in line.numbers and due > 6]
        unread = turn.place(others[0]) if others and not turn.scores else ""
        if not turn.scores:
            return "no score", "we found no score", unread
        return "score", f"the score shown was {turn.scores[0]}, but {due} was due", turn.unread
    named = turn.score_line.players
    if named and player not in named:
        return "player", f"the score of player {player} went to player {named[0]}"
    return None


def fail_turn(game, turn, kind, text, unread=""):
    story = ", then ".join(str(list(dice)) for dice in turn.rolls)
    seen = [kind_of(turn), turn.scores[0] - sum(turn.dice)] if kind == "score" else kind
    message = f"In a turn with the dice {story}, {text}."
    place = "" if turn.step is game.step else turn.place()
    game.fail(message, hint=HINTS[kind], seen=seen, unread=unread, place=place)


def kind_of(turn):
    return f"{'triple' if turn.tupled else 'stopped'} {'later' if turn.rerolls else 'at once'}"


@once
def first_fault_of_play_turn(student, rules):
    """The arguments of `fail_turn`, or None."""
    due_kinds = {kind for kind in KINDS_OF_TURN if rules.may_reroll(0) or "later" not in kind}
    seen, rerolled = set(), []
    for number in range(MAX_TURNS):
        if number >= len(SCRIPTS) and seen >= due_kinds:
            break
        dice, wish = SCRIPTS[number] if number < len(SCRIPTS) else ([], number % 4)
        player = number % 2 + 1
        referee = Referee((student.play_turn, player), rules, dice, [wish], seed=number)
        game, (turn, *more) = referee.game, referee.turns
        due = rules.score(turn.dice, turn.rerolls)
        if fault := fault_in(turn, player, rules):
            return game, turn, *fault
        if more or not game.finished:
            return game, turn, "goes on", "play_turn went on when the turn was over"
        if game.value != due or isinstance(game.value, bool):
            return game, turn, "return", f"play_turn returned {game.value!r:.80}, but {due} was due"
        seen.add(kind_of(turn))
        rerolled += [(game, turn)] * bool(turn.rerolls)
    if len(rerolled) > 3 and all(sorted(t.rolls[0]) == sorted(t.dice) for _, t in rerolled):
        return *rerolled[0], "same dice", "and in every other, a reroll left the dice as they were"
    return None


def expect_turns(student, rules):
    if fault := first_fault_of_play_turn(student, rules):
        fail_turn(*fault)


def expect_answer_words(student, rules):
    """Each word must do what the plain y or n does, which is for play_turn to get right."""

    def effect(wish, words):
        """For dice with and without a pair: how many draws were made, and if the turn ended."""
        effects = []
        for dice in ([1, 2, 3, 4, 5, 6], [4, 2, 4, 1, 1, 1]):
            for seed in range(9):  # unsteered dice may tuple out before any question
                referee = Referee((student.play_turn, 1), rules, dice, [wish], words, seed)
                if len(set(referee.turns[0].rolls[0])) > 1:
                    break
            effects.append((referee.game.draws, referee.turns[0].rerolls, referee.game.finished))
        return effects

    plain = {wish: effect(wish, ("y", "n")) for wish in (0, 1)}
    if rules.may_reroll(0) and plain[0] == plain[1]:
        fail("The answers y and n do the same.", hint="Does your turn look at the answer?")
    for wish, spellings in ((1, ["yes", "Y", "YES", "Yes"]), (0, ["no", "N", "NO", "No"])):
        for word in spellings:
            if effect(wish, (word, "n") if wish else ("y", word)) != plain[wish]:
                fail(
                    f"The answer {word} does not do what {word[0].lower()} does.",
                    hint="Do you accept the long words too, and capitals as well as small letters?",
                )
