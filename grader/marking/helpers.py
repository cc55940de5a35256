"""Asks the instructor about a program that works, but for a helper or for guessed inputs."""

from collections.abc import Mapping
from dataclasses import replace

from ..judging.running.questions import question
from ..judging.vocabulary.check import Check
from ..results import Status, Topic
from .attempt import Attempt


def asking_about_helpers(
    checks: Mapping[str, Check], attempts: Mapping[str, Attempt]
) -> dict[str, Attempt]:
    """Returns the attempts, with a question in place of a helper's failure if the rest works.

    For an absent helper, one public check on other code must pass. For a helper that differs, all
    must, since it may then be another function that only happens to have the same name. The
    same holds for a check whose inputs are a guess.
    """
    unsure = {id for id, check in checks.items() if check.helper or check.guess}
    others = (attempts[id] for id, check in checks.items() if not (id in unsure or check.hidden))
    works = [not one.stand_ins and (not one.failure or one.failure.doubtful) for one in others]
    settled = dict(attempts)
    for id, tried in attempts.items():
        failure = tried.failure
        if id not in unsure or not failure or failure.mistake == "not_written":
            continue
        if any(works) and (all(works) or failure.status == Status.MISSING):
            topic = Topic.HELPER if checks[id].helper else Topic.GUESS
            asked = question(topic, id, [(checks[id].goal, "")])
            settled[id] = replace(
                tried, failure=replace(failure, doubtful=True, questions=(asked,))
            )
    return settled
