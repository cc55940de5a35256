"""Drops the statements that change nothing that a function shows or returns.

This need not be sound, as nothing is run. It only has to treat a copy like its source.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .tokens import Phrase


@dataclass
class Statement:
    """Holds a simple statement, or the head of a compound one with the blocks under it."""

    phrase: Phrase
    is_needed: bool = False  # it has an effect, or sets a variable that is needed
    sets: frozenset[str] = frozenset()
    blocks: list[list["Statement"]] = field(default_factory=list)


def without_padding(body: list[Statement], used_elsewhere: set[str]) -> list[Statement]:
    used, known = set(used_elsewhere), -1
    while len(used) > known:
        known = len(used)
        _mark(body, used)
    return _prune_unneeded(body)


def statements_in(body: list[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        for block in statement.blocks:
            yield from statements_in(block)


def _mark(body: list[Statement], used: set[str]) -> bool:
    """Marks the needed statements, adds their variables to `used`, and says if there were any."""
    for statement in reversed(body):  # a variable is used after it is set, so this ends sooner
        holds_needed = [_mark(block, used) for block in statement.blocks]
        if statement.is_needed or any(holds_needed) or statement.sets & used:
            statement.is_needed = True
            used.update(statement.phrase.tokens)
    return any(statement.is_needed for statement in body)


def _prune_unneeded(body: list[Statement]) -> list[Statement]:
    kept = [statement for statement in body if statement.is_needed]
    for statement in kept:
        statement.blocks = [_prune_unneeded(block) for block in statement.blocks]
    return kept
