"""What is compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_CHARACTERS = 100_000  # of one student's code; the rest is not compared


@dataclass(frozen=True)
class Work:
    """One student's own code, or a program from outside the class."""

    id: str
    files: Mapping[str, str]
    name: str = ""
    failures: Mapping[str, str] = field(default_factory=dict)  # a way of going wrong, to its check
    is_outside: bool = False
    cells: tuple[tuple[int, int], ...] = ()  # of the first file, if it is a notebook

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
