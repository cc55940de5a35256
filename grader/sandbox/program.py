"""Describes what a guest is given: a program, and the limits that it runs under."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 16 * MEGABYTE
MAX_SCRATCH_BYTES = 64 * MEGABYTE
MAX_SCRATCH_ENTRIES = 4000
MAX_WRITTEN_BYTES = 2 * MEGABYTE  # of the files that a run reports
MAX_WRITTEN_FILES = 100
MAX_BULKY_BYTES = MAX_FILE_BYTES  # of the images and databases that a run reports, besides those
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm")
SQLITE_START = b"SQLite format 3\0"
MAX_OUTPUT = 1_000_000  # characters in one call, or between two prompts
MAX_TOTAL_OUTPUT = 8_000_000  # characters in one run of a program
MAX_TRAIL = 2000  # the steps of a case that a student can step through
MAX_WAIT_SECONDS = 3.0
MORE_TIME = 3  # times the limit; one machine may take twice as long as another
DEFAULT_DAY = date(2026, 10, 14)  # what a program takes for today, unless it is told another day
TEXT_CELL = "# Text cell: "  # starts each line of a notebook's text cell that has code in it


class Room(NamedTuple):
    """Limits what a scratch folder may hold."""

    file_bytes: int
    total_bytes: int
    entries: int


@dataclass(frozen=True)
class Program:
    """Holds files by their relative POSIX path. Python files are UTF-8, and `main` is run."""

    main: str
    files: Mapping[str, bytes]
    cells: tuple[tuple[int, int], ...] = ()  # of a notebook: each one's first line, and its number
    given: tuple[str, ...] = ()  # the files that are the instructor's

    @property
    def source(self) -> str:
        """Joins the text of all the program's modules."""
        texts = (data for name, data in self.files.items() if name.endswith(".py"))
        return b"\n".join(texts).decode(errors="replace")

    @property
    def room(self) -> Room:
        """Returns the limits of its scratch folder, which its own files do not count towards."""
        sizes = list(map(len, self.files.values()))
        return Room(
            max(MAX_FILE_BYTES, 2 * max(sizes, default=0)),
            MAX_SCRATCH_BYTES + 2 * sum(sizes),
            MAX_SCRATCH_ENTRIES + len(sizes),
        )

    def where(self, file: str, number: int) -> str:
        """Names a line as the student can find it, such as "line 3 of cell 2"."""
        if file != self.main:
            return f"line {number} of {file}"
        first, cell = self.cell_of(file, number)
        return f"line {number - first + 1} of cell {cell}" if cell else f"line {number}"

    def cell_of(self, file: str, number: int) -> tuple[int, int | None]:
        """Returns the first line and the number of the notebook cell that holds a line, if any."""
        cells = [cell for cell in self.cells if cell[0] <= number and file == self.main]
        return cells[-1] if cells else (1, None)

    def line(self, file: str, number: int) -> str:
        lines = self.files.get(file, b"").decode(errors="replace").split("\n")
        return lines[number - 1].strip() if 0 < number <= len(lines) else ""


@dataclass(frozen=True)
class Limits:
    """Limits the CPU time of each check, and the memory of each guest."""

    seconds: float = 2.0
    memory_mb: int = 1024

    def relaxed(self) -> "Limits":
        """Returns the limits under which a check that was lost for time is tried once more."""
        return Limits(MORE_TIME * self.seconds, self.memory_mb)


class Budget:
    """Counts the time that is left for one check, over all of its requests and guests."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.times_used_up = 0
        self.renew()

    def renew(self) -> None:
        self.cpu = self.seconds
        # The wall-clock limit is only a backstop, so wide that a busy machine does not reach it.
        self.wall = 30 + 20 * self.seconds
