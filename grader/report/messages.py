"""Puts the parts of a check's result together as the message that people read."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..results import CheckResult, Status, plain_number
from ..text import counted, listed
from .questions import advice, refusal
from .wording import in_points

_SIDE_BY_SIDE = 79  # two screens that are wider together go one above the other


class Part(NamedTuple):
    """Represents one or more lines of a message. A page draws each kind in a way of its own."""

    text: str
    kind: Literal["text", "goal", "hint", "screens"] = "text"


def message_of(check: CheckResult) -> str:
    return "\n".join(lines_of(parts_of(check)))


def lines_of(parts: Iterable[Part]) -> list[str]:
    """Returns the parts as plain text. An indented line quotes code or the screen."""
    labels = {"goal": "Goal: ", "hint": "Hint: "}
    return [line for text, kind in parts for line in (labels.get(kind, "") + text).split("\n")]


def parts_of(check: CheckResult) -> Iterator[Part]:
    """Yields the parts of a check's message: its unmet needs, its own fault, and its share."""
    if check.status == Status.PASSED:
        if check.stand_ins:
            yield Part(f"Points kept: only your {listed(check.stand_ins)} made it go wrong.")
        return
    if check.unmet:
        alone = "It would not have passed anyway:"
        if check.passes_alone:
            alone = "Otherwise it would have passed."
        yield Part(f"This check earns nothing {until_passed(check.unmet)}. {alone}")
    yield from own_parts(check)
    if check.share and not check.passes_alone:
        yield Part(about_share(check))


def own_parts(check: CheckResult) -> Iterator[Part]:
    """Yields what is wrong in a lost check itself, whatever became of the checks that it needs."""
    if check.passes_alone:
        return
    if check.message:
        yield Part(check.message)
    if check.pointed:
        yield Part(side_by_side(check.shown, check.due, check.pointed, check.of_files), "screens")
    if check.wrong_runs:
        wrong, runs = check.wrong_runs
        every = "both" if runs == 2 else f"all {runs}"
        yield Part(f"It is wrong for {every if wrong == runs else f'{wrong} of the {runs}'} runs.")
    if check.stand_ins:
        yield Part(f"This was tried with a correct {listed(check.stand_ins)} in place of yours.")
    if refused := [question for question in check.questions if question.accepted is False]:
        yield from (Part(refusal(question)) for question in refused)
    else:
        unanswered = [question for question in check.questions if question.accepted is None]
        yield from (Part(text, "hint") for text in advice(unanswered))
    if check.hint:
        yield Part(check.hint, "hint")


def about_share(check: CheckResult) -> str:
    """Says how many cases of a check with partial credit are right, and what that earned."""
    assert check.share
    cases = f"{check.cases_right:,} of {counted(check.share.cases, 'case')}"
    if check.share.is_constant:
        return f"It gives one and the same answer every time, so its {cases} earn nothing."
    right = f"It is right for {cases}{' so far' if check.doubtful else ''}"
    if check.unmet:
        return f"{right}."
    return f"{right}, which earns {plain_number(check.gave)} of {in_points(check.max_score)}."


def until_passed(checks: tuple[str, ...]) -> str:
    return f"until {listed(checks)} {'pass' if len(checks) > 1 else 'passes'}"


def side_by_side(shown: str, due: str, pointed: tuple[int, int], of_files: bool) -> str:
    left = ["Your file:" if of_files else "Your screen:", *_lines_with_arrow_at(shown, pointed[0])]
    right = ["The solution's:", *_lines_with_arrow_at(due, pointed[1])]
    width, lines = max(map(len, left)) + 3, [*left, *right]
    if width + max(map(len, right)) <= _SIDE_BY_SIDE:
        rows = itertools.zip_longest(left, right, fillvalue="")
        lines = [f"{own:{width}}{solutions}" for own, solutions in rows]
    return "\n".join(f"    {line}".rstrip() for line in lines)


def _lines_with_arrow_at(text: str, row: int) -> list[str]:
    lines = (text or "(nothing)").split("\n")
    return [f"{'>' if text and at == row else ' '} {line}" for at, line in enumerate(lines)]
