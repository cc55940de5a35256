"""Confines a guest's files. This is the only module that knows the Landlock binding."""

import contextlib
import os
from collections.abc import Iterator

from landlockpy import AccessFS, Ruleset, Scope, supported

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_DEVNULL = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_OWN = (
    _READ
    | AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)


class FileRules:
    """Stacks two rulesets, both of which must allow an access.

    The long one has the hidden paths carved out. A short one for each scratch folder narrows
    writing to that folder. All are shared across fork, so no guest may keep one open.
    """

    def __init__(self, rules: dict[str, bool], scratch_root: str) -> None:
        if not supported():
            raise RuntimeError("this kernel does not offer Landlock")
        self._roots = [path for path, readable in rules.items() if readable]
        self._hidden = [path for path, readable in rules.items() if not readable]
        self._scratch_root = scratch_root
        self._private: dict[str, Ruleset] = {}
        self._shared = self._long_ruleset()

    def _long_ruleset(self) -> Ruleset:
        ruleset = _ruleset_allowing_scratch(self._scratch_root)
        for root in self._roots:
            for path, access in _carve(root, self._hidden):
                _allow_if_reachable(ruleset, path, access)
        return ruleset

    def prepare(self, scratch: str) -> None:
        """Builds the ruleset for a scratch folder, unless it has one already."""
        if scratch not in self._private:
            private = _ruleset_allowing_scratch(scratch)
            for root in self._roots:
                _allow_if_reachable(private, root, _READ)
            self._private[scratch] = private

    def enforce_shared(self) -> None:
        """Confines a server to what any of its guests may do."""
        with self._long_ruleset() as ruleset:  # a new one, as each can be enforced only once
            ruleset.restrict()

    def enforce(self, scratch: str) -> None:
        """Confines this process for good, so that it can write only in that folder."""
        self._private[scratch].restrict()  # first, so that the long one is copied only once
        self._shared.restrict()
        for ruleset in (self._shared, *self._private.values()):
            ruleset.close()


def _ruleset_allowing_scratch(scratch: str) -> Ruleset:
    ruleset = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    ruleset.allow_path(scratch, _OWN)
    ruleset.allow_path(os.devnull, _DEVNULL)
    return ruleset


def _allow_if_reachable(ruleset: Ruleset, path: str, access: AccessFS) -> None:
    with contextlib.suppress(FileNotFoundError, PermissionError):  # then nobody can read it
        ruleset.allow_path(path, access if os.path.isdir(path) else AccessFS.READ_FILE)


def _carve(path: str, hidden: list[str]) -> Iterator[tuple[str, AccessFS]]:
    """Allows every sibling on the way down to a hidden path, since Landlock cannot deny."""
    if path in hidden:
        return
    inside = [other for other in hidden if other.startswith(path + os.sep)]
    if not inside:
        yield path, _READ
        return
    yield path, AccessFS.READ_DIR  # imports list their folder; this shows names, not contents
    with contextlib.suppress(PermissionError), os.scandir(path) as entries:
        for entry in entries:
            if not entry.is_symlink():  # a rule would follow it, perhaps into the course
                yield from _carve(entry.path, inside)
