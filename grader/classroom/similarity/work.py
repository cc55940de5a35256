"""Holds the code of one student, as it is compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_CHARACTERS = 100_000  # of one student's code; the rest is not compared


@dataclass(frozen=True)
class Work:
    """Holds one student's own code, or a program from outside the class."""

    id: str
    files: Mapping[str, str]
    name: str = ""
    failures: Mapping[str, str] = field(default_factory=dict)  # each `behaviour`'s check
    is_outside: bool = False
    earlier_of: str | None = None  # for an earlier attempt, the id of the work that replaced it
    cells: tuple[tuple[int, int], ...] = ()  # as in a `Program`, if the first file is a notebook

    @property
    def is_cut(self) -> bool:
        return sum(map(len, self.files.values())) > MAX_CHARACTERS

    @property
    def modules(self) -> set[str]:
        return {name.removesuffix(".py") for name in list(self.files)[1:]}

    def is_identical_to(self, other: "Work") -> bool:
        return list(self.files.values()) == list(other.files.values())

    def compared_files(self) -> dict[str, str]:
        texts, room = {}, MAX_CHARACTERS
        for name, text in self.files.items():
            if room > 0:
                texts[name] = text[:room]
            room -= len(text)
        return texts
