"""Works out which events of a history are in force."""

from collections.abc import Sequence
from dataclasses import replace

from .records import Event, GradingRun, Merge, Undo


def with_undos_applied(entries: Sequence[Event]) -> list[Event]:
    """Marks the events that were undone or redone, and leaves out the undos themselves.

    Undoing a merge also undoes each event that no other merge brought.
    """
    absent = not_taken_in(entries)
    undos = _undos_in_force([entry for entry in entries if entry.id not in absent])
    redos = {
        entry.what.event: undos[entry.id][0]
        for entry in entries
        if isinstance(entry.what, Undo) and entry.id in undos
    }

    def marked(entry: Event) -> Event:
        if entry.id in absent or entry.id in undos:
            return replace(entry, undone=True, undos=undos.get(entry.id, ()))
        return replace(entry, redo=redos[entry.id]) if entry.id in redos else entry

    return [marked(entry) for entry in entries if not isinstance(entry.what, Undo)]


def _undos_in_force(entries: Sequence[Event]) -> dict[str, tuple[Event, ...]]:
    """Returns the undos that were not undone themselves, by the id of what they take back."""
    found: dict[str, tuple[Event, ...]] = {}
    for entry in reversed(entries):
        if isinstance(entry.what, Undo) and entry.id not in found:
            found[entry.what.event] = (*found.get(entry.what.event, ()), entry)
    return found


def not_taken_in(entries: Sequence[Event]) -> set[str]:
    """Returns the ids of the events that only undone merges have brought."""
    undone = _undos_in_force(entries)
    merges = {entry.id: entry.what.events for entry in entries if isinstance(entry.what, Merge)}
    standing = {id for merge, events in merges.items() if merge not in undone for id in events}
    return {id for events in merges.values() for id in events} - standing


def portable(entries: Sequence[Event]) -> list[str]:
    """Lists the events that a merge carries over: what markers decided, and what they undid."""
    local: set[str] = set()
    for entry in entries:
        what = entry.what
        if isinstance(what, GradingRun | Merge) or (isinstance(what, Undo) and what.event in local):
            local.add(entry.id)
    left_out = local | not_taken_in(entries)
    return [entry.id for entry in entries if entry.id not in left_out]
