"""`fail` ends a check in the author's own words."""

from typing import Any, NoReturn

from ..dialogue.excerpt import last_lines
from ..running.failure import Failure
from ..running.values import fingerprint
from .expect import under_check


def fail(
    message: str,
    *,
    hint: str = "",
    seen: Any = None,
    review: bool = False,
    shown: str = "",
    due: str = "",
    screen: str | None = None,
) -> NoReturn:
    """Fails the check. Where a known mistake gives the same `seen`, its hint replaces `hint`.

    `review` asks the instructor to look, where the check may have misread a right program. `shown`
    is a part of the screen, and the student's page sets it beside what was `due`. Without `shown`,
    the message ends with `screen`, or else with the last game's screen.
    """
    session = under_check.get(None)
    if screen is None and session and not shown:
        screen = session.evidence.screen
    if screen:
        message += f"\n{last_lines(screen)}"
    behaviour = "" if seen is None else fingerprint(seen)
    raise Failure(message, hint=hint, behaviour=behaviour, doubtful=review, shown=shown, due=due)
