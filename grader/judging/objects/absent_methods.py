"""Finds the `def` that was meant to be a method which a class turns out to lack."""

import difflib
from collections.abc import Iterator

from ..running.definitions import Defined, definitions
from ..running.failure import Failure
from ..running.places import place_in
from ..running.session import Session


def point_at_absent(failure: Failure, session: Session, owner: str, method: str) -> bool:
    """Adds the line of a misspelt or misplaced method, and returns whether there is one."""
    found = list(definitions(session.parsed()))
    if any(one.name == f"{owner}.{method}" and not one.is_nested for one in found):
        return False
    for one, why, hint in _suspects(found, owner, method):
        failure.places = (place_in(session.program, one.file, one.node.lineno, why),)
        failure.hint = hint or failure.hint
        return True
    return False


def _suspects(found: list[Defined], owner: str, method: str) -> Iterator[tuple[Defined, str, str]]:
    """Yields each def that may be meant as the method, why so, and a hint or an empty text."""
    for one in found:
        if one.node.name == method and one.takes_self:
            if one.is_nested and one.owner in (owner, ""):
                hint = "Does this def start exactly under the def lines of the other methods?"
                yield one, "This def stands inside another, so it is no method.", hint
            elif not one.owner:
                hint = f"Is this def indented, so that it belongs to {owner}?"
                yield one, "This def stands outside the class, so it is no method.", hint
    own = {one.node.name: one for one in found if one.owner == owner and not one.is_nested}
    for name in own:
        if _is_misspelling(name, method):
            is_special = method.startswith("__")
            hint = f"Is it spelled {method}, with two underscores on each side?"
            yield own[name], "Python does not find it by this name.", hint if is_special else ""


def _is_misspelling(name: str, method: str) -> bool:
    """Returns whether `name` is nearly `method`.

    The first letter must be the same, since get_name is no misspelling of set_name.
    """
    written, meant = (one.replace("_", "").lower() for one in (name, method))
    return written[:1] == meant[:1] and bool(difflib.get_close_matches(written, [meant], 1, 0.85))
