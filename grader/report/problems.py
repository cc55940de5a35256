"""Turns lost checks into the problems that a student reads about, in text or on a page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from ..results import CheckResult, Place, Status, StudentResult, plain_number
from ..text import counted, listed
from .messages import Part, about_share, lines_of, own_parts, parts_of, until_passed
from .questions import refusal
from .wording import in_points, line_in_words, out_of


@dataclass(frozen=True)
class Problem:
    """Holds the checks that were lost to one cause."""

    checks: list[CheckResult]

    @property
    def names(self) -> str:
        return listed([check.id for check in self.checks])

    def heading(self, source: str) -> str:
        """Returns a title, which has the check's id only if the student's `source` defines it."""
        first, more = self.checks[0], len(self.checks) - 1
        if first.cause == "no_file":
            return "Not handed in"
        if more and first.cause in ("stub", "absent"):
            return f"{'Not written yet' if first.cause == 'stub' else 'Not found'}: {self.names}"
        is_theirs = re.search(rf"\b(def|class) +{re.escape(first.id)}\b", source)
        if not first.goal:
            title = first.id if is_theirs else id_in_words(first.id)
        else:
            title = f"{first.id}: {first.goal}" if is_theirs else first.goal
        return f"{title.removesuffix('.')} (and {counted(more, 'more check')})" if more else title

    @property
    def places(self) -> tuple[Place, ...]:
        return self.checks[0].places

    def where_to_look(self, main: str) -> list[str]:
        """Returns the places and the trace as text. `main` is the file that needs no naming."""
        lines = []
        for place in self.places:
            if not place.quoted:
                lines += [f"Look at {line_in_words(place, main)}. {place.why}"]
                if place.code:
                    lines.append(f"    {place.code}")
        return [*lines, *self.checks[0].trace]

    @property
    def points(self) -> str:
        score = sum((check.score for check in self.checks), Decimal(0))
        most = sum((check.max_score for check in self.checks), Decimal(0))
        return out_of(score, most) if most else "a rule"

    @property
    def parts(self) -> list[Part]:
        """Returns the goal and the explanation, in words that fit one check or several."""
        first = self.checks[0]
        goal = [Part(first.goal, "goal")] if first.goal else []
        if first.hidden and first.cause != "no_file":
            refused = [replace(q, columns=()) for q in first.questions if q.accepted is False]
            hidden = Part("This check is hidden, so its inputs are not shown.")
            share = [Part(about_share(first))] if first.share else []
            return [*goal, hidden, *share, *(Part(refusal(question)) for question in refused[:1])]
        if first.cause == "no_file":
            return [Part(first.message)]
        if len(self.checks) == 1:
            return [*goal, *parts_of(first)]
        if first.cause in ("stub", "absent"):
            state = "not written yet" if first.cause == "stub" else "not in your file"
            return [Part(f"These functions are {state}. Start with {first.id}."), *goal]
        if first.passes_alone:
            until = until_passed(first.unmet)
            return [Part(f"These checks earn nothing {until}. Otherwise they would have passed.")]
        verb = "affects" if any(check.score for check in self.checks) else "costs"
        all_of = "both" if len(self.checks) == 2 else f"all {len(self.checks)}"
        parts = [*own_parts(first), Part(f"This one cause {verb} {all_of} checks.")]
        parts += [Part(f"{one.id}: {about_share(one)}") for one in self.checks if one.share]
        for unmet in dict.fromkeys(check.unmet for check in self.checks if check.unmet):
            held = [check.id for check in self.checks if check.unmet == unmet]
            who = f"checks {listed(held)} also earn" if held[1:] else f"check {held[0]} also earns"
            parts.append(Part(f"The {who} nothing {until_passed(unmet)}."))
        return parts

    def lines(self, main: str) -> list[str]:
        """Returns the whole problem as plain text. `main` is the file that needs no naming."""
        return [*lines_of(self.parts), *self.where_to_look(main)]


def id_in_words(id: str) -> str:
    words = id.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def is_lost(check: CheckResult) -> bool:
    """Says whether a check did not pass, unless the instructor gave it all its points anyway."""
    return not check.bonus and _falls_short(check)


def is_on_offer(check: CheckResult) -> bool:
    """Says whether a bonus still has points to earn. That does not count as a loss."""
    return check.bonus and _falls_short(check)


def _falls_short(check: CheckResult) -> bool:
    if check.status == Status.PASSED:
        return False
    return check.adjusted is None or check.adjusted < check.max_score


def offer_of(check: CheckResult) -> str:
    """Words a bonus as something that can still be earned."""
    left = f"{plain_number(check.max_score - check.score)} more of " if check.score else ""
    offer = f"Bonus on offer: {check.id}, for {left}{in_points(check.max_score)}."
    waits = f"It earns nothing {until_passed(check.unmet)}." if check.unmet else ""
    return " ".join(filter(None, [offer, check.goal, waits]))


def problems_in(checks: Iterable[CheckResult]) -> list[Problem]:
    """Groups lost checks into problems, in the checks' order but with syntax errors first."""
    groups: dict[object, list[CheckResult]] = {}
    for check in filter(is_lost, checks):
        groups.setdefault((check.file, check.cause or _finding(check)), []).append(check)
    ordered = sorted(groups.values(), key=lambda group: group[0].mistake != "syntax_error")
    return [Problem(group) for group in ordered]


def _finding(check: CheckResult) -> object:
    """Returns all that a check found. Where no cause is known, equal findings are one problem."""
    if check.passes_alone:
        return check.unmet
    screens = (check.shown, check.due, check.wrong_runs) if check.pointed else None
    return check.message, screens, check.stand_ins, check.hint, check.unmet, check.questions


def disclosed(student: StudentResult) -> list[CheckResult]:
    """Returns the checks as the student may see them.

    A hidden one has only its name, goal and points, and says whether the instructor refused its
    wording.
    """
    return [
        _without_hidden_details(check) if check.hidden and check.cause != "no_file" else check
        for check in student.checks
    ]


def _without_hidden_details(check: CheckResult) -> CheckResult:
    return replace(
        check.as_declared(Status.PASSED if check.status == Status.PASSED else Status.FAILED),
        cause=f"hidden {check.id}",
        adjusted=check.adjusted,
        questions=check.questions,
        share=None if check.unmet else check.share,
    )


def is_flawless(student: StudentResult) -> bool:
    required = [check for check in student.checks if not check.bonus]
    return bool(required) and all(
        check.status == Status.PASSED and check.score >= check.max_score for check in required
    )
