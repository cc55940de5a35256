"""Reads records out of the sentences that gradebook formats 1 and 2 and results.json hold."""

import functools
import re
from typing import Any

from ....notes import Note
from ....report.messages import side_by_side
from ....report.notes import SENTENCES

# Whoever rewords a note adds its former sentence here. The most specific sentence comes first.
_KNOWN = sorted(SENTENCES.items(), key=lambda pair: -len(re.sub(r"\{\d\}", "", pair[1])))
_STAND_INS = re.compile(
    r"^Points kept: only your (.+) made it go wrong\.\Z"
    r"|\nThis was tried with a correct (.+) in place of yours\.\Z"
)
_WRONG_RUNS = re.compile(r"\nIt is wrong for (?:both|all (\d+)|(\d+) of the (\d+)) runs\.\Z")
_RAISED = re.compile(r"^(\w+(?:Error|Exception|Exit|Interrupt|Iteration))\b(?:: )?(.*)", re.M)


@functools.lru_cache(maxsize=1024)
def note_in(sentence: str) -> Note:
    """Finds the note that a sentence was worded from. An unknown one gets the kind `OTHER`."""
    fits = ((kind, re.fullmatch(_template_regex(template), sentence)) for kind, template in _KNOWN)
    return next(kind.of(*found.groups()) for kind, found in fits if found)


def _template_regex(template: str) -> str:
    return "(?s)" + "(.*?)".join(map(re.escape, re.split(r"\{\d\}", template)))


def with_parts_apart(stored: dict[str, Any]) -> dict[str, Any]:
    """Moves the hint, the screens and the other parts of a stored message into their own fields."""
    check: dict[str, Any] = dict(
        stored, passes_alone=bool(stored.get("unmet") and stored.get("passes_alone"))
    )
    message = check.get("message", "")
    if check.get("unmet"):
        message = message.partition("\n")[2]
    if hint := check.get("hint"):
        message = message.removesuffix(f"\nHint: {hint}")
    if found := _STAND_INS.search(message):
        check["stand_ins"] = re.split(", | and ", found[1] or found[2])
        message = message[: found.start()]
    if check.get("pointed"):
        message = _without_screens(message, check)
    if check["status"] == "crashed" and (found := _RAISED.search(message)):
        check["raised"] = found.groups()
    return check | {"message": message}


def _without_screens(message: str, check: dict[str, Any]) -> str:
    """Cuts the screens and the count of wrong runs from a message, and notes them in `check`."""
    if found := _WRONG_RUNS.search(message):
        runs = int(found[1] or found[3] or 2)
        check["wrong_runs"], message = (int(found[2] or runs), runs), message[: found.start()]
    check["of_files"] = "\n    Your file:" in message
    shown, due = check.get("shown", ""), check.get("due", "")
    return message.removesuffix(
        "\n" + side_by_side(shown, due, check["pointed"], check["of_files"])
    )
