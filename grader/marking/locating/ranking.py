"""Ranks the statements by the evidence against each, and words how sure that evidence is."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from .edit import Edit, Odds
from .outline import Statement
from .search import Effect, Findings
from .signals import Signals

# These weights were fitted to benchmarks/places.py and to real programs. Only their ratios count.
_CONTRAST, _IN_WRONG, _BEARS_ON_IT, _NEARNESS, _PROMISE = 6.0, 2.0, 0.7, 1.0, 2.2
_WORKS_SOMETHING_OUT, _IS_CONDITION, _ONLY_ASKS = 0.8, 0.4, -1.5
_ROLE_WEIGHT = {
    **{"hang": 10, "share": 6, "draw": 3, "crash": 1.5, "change": 1.5, "raise": 1, "end": 0.5},
    **{"return": -0.2, "print": -0.6, "leave": -1.5},
}
_OPERATIONS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.Call, ast.Subscript, ast.AugAssign)
_MOST_TO_GUESS_AMONG = 20  # statements
_EVIDENT = {
    "crash": "It crashed here.",
    "hang": "This loop does not end.",
    "draw": "The fault may be here: this line makes the random draw.",
    "share": "The fault may be here: this is made once, and all the objects share it.",
    "change": "The fault may be here: this line can change what the function was given.",
}
_DEPENDS = "A guess: what went wrong depends on this line."
_GUESSES = {
    "print": "A guess: the wrong text is printed here.",
    "return": "A guess: the wrong answer is returned here.",
    "end": "A guess: the function ends here without a return.",
    "leave": "A guess: the call that went wrong ends here.",
    "raise": "A guess: the exception is raised here.",
    "set": "A guess: this line has a part in the wrong value.",
}


def suspicion(statement: Statement, signals: Signals) -> float:
    """Scores how likely a statement is to be at fault, before any edit has been tried."""
    nodes = [statement.node, *statement.parts]
    return (
        _CONTRAST * signals.contrast
        + _IN_WRONG * signals.in_wrong
        + _BEARS_ON_IT * (signals.distance is not None)
        + _NEARNESS * signals.nearness
        + _WORKS_SOMETHING_OUT * any(isinstance(node, _OPERATIONS) for node in nodes)
        + _IS_CONDITION * isinstance(statement.node, ast.If | ast.While)
        + _ONLY_ASKS * _only_asks(statement)
        + _ROLE_WEIGHT.get(signals.role, 0)
    )


def _only_asks(statement: Statement) -> bool:
    """Returns whether the statement just keeps an answer, as `n = int(input("n? "))` does."""
    match statement.node:
        case (
            ast.Assign(value=ast.Call(ast.Name("int" | "float"), [asked])) | ast.Assign(value=asked)
        ):
            return isinstance(asked, ast.Call) and ast.unparse(asked.func) == "input"
    return False


def _score_of_edit(effect: Effect) -> float:
    is_likely = effect.edit.odds <= Odds.LESS_COMMON
    return effect.mended * (1 - effect.broken) * (1 if is_likely else 0.75)


class Reason(NamedTuple):
    """Says why a statement is worth a look."""

    text: str
    is_guess: bool = False


def ranked(signals: Mapping[Statement, Signals], findings: Findings) -> dict[Statement, Reason]:
    """Returns each suspect statement with its reason, the likeliest first. One may be a guess."""
    best = {e.edit.statement: e for e in sorted(findings.effects, key=_score_of_edit)}

    def weight(one: Statement) -> float:
        return suspicion(one, signals[one]) + (
            _PROMISE * _score_of_edit(best[one]) if one in best else 0
        )

    reasons: dict[Statement, Reason] = {}
    cures = sorted(
        findings.cures.values(), key=lambda edit: (findings.still_lost[edit.statement], edit.odds)
    )
    for cure in cures:
        opening = "Or it is here" if reasons else f"The fault {_how_sure(cures, findings)} here"
        change = f"one small change to {cure.subject} would make this check pass"
        reasons[cure.statement] = Reason(f"{opening}: {change}.")
    if any(map(findings.is_convincing, cures)):
        return reasons
    # Where the wrong answer depends on much of a program, it is no help to name a part of that.
    may_guess = sum(own.distance is not None for own in signals.values()) <= _MOST_TO_GUESS_AMONG
    for one in sorted(signals, key=lambda one: -weight(one)):
        own = signals[one]
        if evidence := _evidence_in_words(own, best.get(one)):
            reasons.setdefault(one, Reason(evidence))
        elif not (findings.cures or any(reason.is_guess for reason in reasons.values())):
            depends = may_guess and (own.distance is not None or one in best)
            if guess := _GUESSES.get(own.role, _DEPENDS if depends else ""):
                reasons[one] = Reason(guess, is_guess=True)
    return reasons


def _how_sure(cures: list[Edit], findings: Findings) -> str:
    """Words how sure the first of the cures is. It is less so if another line's does as much."""
    best, *others = cures
    still_lost = findings.still_lost[best.statement]
    rivals = [one.odds for one in others if findings.still_lost[one.statement] == still_lost]
    if best.statement in findings.unconfirmed:
        return "may be"
    is_alone = not still_lost and all(odds > Odds.LESS_COMMON for odds in rivals)
    return "is very likely" if is_alone and best.odds <= Odds.LESS_COMMON else "is likely"


def _evidence_in_words(signals: Signals, effect: Effect | None) -> str:
    if signals.role in _EVIDENT:
        return _EVIDENT[signals.role]
    if effect and effect.mended > effect.broken:
        change = f"a change to {effect.edit.subject} would put some of the wrong cases right"
        return f"The fault may be here: {change}."
    if signals.in_right is not None and signals.in_wrong - signals.in_right >= 0.5:
        which = "only wrong cases" if not signals.in_right else "wrong cases, more than right ones,"
        return f"The fault may be here: {which} run this line."
    return ""
