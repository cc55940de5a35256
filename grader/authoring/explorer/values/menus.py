"""Finds the choices of a menu that the solution's code leaves to an `else`."""

import re
from collections.abc import Sequence
from typing import Any

# This finds a key such as the 1 of "1. Add" or the q of "(q)uit".
_MENU_KEY = re.compile(
    r"(?m)^\d(?= )|(?<=[\[(/])\w(?=\W)|(?<![\w'])\w(?= ?[-)\]/:.=])|(?<=, )\d\b|(?<=\bor )\d\b"
)
_LIST_OF_WORDS = re.compile(r"\w+(?:(?: ?/ ?|, or |, | or )\w+)+")
_WELL_KNOWN_MENUS = (
    "january february march april may june july august september october november december",
    "monday tuesday wednesday thursday friday saturday sunday",
    "rock paper scissors",
    "yes no",
    "y n",
)


def choices_in_prompt(prompt: str) -> list[str]:
    """Returns the choices that a prompt gives in brackets, as in "Again? (y/n)", if it has any."""
    listed = re.search(r"[(\[]([^\W\d]+(?: ?/ ?[^\W\d]+)+)[)\]]", prompt)
    return re.findall(r"\w+", listed[1]) if listed else []


def menu_choices(options: Sequence[Any], screen: str) -> list[str]:
    """Returns a menu's choices as the screen spells them, given the `options` that the code has."""
    known = {str(option).lower() for option in options}
    for group in _groups_on_screen(screen, known):
        if known & {item.lower() for item in group} and len(set(group)) > 1:
            return list(dict.fromkeys(group))
    for menu in map(str.split, _WELL_KNOWN_MENUS):
        if known <= set(menu) and (len(known) > 1 or len(menu) != 3):
            first = str(options[0])
            recase = str.upper if first.isupper() else str.title if first.istitle() else str.lower
            return list(map(recase, menu))
    return []


def _groups_on_screen(screen: str, known: set[str]) -> list[Sequence[str]]:
    """Lists each group of words or keys on the screen that may be a menu, the likeliest first."""
    keys = _MENU_KEY.findall(screen)
    groups: list[Sequence[str]] = [
        [key for key in keys if key.isdigit()],
        [key for key in keys if not key.isdigit()],
        re.findall(r"['\"](\w+)['\"]", screen),
        *re.findall(r"\((\w+) or (\w+)\)", screen),
    ]
    for listed in _LIST_OF_WORDS.findall(screen):
        items = [item for item in re.findall(r"\w+", listed) if item != "or"]
        if "/" in listed or len(known & {item.lower() for item in items}) > 1:
            groups.insert(0, items)
    return groups
