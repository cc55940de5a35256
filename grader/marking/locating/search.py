"""Tries small edits, the likeliest first, for those that make the check pass."""

import heapq
import itertools
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from ...judging.running.places import MAX_PLACES
from .edit import Edit, Odds
from .expression_edits import Candidates, expression_edits
from .outline import Outline, Statement
from .statement_edits import statement_edits
from .study import Study

_MOST_STATEMENTS = 60
_MOST_EDITS = 60  # for one statement
_MOST_PARTS = 150  # a statement with more nodes is not edited
_FEWEST_TRIES = 10  # if the work allows fewer tries, only the likeliest edits are tried
_MOST_RIVALS = 20  # edits that are tried after a convincing cure
_FIRST_LOOK = 3  # an edit must mend one of this many wrong cases to be tried further
# An edit's odds add this much to the suspicion of its statement.
_WORTH = {
    Odds.SUGGESTED: 8.0,
    Odds.COMMON: 4.0,
    Odds.LESS_COMMON: 2.0,
    Odds.PROBE: 1.5,
    Odds.RARE: 0.0,
}


class Effect(NamedTuple):
    """Holds the share of wrong cases that an edit mends, and of right cases that it breaks."""

    edit: Edit
    mended: float
    broken: float


@dataclass
class Findings:
    """Holds the `cures`, which make the check pass, and the `effects` of edits that only help."""

    cures: dict[Statement, Edit] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    unconfirmed: set[Statement] = field(default_factory=set)  # cures that rest on one case
    # For each cure, this counts the other lost checks of the same code that it does not mend.
    still_lost: dict[Statement, int] = field(default_factory=dict)

    def is_convincing(self, cure: Edit) -> bool:
        return cure.odds <= Odds.COMMON and not self.still_lost[cure.statement]


def edits_of(statement: Statement, outline: Outline, lacking: Set[str] = frozenset()) -> list[Edit]:
    """Lists the edits, the likeliest first. One of the `lacking` variables was without a value."""
    if len(statement.parts) > _MOST_PARTS:
        return []
    candidates = Candidates(
        outline.names_for(statement),
        outline.attributes_for(statement),
        outline.unset_names(statement),
        sorted(outline.first_used_in(statement) & lacking) if lacking else [],
        outline.sequences_for(statement),
    )
    edits = [*statement_edits(statement, candidates), *expression_edits(statement, candidates)]
    return sorted(edits, key=lambda edit: -_WORTH[edit.odds])[:_MOST_EDITS]


def search(
    study: Study,
    outline: Outline,
    suspicion: Mapping[Statement, float],
    lacking: Set[str],
) -> Findings:
    """Searches until a common slip explains all, and then among the lines that bear on that one."""
    findings = Findings()
    is_costly = study.work_for_a_try * _FEWEST_TRIES > study.work_left
    edits = _edits_likeliest_first(outline, suspicion, lacking)
    edits = (edit for edit in edits if not is_costly or edit.odds <= Odds.COMMON)
    for edit in edits:
        if _is_over(study, findings):
            break
        if _cures(edit, study, findings) and findings.is_convincing(edit):
            rivals = (other for other in edits if _is_rival(other, edit))
            for rival in itertools.islice(rivals, _MOST_RIVALS):
                if not _is_over(study, findings):
                    _cures(rival, study, findings)
            break
    return findings


def _is_over(study: Study, findings: Findings) -> bool:
    return study.work_left <= study.work_for_a_try or len(findings.cures) == MAX_PLACES


def _is_rival(edit: Edit, cure: Edit) -> bool:
    """Returns whether the cure may only make up for a likely slip in what its line works with."""
    bears_on_it = edit.statement.feeds(cure.statement) or edit.statement in cure.statement.around
    return bears_on_it and edit.odds <= Odds.LESS_COMMON


def _cures(edit: Edit, study: Study, findings: Findings) -> bool:
    """Tries an edit, adds what it does to the findings, and returns whether the check passes."""
    if edit.statement in findings.cures:
        return False
    wrong, right = list(study.sample.wrong), list(study.sample.right)
    first = wrong[: _FIRST_LOOK if study.cases.come_at_once else 1]
    study.change(edit.change, _lines_compiled(edit.statement))
    if not (mended := study.rights(first)):
        if study.progress:
            findings.effects.append(Effect(edit, study.progress, 0))
        return False
    mended += study.rights(wrong[len(first) :])
    broken = len(right) - study.rights(right)
    share = mended / len(wrong)
    if share == 1 and not broken:
        if study.passes():
            if spoils := study.spoils_another():
                return False
            if spoils is None and study.cases.count == 1:
                findings.unconfirmed.add(edit.statement)
            findings.cures[edit.statement] = edit
            findings.still_lost[edit.statement] = study.count_still_lost()
            return True
        share = study.progress or share
    if study.work_left > 0:
        findings.effects.append(Effect(edit, share, broken / (len(right) or 1)))
    return False


def _edits_likeliest_first(
    outline: Outline, suspicion: Mapping[Statement, float], lacking: Set[str]
) -> Iterator[Edit]:
    suspects = sorted(suspicion, key=lambda one: -suspicion[one])[:_MOST_STATEMENTS]
    queues = [
        [(-_WORTH[e.odds] - suspicion[one], e) for e in edits_of(one, outline, lacking)]
        for one in suspects
    ]
    seen = set()
    for _, edit in heapq.merge(*queues, key=lambda pair: pair[0]):
        if edit.change not in seen:
            seen.add(edit.change)
            yield edit


def _lines_compiled(statement: Statement) -> int:
    """Estimates how many lines the guest compiles again after an edit to this statement."""
    while statement.parent:
        statement = statement.parent
    node = statement.node
    own = (node.end_lineno or 0) - node.lineno + 1
    return own + len(statement.lines) // 4
