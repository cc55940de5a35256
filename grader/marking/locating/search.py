"""Tries small edits, the likeliest first, for those that make the check pass."""

import heapq
from collections.abc import Iterator, Mapping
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


def edits_of(statement: Statement, outline: Outline) -> list[Edit]:
    if len(statement.parts) > _MOST_PARTS:
        return []
    candidates = Candidates(
        outline.names_for(statement),
        outline.attributes_for(statement),
        outline.unset_names(statement),
    )
    edits = [*statement_edits(statement, candidates), *expression_edits(statement, candidates)]
    return sorted(edits, key=lambda edit: -_WORTH[edit.odds])[:_MOST_EDITS]


def search(study: Study, outline: Outline, suspicion: Mapping[Statement, float]) -> Findings:
    findings, sample = Findings(), study.sample
    wrong, right = list(sample.wrong), list(sample.right)
    is_costly = study.work_for_a_try * _FEWEST_TRIES > study.work_left
    first = wrong[: _FIRST_LOOK if study.cases.come_at_once else 1]
    for edit in _in_order(outline, suspicion):
        if study.work_left <= study.work_for_a_try:
            break
        if edit.statement in findings.cures or (is_costly and edit.odds > Odds.COMMON):
            continue
        study.change(edit.change, _lines_compiled(edit.statement))
        if not (mended := study.rights(first)):
            if study.progress:
                findings.effects.append(Effect(edit, study.progress, 0))
            continue
        mended += study.rights(wrong[len(first) :])
        broken = len(right) - study.rights(right)
        share = mended / len(wrong)
        if share == 1 and not broken:
            if study.passes():
                if spoils := study.spoils_another():
                    continue
                if spoils is None and study.cases.count == 1:
                    findings.unconfirmed.add(edit.statement)
                findings.cures[edit.statement] = edit
                if edit.odds <= Odds.COMMON or len(findings.cures) == MAX_PLACES:
                    break
                continue
            share = study.progress or share
        if study.work_left > 0:
            findings.effects.append(Effect(edit, share, broken / (len(right) or 1)))
    return findings


def _in_order(outline: Outline, suspicion: Mapping[Statement, float]) -> Iterator[Edit]:
    suspects = sorted(suspicion, key=lambda one: -suspicion[one])[:_MOST_STATEMENTS]
    queues = [
        [(-_WORTH[e.odds] - suspicion[one], e) for e in edits_of(one, outline)] for one in suspects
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
