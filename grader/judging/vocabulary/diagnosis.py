"""Recognises the mistakes that can happen in any assignment."""

from collections.abc import Sequence
from typing import Any

from ...sandbox.replies import Outcome
from ..running.values import canonical, is_number, same

Diagnosis = tuple[str | None, str]  # the mistake's id and a hint


def diagnose(wrong: Sequence[tuple[Outcome, Any]], right: Sequence[Any] = ()) -> Diagnosis:
    """Names a common mistake that explains the wrong cases, if one does.

    `wrong` pairs each wrong outcome with its due value, and `right` has the other cases' values.
    """
    if any(got.crash for got, _ in wrong):
        return None, ""
    pairs = [(got.value, due) for got, due in wrong]
    if all(value is None and due is not None for value, due in pairs):
        return _no_value(wrong, right)
    if all(isinstance(value, str) and not isinstance(due, str) for value, due in pairs):
        return "returned_text", "You returned text. Should it be the value itself, without quotes?"
    if all(isinstance(value, bool) and is_number(due) for value, due in pairs):
        return (
            "returned_boolean",
            "You returned True or False. Which number is wanted in each case?",
        )
    if all({type(value), type(due)} == {list, tuple} for value, due in pairs):
        wanted = type(pairs[0][1]).__name__
        return "wrong_collection", f"Lists and tuples differ. How would you return a {wanted}?"
    if _only_the_constant(pairs, right):
        hint = "You pick out exactly the right cases. Which number do the rules give for them?"
        return "wrong_constant", hint
    return None, ""


def _no_value(wrong: Sequence[tuple[Outcome, Any]], right: Sequence[Any]) -> Diagnosis:
    """Tells a printed answer from a missing return, where a function gave None."""
    showing = sum(str(due).lower() in got.screen.lower() for got, due in wrong if got.screen)
    if showing * 2 > len(wrong) or (not right and all(got.screen for got, _ in wrong)):
        return "printed_instead", (
            "You printed the answer instead of returning it. Printing only shows a value; "
            "which statement hands it back to the caller?"
        )
    if right and all(same(due, 0) for _, due in wrong):
        return "returned_none", (
            "None is not 0. Where the answer is 0, do you have a return with no value, "
            "or no return at all?"
        )
    return "returned_none", "None means that no value came back. Does every path end in a return?"


def _only_the_constant(pairs: Sequence[tuple[Any, Any]], right: Sequence[Any]) -> bool:
    """Returns whether the only fault is one number for another, such as 20 wherever 25 is due."""
    value, due = pairs[0]
    others = set(map(canonical, right))
    return (
        len(pairs) > 1
        and bool(others)
        and is_number(value)
        and is_number(due)
        and all(same(pair, (value, due)) for pair in pairs)
        and not others & {canonical(value), canonical(due)}
    )
