"""Asks the instructor about a program that works without one of the solution's helpers."""

from collections.abc import Mapping
from dataclasses import replace

from ..judging.running.questions import question
from ..judging.vocabulary.check import Check
from ..results import Status, Topic
from .attempt import Attempt


def asking_about_helpers(
    checks: Mapping[str, Check], attempts: Mapping[str, Attempt]
) -> dict[str, Attempt]:
    """Returns the attempts, with a question in place of each absent helper's failure.

    It asks only if the program passes, or may pass, a public check that is about no helper.
    """
    others = (attempts[id] for id, check in checks.items() if not (check.helper or check.hidden))
    works = any(not one.failure or one.failure.doubtful for one in others)
    return {
        id: _as_question(tried, checks[id]) if works and checks[id].helper else tried
        for id, tried in attempts.items()
    }


def _as_question(tried: Attempt, check: Check) -> Attempt:
    """Turns the failure of an absent function or class into a question. A stub still fails."""
    failure = tried.failure
    if not failure or failure.status != Status.MISSING or failure.mistake:
        return tried
    asked = question(Topic.HELPER, check.id, [(check.goal, "")])
    return replace(tried, failure=replace(failure, doubtful=True, questions=(asked,)))
