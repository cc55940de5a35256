"""The rules as the solution has them, in a form that a referee can look things up in."""

from dataclasses import dataclass, field
from itertools import product

from grader import call_each

EVERY_ROLL = [(list(dice),) for dice in product(range(1, 7), repeat=3)]
NO_TRIPLES = [(dice,) for (dice,) in EVERY_ROLL if len(set(dice)) > 1]


@dataclass(frozen=True)
class Rules:
    target: int
    rounds: int
    rerolls: int | None
    finish_the_round: bool
    scores: dict = field(compare=False)

    @classmethod
    def of(cls, solution):
        cases = [(dice, rerolls) for (dice,) in EVERY_ROLL for rerolls in (0, 1)]
        calls = call_each(solution.turn_score, on=cases)
        scores = {(tuple(call.args[0]), call.args[1]): call.value for call in calls}
        limits = solution.TARGET_SCORE, solution.MAX_ROUNDS, solution.MAX_REROLLS
        return cls(*limits, solution.FINISH_THE_ROUND, scores)

    def score(self, dice, rerolls):
        return self.scores[tuple(dice), min(rerolls, 1)]

    def may_reroll(self, rerolls):
        return self.rerolls is None or rerolls < self.rerolls

    def over(self, totals, turns):
        """Whether the game ends after that many turns."""
        if turns % 2:
            return not self.finish_the_round and totals[0] >= self.target
        return max(totals) >= self.target or turns >= 2 * self.rounds


def pair_in(dice):
    return [face for face in dice if dice.count(face) == 2]


def without(dice, kept):
    """The dice that are left when `kept` is taken away, or None if it is not among them."""
    rest = list(dice)
    for face in kept:
        if face not in rest:
            return None
        rest.remove(face)
    return rest
