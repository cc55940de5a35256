"""Judges single turns."""

import re
from dataclasses import dataclass

from referee import Referee
from rules import pair_in, without
from wording import scores_on

from grader import fail, play

# The dice to feed, and the rerolls to ask for.
SCRIPTS = [
    ([4, 2, 4, 6], 1),
    ([1, 2, 6], 0),
    ([3, 3, 3], 1),
    ([5, 5, 2, 5, 5, 5], 1),
    ([1, 2, 3, 6, 5, 4], 1),
    ([1, 2, 3, 6, 6, 6], 1),
    ([2, 6, 6], 0),
    ([1, 3, 5, 2, 2, 4, 1, 3, 6], 3),
    ([2, 1, 1, 3, 1, 1], 3),
]
MAX_TURNS = 150  # for a program whose dice cannot be steered
KINDS_OF_TURN = {"triple at once", "triple later", "stopped at once", "stopped later"}


@dataclass
class Fault:
    kind: str
    message: str
    hint: str
    review: bool = False

    def fail(self):
        fail(self.message, hint=self.hint, seen=self.kind, review=self.review)


def story(turn):
    return "In a turn with the dice " + ", then ".join(str(list(dice)) for dice in turn.rolls)


def fault_in(turn, player, rules):
    def fault(kind, text, hint):
        return Fault(kind, f"{story(turn)}, {text}.", hint)

    if turn.unheard_yes:
        return fault("no reroll", "we asked to reroll, but saw no new roll", "Is each roll shown?")
    if turn.asked_twice:
        hint = "Could you ask once, and keep the answer?"
        return fault("asks twice", "we had to answer y twice for one reroll", hint)
    if turn.rerolled_after_no:
        hint = "Is your condition false for n? Does each side of an `or` compare something?"
        return fault("ignores no", "the dice were rerolled though we answered n", hint)
    for before, after in zip(turn.rolls, turn.rolls[1:], strict=False):
        if without(after, pair_in(before)) is None:
            return fault("pair lost", "the fixed pair did not stay", "Which dice do you reroll?")
    if turn.asked_after_triple:
        hint = "Do you test for three equal dice after every roll?"
        return fault("asks after triple", "a reroll was offered after three equal dice", hint)
    if not (turn.stopped or turn.tupled) and rules.may_reroll(turn.rerolls):
        hint = "Does the player get to choose for as long as rerolls are left?"
        return fault("not asked", "no reroll was offered, though one was left", hint)
    due = rules.score(turn.dice, turn.rerolls)
    if not turn.scores:
        hint = 'Does each turn end with a line such as "Player 1 scores 14"?'
        unread = any(re.search(rf"\b{due}\b", line) for line in turn.lines[1:])
        return Fault("no score", f"{story(turn)}, we found no score.", hint, review=unread)
    if due not in turn.scores:
        shown = turn.scores[0]
        hint = "Which dice and how many rerolls go into the score?"
        kind = f"{kind_of(turn)} scores {shown - sum(turn.dice)} more than the dice"
        return fault(kind, f"the score shown was {shown}, but {due} was due", hint)
    own, other = ("@a", "@b") if player == 1 else ("@b", "@a")
    line = next((line for line in turn.lines if due in scores_on(line)), "")
    if own not in line and (other in line or re.search(r"player \d", line)):
        return fault("player", f"the score of player {player} went to another", "Whose turn is it?")
    return None


def kind_of(turn):
    return f"{'triple' if turn.tupled else 'stopped'} {'later' if turn.rerolls else 'at once'}"


def first_fault_of_play_turn(student, rules):
    due_kinds = {kind for kind in KINDS_OF_TURN if rules.may_reroll(0) or "later" not in kind}
    seen, rerolled = set(), []
    for number in range(MAX_TURNS):
        if number >= len(SCRIPTS) and seen >= due_kinds:
            break
        dice, wish = SCRIPTS[number] if number < len(SCRIPTS) else ([], number % 4)
        turn, fault = one_turn(student, rules, number % 2 + 1, dice, wish)
        if fault:
            return fault
        seen.add(kind_of(turn))
        rerolled += [turn] * bool(turn.rerolls)
    if len(rerolled) > 3 and all(sorted(turn.rolls[0]) == sorted(turn.dice) for turn in rerolled):
        return Fault("same dice", "A reroll never changes the dice.", "Do you keep the new dice?")
    return None


def one_turn(student, rules, player, dice, wish):
    game = play(student.play_turn, player, dice=dice)
    turn, *more = Referee(game, rules, [wish]).turns
    if fault := fault_in(turn, player, rules):
        return turn, fault
    if more or not game.finished:
        message = f"{story(turn)}, play_turn went on when the turn was over."
        return turn, Fault("goes on", message, "What ends the loop of your turn?")
    due = rules.score(turn.dice, turn.rerolls)
    if game.value != due or isinstance(game.value, bool):
        message = f"{story(turn)}, play_turn returned {game.value!r:.80}, but {due} was due."
        return turn, Fault("return", message, "Do you return the score that you print?")
    return turn, None


def expect_turns(student, rules):
    if fault := first_fault_of_play_turn(student, rules):
        fault.fail()


def expect_answer_words(student, rules):
    """Each word must do what the plain y or n does, which is for play_turn to get right."""

    def effect(wish, words):
        """For dice with and without a pair: whether they were rerolled, and the turn ended."""
        effects = []
        for dice in ([1, 2, 3, 4, 5, 6], [4, 2, 4, 1, 1, 1]):
            for _ in range(9):  # unsteered dice may tuple out before any question
                game = play(student.play_turn, 1, dice=dice)
                turn = Referee(game, rules, [wish], words).turns[0]
                if len(set(turn.rolls[0])) > 1:
                    break
            effects.append((turn.rerolls > 0, game.finished))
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
