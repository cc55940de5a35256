"""Prints what `grade similar` finds."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ..classroom.similar import Findings, find_similar
from ..text import counted, printable
from .notices import Teller, tell

_SHOWN = 15


class _Terminal(Teller):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def comparing(self, programs: int) -> None:
        tell(f"Comparing {counted(programs, 'program')}.")
        self._task = self._progress.add_task("Comparing", total=programs)

    def student_done(self) -> None:
        self._progress.advance(self._task)


def similar(out: Path | None, against: Sequence[Path], course: Path | None, as_json: bool) -> None:
    hidden = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as progress:
        found = find_similar(out, against, course, _Terminal(progress))
    print(printable("\n".join(_lines(found))), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        pairs = [
            {
                "students": [found.works[pair.one].id, found.works[pair.other].id],
                "score": round(pair.score, 3),
                "flagged": pair.is_flagged,
                "outside": found.works[pair.other].is_outside,
            }
            for pair in found.comparison.pairs
        ]
        print(json.dumps({"pairs": pairs, "notices": found.notices}, indent=2))


def _lines(found: Findings) -> Iterator[str]:
    works, flagged = found.works, [pair for pair in found.comparison.pairs if pair.is_flagged]
    yield from found.notices
    if flagged:
        yield f"Flagged {counted(len(flagged), 'pair')}. Likeness is not proof: read them first."
        for pair in flagged[:_SHOWN]:
            yield f"  {pair.score:4.0%}  {works[pair.one].name} and {works[pair.other].name}"
        if len(flagged) > _SHOWN:
            yield f"  and {len(flagged) - _SHOWN:,} more"
    else:
        yield "Nobody is flagged."
    yield f"Wrote {found.page}"
