"""Adds places to a program's lost checks, in a later pass once its marks are settled."""

import traceback
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from ...judging.answers.key import AnswerKey
from ...judging.running.session import Session
from ...results import Status
from ...sandbox.watch import Watch
from ..attempt import Attempt
from ..attempts import Attempts
from ..checker import ProgramMarks
from .locator import Located, can_be_located, locate
from .outline import Outline
from .study import LostCheck

WORK = 700_000  # the steps that one program may use, which take about a third of a second
_MOST_CAUSES = 4
_MOST_LOST_TOO = 3
_SECONDS = 1.0  # this time limit only stops a single step that never ends


def needs_places(marks: ProgramMarks) -> bool:
    """Returns whether `with_places` has anything to look for."""
    return marks.is_program and any(map(_is_locatable, _public(marks.attempts).values()))


def with_places(marks: ProgramMarks) -> ProgramMarks:
    """Returns the same marks, with the lines to look at for each lost public check."""
    if not needs_places(marks):
        return marks
    try:
        found = _located(marks.attempts)
    except Exception as error:  # places are only a help, so a fault here must not cost a mark
        fault = "".join(traceback.format_exception(error))
        return replace(marks, traceback=marks.traceback + fault)
    checks = [replace(c, **found[c.id]._asdict()) if c.id in found else c for c in marks.checks]
    return replace(marks, checks=tuple(checks))


def _public(attempts: Attempts) -> dict[str, Attempt]:
    """Leaves out hidden checks, as a place would reveal something of their inputs."""
    return {name: one for name, one in attempts.final.items() if not attempts.checks[name].hidden}


def _is_locatable(one: Attempt) -> bool:
    is_lost = bool(one.failure and can_be_located(one.failure))
    return is_lost and not one.error and one.evidence.has_run


def _located(attempts: Attempts) -> dict[str, Located]:
    """Searches once for each cause, and gives its places to all the checks that it cost."""
    tried, key = _public(attempts), attempts.key
    causes: dict[object, list[str]] = {}
    for name, one in tried.items():
        if one.failure and _is_locatable(one):
            cause = one.failure.cause or (one.failure.message, one.failure.shown)
            causes.setdefault(cause, []).append(name)
    groups = list(causes.values())[:_MOST_CAUSES]
    found: dict[str, Located] = {}
    watch, outline = Watch(), None
    sessions: dict[object, Session] = {}

    def passes(name: str, session: Session) -> bool:
        return attempts.run(name, session).passed

    with ExitStack() as stack:
        for done, names in enumerate(groups):
            name, one = names[0], tried[names[0]]
            if (setup := (one.stand_ins, one.without_demo)) not in sessions:
                sessions[setup] = stack.enter_context(attempts.reopen(one, watch))
                sessions[setup].budget.seconds = _SECONDS
            outline = outline or Outline(sessions[setup])
            # What one cause leaves unused goes to the next.
            share = max((WORK - watch.work) // (len(groups) - done), WORK // (2 * _MOST_CAUSES))
            watch.most_work = watch.work + share
            assert one.failure
            others = _right_functions(tried, key) - key.functions_called[name]
            ends_with_call = not one.evidence.runs or bool(one.evidence.runs[-1].call)
            related = _related(name, tried, key)
            lost_too = [other for other in related if _may_be_mended(tried[other])]
            lost = LostCheck(
                one.failure,
                f"{attempts.seed}/{name}",
                partial(passes, name),
                ends_with_call,
                others,
                one.evidence.expects_met,
                [partial(passes, other) for other in related if tried[other].passed],
                [partial(passes, other) for other in lost_too[:_MOST_LOST_TOO]],
            )
            found |= dict.fromkeys(names, locate(lost, sessions[setup], watch, outline))
    return found


def _may_be_mended(one: Attempt) -> bool:
    """Returns whether the check was surely lost, and quickly, to code that is written."""
    is_sure = bool(one.failure and not one.failure.doubtful)
    return is_sure and one.status in (Status.FAILED, Status.CRASHED)


def _related(lost: str, tried: Mapping[str, Attempt], key: AnswerKey) -> list[str]:
    """Returns the other checks that call the same functions, or also use objects or the program."""
    own = tried[lost]
    return [
        name
        for name, one in tried.items()
        if name != lost
        and (one.stand_ins, one.without_demo) == (own.stand_ins, own.without_demo)
        and (
            (_runs_program(one) and _runs_program(own))
            or (one.evidence.used_objects and own.evidence.used_objects)
            or key.functions_called[name] & key.functions_called[lost]
        )
    ]


def _runs_program(one: Attempt) -> bool:
    return any(not run.call for run in one.evidence.runs)


def _right_functions(tried: Mapping[str, Attempt], key: AnswerKey) -> frozenset[str]:
    """Returns the functions that passed a check of their own, and that no lost check calls."""
    called = {name: key.functions_called[name] for name in tried}
    own = (names for name, names in called.items() if len(names) == 1 and tried[name].passed)
    lost = (names for name, names in called.items() if not tried[name].passed)
    return frozenset().union(*own).difference(*lost)
