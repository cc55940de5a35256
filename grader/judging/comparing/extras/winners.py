"""Finds a remark that names one of the results as the winner, though it is not the greatest.

The solution may show only the votes. A student who adds "Bob wins" must still name the right one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..screens.lines import Kind, Line, Token
from ..screens.moments import Moment, Screens
from ..screens.words import content_words
from ..values.finding import Findings
from .suspect import Suspect


class _Remark(NamedTuple):
    """Holds a word by which a line names one of the step's rows, the lines with a result."""

    name: Token
    is_greatest: bool


def false_winners(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields the name in each remark that picks a result other than the greatest.

    A wording picks a result if it comes once a step, and has a typed name or names different rows
    in different steps.
    """
    wordings: dict[object, list[tuple[Moment, _Remark]]] = defaultdict(list)
    for moment, lines in found.screens.items():
        for remark in _naming_remarks(lines, found.used):
            words = (t for t in remark.name.line.tokens if t.is_fixed_word and t is not remark.name)
            wordings[tuple(token.word for token in words)].append((moment, remark))
    for said in wordings.values():
        is_typed = all(one.name.kind is Kind.WORD and m.was_typed(one.name) for m, one in said)
        takes_turns = len({one.name.word for _, one in said}) > 1
        picks = len(dict(said)) == len(said) and (is_typed or takes_turns)
        if picks:
            yield from (Suspect(moment, one.name) for moment, one in said if not one.is_greatest)


def _naming_remarks(lines: Sequence[Line], used: Collection[Token]) -> Iterator[_Remark]:
    """Yields the lines without a result that have a word or a number of exactly one row."""
    results = {t.line: t for ln in lines for t in ln.tokens if t in used and t.kind is Kind.NUMBER}
    rows, amounts = list(results), [Decimal(token.value) for token in results.values()]
    labels = [content_words(t.word for t in row.tokens if t is not results[row]) for row in rows]
    counts = Counter(word for label in labels for word in label)
    owners = {word: at for at, label in enumerate(labels) for word in label if counts[word] == 1}
    greatest = max(amounts, default=0)
    below = lines[lines.index(rows[0]) :] if rows else ()  # Lines above the rows are headings.
    for line in (line for line in below if not line.is_prompt and line not in results):
        if all(word in counts for word in content_words(line.shape) if word.isalpha()):
            continue  # In the rows' own words, it is one more row.
        named = {owners[t.word]: t for t in reversed(line.tokens) if t.word in owners}
        if len(named) == 1:
            at, name = named.popitem()
            # A number names a row only beside a word of the rows, as in "Candidate 2".
            if name.kind is Kind.WORD or any(counts[word] > 1 for word in line.shape):
                yield _Remark(name, amounts[at] == greatest)
