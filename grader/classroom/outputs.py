"""Writes and removes outputs, and never loses what somebody has typed into one."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from ..errors import InputError
from ..report.files import replace_file
from ..report.names import GRADES, REPLACED, RESULTS
from .gradebook.kept import content_digest
from .gradebook.store import Store
from .gradebook.written import ON_DISK, Version
from .wording import some


class Outputs:
    """Manages the files of one output folder, by their names in it."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._log, self._kept = folder, store.written, store.kept
        self._copies: Path | None = None
        self._edited: list[str] = []
        self._unknown: list[str] = []

    def is_current(self, name: str, inputs: str) -> bool:
        """Says whether a file can stay. An edited one can, as long as its marks are the same."""
        found, versions = self._digest_on_disk(name), self._log.versions(name)
        if found is None or not versions:
            return False
        if self._log.has(found):
            return Version(found, inputs) in versions
        return versions[-1].inputs == inputs

    def write(self, name: str, content: str | bytes, inputs: str = "") -> None:
        """Writes and logs an output, after setting aside a version that somebody has edited."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        # grades.csv is kept whole, since only a comparison with it shows what was typed in later.
        digest = self._kept.add(data) if name == GRADES else content_digest(data)
        if (found := self._digest_on_disk(name)) not in (None, digest):
            self._set_aside_unless_ours(name, found)
        self._log.add(name, Version(digest, inputs))
        if found != digest:
            replace_file(self._folder, name, data)
        if name == GRADES:
            self._log.add(name, Version(digest, ON_DISK))

    def remove(self, name: str) -> None:
        """Deletes an output. If somebody has changed it, a copy is set aside first."""
        if found := self._digest_on_disk(name):
            self._set_aside_unless_ours(name, found)
            with contextlib.suppress(OSError):
                (self._folder / name).unlink()

    def withdraw(self, name: str) -> None:
        """Removes an output that is out of date, unless it was edited."""
        if (found := self._digest_on_disk(name)) and self._log.has(found):
            with contextlib.suppress(OSError):
                (self._folder / name).unlink()

    def feedback_names(self) -> set[str]:
        return {name for name in self._log.names() if name.startswith("feedback/")}

    def grades_behind(self, file: Path) -> tuple[list[bytes], bool]:
        """Returns the versions of grades.csv that a file may be an edit of.

        The second value is True where the log proves that, as for a file in the output folder.
        """
        name, folder = file.resolve(), self._folder.resolve()
        own = name.is_relative_to(folder) and self._recent(name.relative_to(folder).as_posix())
        digests = [version.digest for version in own or self._log.versions(GRADES)]
        return list(map(self._kept.content, dict.fromkeys(reversed(digests)))), bool(own)

    def about_copies(self, taken_in: Path | None = None) -> Iterator[str]:
        """Tells the instructor which outputs were moved aside, and how to take in their edits."""
        if self._copies is None:
            return
        done = taken_in and taken_in.resolve()
        if edited := [name for name in self._edited if (self._folder / name).resolve() != done]:
            file = next((name for name in (GRADES, RESULTS) if name in edited), None)
            yield (
                f"Edited by hand, and so moved to {self._copies}: "
                f"{some(edited)}. Edits change no mark until you take "
                f"them in: grade adjust --from {self._copies / file if file else 'FILE'} "
                f"-o {self._folder}"
            )
        if self._unknown:
            yield (
                "The gradebook has no record of the outputs that were here, so they are kept in "
                f"{self._copies}. `grade adjust --from` can take in marks that only they have."
            )

    def _recent(self, name: str) -> list[Version]:
        """Lists the last version that surely reached the disk, and later ones that may have."""
        versions = self._log.versions(name)
        sure = [index for index, version in enumerate(versions) if version.inputs == ON_DISK]
        return versions[sure[-1] :] if sure else []

    def _digest_on_disk(self, name: str) -> str | None:
        try:
            return content_digest((self._folder / name).read_bytes())
        except OSError:
            return "unreadable" if os.path.isfile(self._folder / name) else None

    def _set_aside_unless_ours(self, name: str, found: str | None) -> None:
        """Moves a file out of the way if the log does not show that we wrote it."""
        if found is None or self._log.has(found):
            return
        try:
            self._copies = self._copies or self._new_folder()
            (copy := self._copies / name).parent.mkdir(parents=True, exist_ok=True)
            for version in self._recent(name):
                self._log.add(copy.relative_to(self._folder).as_posix(), version)
            (self._folder / name).rename(copy)
        except OSError as error:
            raise InputError(
                f"Cannot move the edited {self._folder / name} out of the way: {error.strerror}. "
                "Is it open in Excel or another program?"
            ) from None
        (self._edited if self._log.versions(name) else self._unknown).append(name)

    def _new_folder(self) -> Path:
        day = f"{datetime.now():%Y-%m-%d}"
        folders = (self._folder / REPLACED / f"{day}-{number}" for number in itertools.count(1))
        return next(folder for folder in folders if not os.path.lexists(folder))
