"""Recognises common mistakes with classes. This changes only hints, and never a mark."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ...results import Status
from ...sandbox import nested
from ...sandbox.replies import Outcome
from ...sandbox.wire import Ref
from ..running import crashes
from ..running.definitions import Defined, definitions
from ..running.failure import Failure
from ..running.places import place_in
from ..running.session import Session
from ..running.step import Step
from ..running.values import same
from .absent_methods import point_at_absent
from .prompt import CALLABLE_KINDS

Taken = list[tuple[Step, Outcome]]

_ONE_TOO_MANY = re.compile(r"(\w+\.\w+)\(\) takes (?:from \d+ to )?(\d+) positional \w+ but (\d+) ")
_TOO_FEW = re.compile(r"[\w.]+\(\) missing \d+ required ")
_UNFIT_CALL = re.compile(r"([\w.]+)\(\) (?:takes|missing|got) ")
_NO_ATTRIBUTE = re.compile(r"'(\w+)'(?: object)? has no attribute")
_STR_PRINTS = "str_prints", "Does __str__ print the text? It must return it, for print to show."


def crash_of(session: Session, taken: Taken, source: str) -> Failure:
    """Returns the failure for the exception of the last step, whose code is `source`."""
    step, outcome = taken[-1]
    assert outcome.crash
    crash, during = session.first_cause(outcome.crash, source)
    if crash.kind == "StopIteration" and step.action == "next":
        return Failure("The items ended here, but another was due.")
    failure = crashes.crashed(crash, session.program, during, error_shown=bool(during))
    if not crash.place.line:
        failure.hint = ""
    if (owner := _NO_ATTRIBUTE.search(crash.message)) and crash.kind == "AttributeError":
        if not crash.place.line:
            failure = _missing_attribute_failure(owner[1], crash.name, crash.similar)
        if _skips_base_init(session, owner[1]):
            failure.hint = f"{owner[1]} has an __init__ of its own. Does that call its parent's?"
        elif step.action in ("eq", "ne") and not isinstance(step.operands[1], Ref):
            failure.hint = "What should == answer if the other thing is not of your class?"
        # An attribute is absent too if the __init__ that should set it is.
        if not any(
            point_at_absent(failure, session, owner[1], m) for m in (crash.name, "__init__")
        ):
            _point_at_lost_assignment(failure, session, crash.name)
    elif crash.kind == "TypeError":
        _explain_type_error(failure, crash.message, outcome, session)
        if not failure.places:
            _point_at_special(failure, session, step)
    return failure


def _point_at_special(failure: Failure, session: Session, step: Step) -> bool:
    """Points at a misspelt or misplaced special method, such as the __len__ that `len` needs."""
    first = step.operands[0]
    if not isinstance(first, Ref) or step.action in ("call", "getattr", "setattr", "delattr"):
        return False
    action = {"format": "str", "ne": "eq"}.get(step.action, step.action.strip("_"))
    return point_at_absent(failure, session, first.kind, f"__{action}__")


def _missing_attribute_failure(owner: str, name: str, similar: str) -> Failure:
    hint = f"It has one called {similar}. Did you mean {name}?" if similar else ""
    message = f"Your {owner} has no method or attribute called {name}."
    return Failure(message, Status.MISSING, hint, cause=f"absent {owner}.{name}")


def _explain_type_error(failure: Failure, message: str, outcome: Outcome, session: Session) -> None:
    """Adds a hint and a place to the failure, if Python's message names a common slip."""
    if "returned non-string" in message:
        no_text = "returned_none", "Does the method return a text on every path?"
        failure.mistake, failure.hint = _STR_PRINTS if outcome.screen else no_text
    elif message.endswith("() takes no arguments"):
        failure.mistake = "no_init"
        failure.hint = "Has the class an __init__, with two underscores on each side?"
        point_at_absent(failure, session, message.partition("(")[0], "__init__")
    elif "object is not callable" in message:
        failure.hint = "Has an attribute or a property the name that a method should have?"
    elif found := _ONE_TOO_MANY.match(message):
        if any(one.name == found[1] and not one.takes_self for one in _defined_methods(session)):
            failure.mistake = "forgot_self"
            failure.hint = "Python passes the object first. Which parameter receives it?"
            failure.places = session.def_line(found[1], "self is not among these.")
        failure.hint = failure.hint or "Does the def line take all the values that it is given?"
    elif _TOO_FEW.match(message) and not failure.places:
        failure.hint = "Should a parameter have a default, for a call that leaves it out?"
    if (found := _UNFIT_CALL.match(message)) and not failure.places:
        failure.places = session.def_line(found[1], "These parameters do not fit the call.")


