"""Works out which events of a history are in force."""

from collections.abc import Sequence
from dataclasses import replace

from .records import Event, GradingRun, Merge, Undo


def with_undos_applied(entries: Sequence[Event]) -> list[Event]:
    """Marks the events that were undone, and leaves out the undos themselves.

    Undoing a merge also undoes each event that no other merge brought.
    """
    absent = not_taken_in(entries)
    undos = (entry.what for entry in entries if entry.id not in absent)
    undone = absent | {what.event for what in undos if isinstance(what, Undo)}
    return [
        replace(entry, undone=True) if entry.id in undone else entry
        for entry in entries
        if not isinstance(entry.what, Undo)
    ]


def not_taken_in(entries: Sequence[Event]) -> set[str]:
    """Returns the ids of the events that only undone merges have brought."""
    undone = {entry.what.event for entry in entries if isinstance(entry.what, Undo)}
    merges = {entry.id: entry.what.events for entry in entries if isinstance(entry.what, Merge)}
    standing = {id for merge, events in merges.items() if merge not in undone for id in events}
    return {id for events in merges.values() for id in events} - standing


def portable(entries: Sequence[Event]) -> list[str]:
    """Lists the events that a merge carries over: what markers decided, and what they undid."""
    local = {entry.id for entry in entries if isinstance(entry.what, GradingRun | Merge)}
    left_out = local | not_taken_in(entries)
    return [
        entry.id
        for entry in entries
        if entry.id not in left_out
        and not (isinstance(entry.what, Undo) and entry.what.event in local)
    ]
