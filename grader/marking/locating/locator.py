"""Finds the places for one lost check, and the trace of the loop that went wrong."""

from dataclasses import replace
from typing import NamedTuple

from ...judging.running.failure import Failure
from ...judging.running.places import MAX_PLACES, place_in
from ...judging.running.session import Session
from ...results import Place, Status
from ...sandbox.watch import Watch
from .loops import loop_near, loops_to_watch, trace, why_endless
from .outline import Outline, Statement
from .ranking import ranked, suspicion
from .search import search
from .signals import lacking_a_value, signals_for
from .study import LostCheck, Study


class Located(NamedTuple):
    """Holds a lost check's places, and the lines of text that trace a loop near them."""

    places: tuple[Place, ...]
    trace: tuple[str, ...] = ()


def can_be_located(failure: Failure) -> bool:
    """Returns False if the program may be right, never ran, or already has a telling place."""
    if failure.doubtful or failure.final or failure.status in (Status.MISSING, Status.ERROR):
        return False
    if failure.mistake == "syntax_error" or failure.has_raised("ModuleNotFoundError"):
        return False
    return all(place.quoted for place in failure.places) and (
        not failure.places or failure.status != Status.FAILED
    )


def locate(lost: LostCheck, session: Session, watch: Watch, outline: Outline) -> Located:
    """Watches the cases, tries edits, and returns the likeliest lines and a loop's trace."""
    study, program = Study(session, watch, lost), session.program
    study.observe(loops_to_watch(outline))
    if not study.sample.wrong:
        return Located(lost.failure.places)
    signals = signals_for(study, outline)
    lacking = {name for one in lacking_a_value(lost.failure, outline) for name in one.reads}
    scores = {one: suspicion(one, own) for one, own in signals.items()}
    findings = search(study, outline, scores, lacking)
    reasons = ranked(signals, findings)
    case, coverage = next(iter(study.sample.wrong.items()))

    def place_of(one: Statement) -> Place:
        cure = reasons[one].text if one in findings.cures else ""
        if signals[one].role == "hang":
            why = f"{why_endless(one, coverage.loops[one.line])} {cure}".strip()
            return place_in(program, *one.line, why)
        if signals[one].role == "crash" and not cure:
            return lost.failure.places[0]
        place = place_in(program, *one.line, reasons[one].text)
        return replace(place, is_guess=reasons[one].is_guess)

    # The line of a crash and an endless loop are named, whatever else is likelier.
    evident = [one for one, own in signals.items() if own.role in ("crash", "hang")]
    chosen = list(dict.fromkeys([*list(reasons)[: MAX_PLACES - len(evident)], *evident, *reasons]))
    sure = [one for one in chosen[:1] if one in reasons and not reasons[one].is_guess]
    loops = filter(None, (loop_near(one, coverage, outline) for one in sure + evident))
    is_shown = study.cases.has_inputs and case == study.cases.wrong[0]
    loop = next(loops, None) if is_shown else None
    return Located(
        tuple(map(place_of, chosen[:MAX_PLACES])) or lost.failure.places,
        trace(loop, coverage.loops[loop.line], program, outline) if loop else (),
    )
