"""Reduces a student's work to the features that are compared."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .fingerprints import fingerprints
from .given import Given
from .oddities import Kind, Oddity, oddities_in
from .repair import repaired
from .syntax import syntax_runs
from .tokens import Phrase, pieces, token_runs
from .work import Work


class Profile(NamedTuple):
    """Holds a work's features. If it does not parse, `syntax` comes from a repaired copy."""

    syntax: Sequence[int]
    tokens: Sequence[int]
    oddities: Sequence[Oddity]
    parses: bool


def profile(work: Work, given: Given) -> Profile:
    """Returns the fingerprints of the work's syntax and tokens, and its oddities."""

    def own(files: Iterable[list[list[Phrase]] | None]) -> Sequence[int]:
        found = fingerprints(run for runs in files for run in runs or ())
        return array("q", sorted(found - given.hashes))  # a set would take ten times the memory

    texts = work.compared_files().values()
    trees = [syntax_runs(text, work.modules) for text in texts]
    if not (parses := None not in trees):
        trees = [syntax_runs(repaired(text), work.modules) for text in texts]
    written = [list(pieces(text)) for text in texts]
    oddities = {oddity for one in written for oddity in oddities_in(one, given.words)}
    oddities.update(Oddity(Kind.FAILURE, failure) for failure in work.failures)
    return Profile(own(trees), own(map(token_runs, written)), sorted(oddities), parses)