def explain_value(
    failure: Failure, session: Session, taken: Taken, due: Outcome, within: float | None
) -> Failure:
    """Adds a hint to the failure of the last step, which gave a wrong value."""
    step, got = taken[-1]
    if step.action in ("str", "repr", "format") and got.screen:
        failure.mistake, failure.hint = _STR_PRINTS
    elif step.action in ("str", "repr", "format") and re.fullmatch(r"<\w+ object>", str(got.value)):
        method = "__repr__" if step.action == "repr" else "__str__"
        failure.hint = f"That is Python's own text. Has the class a method called {method}?"
        _point_at_special(failure, session, step)
    elif isinstance(got.value, Ref) and got.value.kind in CALLABLE_KINDS:
        failure.hint = "Yours is a method. Should it be an attribute, or a @property?"
    elif got.value is None and step.action == "call":
        failure.mistake = "printed_instead" if got.screen else "returned_none"
        failure.hint = "None means that no value came back. Does every path end in a return?"
    elif any(earlier.action == "overwrite" for earlier, _ in taken):
        failure.hint = "Should the object give out its own list or dictionary, or a copy?"
    elif _is_changed_by_operator(taken):
        failure.hint = "Should an operator such as + change its own object, or make a new one?"
    elif _is_right_alone(session, taken, due, within):
        failure.mistake = "shared_state"
        failure.hint = (
            "With no other object around, this is right. Do the objects share something: a "
            "variable of the class, a global one, or a list that is a parameter's default?"
        )
    elif not _point_at_special(failure, session, step):
        _point_at_lost_assignment(failure, session)
    return failure


def _is_changed_by_operator(taken: Taken) -> bool:
    """Returns whether an operator such as + gave back its own left operand."""
    return any(
        re.fullmatch(r"__[^i]\w+__", step.action)
        and isinstance(outcome.value, Ref)
        and outcome.value in step.operands[:1]
        for step, outcome in taken
    )


def _skips_base_init(session: Session, owner: str) -> bool:
    """Returns whether the class has a base class, and an __init__ that calls no other __init__."""
    for parsed in session.parsed().values():
        for top in parsed.tree.body if parsed.tree else ():
            if isinstance(top, ast.ClassDef) and top.name == owner and top.bases:
                has_own = any(getattr(one, "name", "") == "__init__" for one in top.body)
                calls = (getattr(node, "attr", "") == "__init__" for node in ast.walk(top))
                return has_own and not any(calls)
    return False


def _is_right_alone(session: Session, taken: Taken, due: Outcome, within: float | None) -> bool:
    """Returns whether the last step is right once the steps on unrelated objects are left out."""
    named = (out.value for step, out in taken if step.action == "name")
    classes = {value.slot for value in named if isinstance(value, Ref)}
    slots = [
        {ref.slot for ref in nested.found([step.operands, step.named, out.value], Ref)} - classes
        for step, out in taken
    ]
    related, before = set(slots[-1]), 0
    while len(related) > before:
        before = len(related)
        related.update(*(own for own in slots if own & related))
    kept = [step for (step, _), own in zip(taken, slots, strict=True) if own <= related]
    if len(kept) == len(taken) or not related:
        return False
    last = None
    for step in kept:
        last = replace(step, previous=last)
    assert last
    try:
        return same(session.step(last, "").value, due.value, within)
    except Failure:  # the time may have run out by now, which is not the fault to report
        return False


def _point_at_lost_assignment(failure: Failure, session: Session, attribute: str = "") -> None:
    """Points at a line such as `balance = ...` where `self.balance = ...` was meant."""
    for file, method, *_ in _defined_methods(session):
        nodes = list(ast.walk(method))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        attributes = (
            {attribute} if attribute else {n.attr for n in nodes if isinstance(n, ast.Attribute)}
        )
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)]) if name in attributes and not any(
                    other.id == name and other.lineno > (node.end_lineno or 0) for other in names
                ):
                    where = session.program.where(file, node.lineno)
                    failure.mistake = "forgot_self"
                    failure.hint = (
                        f"On {where}, {name} is a variable that is gone when the method ends. "
                        "How does the object keep a value?"
                    )
                    failure.places = (
                        place_in(session.program, file, node.lineno, "This value is not kept."),
                    )
                    return


def _defined_methods(session: Session) -> Iterator[Defined]:
    return (one for one in definitions(session.parsed()) if one.owner and not one.is_nested)
