"""Prints what `grade similar` finds."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..classroom.similar import Findings, find_similar
from ..classroom.similarity.comparison import Compared, Comparison
from ..classroom.similarity.pairs import Pair
from ..classroom.similarity.work import Work
from ..classroom.wording import some
from ..text import counted, printable
from .console import ProgressBar
from .notices import Teller, tell

_SHOWN = 15
_CLOSEST = 3


class _Terminal(Teller):
    def __init__(self) -> None:
        self.bar = ProgressBar()

    def comparing(self, programs: int) -> None:
        tell(f"Comparing {counted(programs, 'program')}.")
        self.bar.start("Comparing", programs)

    def student_done(self) -> None:
        self.bar.advance()


def similar(out: Path | None, against: Sequence[Path], course: Path | None, as_json: bool) -> None:
    """Compares the class's programs, and prints the pairs that stand out."""
    terminal = _Terminal()
    try:
        found = find_similar(out, against, course, terminal)
    finally:
        terminal.bar.remove()
    print(printable("\n".join(_findings_lines(found))), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        pairs = [_as_json(pair, one) for one in found.compared for pair in one.comparison.pairs]
        print(json.dumps({"pairs": pairs, "notices": found.notices}, indent=2))


def _as_json(pair: Pair, compared: Compared) -> dict[str, object]:
    one, other = compared.works[pair.one], compared.works[pair.other]
    return {
        "students": [one.id, other.id],
        "score": round(pair.score, 3),
        "flagged": pair.is_flagged,
        "outside": other.is_outside,
        "earlier": [work.id for work in (one, other) if work.earlier_of],
        **({"file": compared.file} if compared.file else {}),
    }


def _findings_lines(found: Findings) -> Iterator[str]:
    yield from found.notices
    for one in found.compared:
        if one.file:
            yield f"\n{one.file}"
        yield from _describe_comparison(one.works, one.comparison)
    yield f"Wrote {found.page}"


def _describe_comparison(works: Sequence[Work], comparison: Comparison) -> Iterator[str]:
    if flagged := [pair for pair in comparison.pairs if pair.is_flagged]:
        yield f"Flagged {counted(len(flagged), 'pair')}. Likeness is not proof: read them first."
        yield from (_describe_pair(pair, works) for pair in flagged[:_SHOWN])
        if len(flagged) > _SHOWN:
            yield f"  and {len(flagged) - _SHOWN:,} more"
    else:
        yield "Nobody is flagged."
        if comparison.why_no_flags and comparison.pairs:
            yield "The most alike, which proves nothing:"
            yield from (_describe_pair(pair, works) for pair in comparison.pairs[:_CLOSEST])
    for group in comparison.groups[:_SHOWN]:
        yield f"A group of {len(group)}: {some([works[member].name for member in group])}"


def _describe_pair(pair: Pair, works: Sequence[Work]) -> str:
    one, other = works[pair.one], works[pair.other]
    same = ", with identical code" if one.is_identical_to(other) else ""
    return f"  {pair.score:4.0%}  {one.name} and {other.name}{same}"
