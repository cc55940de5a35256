"""Compares what is made of signs alone, such as Morse code or a grid."""

import itertools
import re
from collections.abc import Iterator, Sequence

from ...results import Topic
from ...sandbox.events import Event, Part, Source
from ...text import shorten, without_escapes
from ..dialogue.dialogue import Dialogue
from ..running.questions import question
from .facts import Facts
from .fault import Fault

_WORDS = re.compile(r"[^\W_]")
_BLANKS = set(" []{}()")
_PLAIN_SIGNS = str.maketrans("\u2013\u2014\u2212\u00b7\u2022", "---..")

Signs = list[str]  # the lines of signs in one run


def signs_in(dialogues: Sequence[Dialogue], beside_values: bool) -> list[Signs]:
    """Returns each run's lines of signs, without those that all runs have, such as rules.

    With `beside_values`, it also leaves out empty lists, and one repeated sign that may underline.
    """
    steps = (enumerate(dialogue.prints) for dialogue in dialogues)
    runs = [[(n > 0, line) for n, step in own for line in _sign_lines(step)] for own in steps]
    usual = set.intersection(*map(set, runs))  # An opening's signs may come again as a result.
    lines = [[pair[1] for pair in run if pair not in usual] for run in runs]
    return [[ln for ln in run if not beside_values or len(set(ln) - _BLANKS) > 1] for run in lines]


def _sign_lines(step: Sequence[Event]) -> Iterator[str]:
    """Yields the signs of each expression, and of each whole print, that has no word."""
    kept = []
    for event in step:
        parts = event.parts or [Part(len(event.text), Source.WORKED_OUT)]
        ends = itertools.accumulate(part.length for part in parts)
        texts = [(p, event.text[end - p.length : end]) for p, end in zip(parts, ends, strict=True)]
        worded = [part for part, text in texts if _WORDS.search(without_escapes(text))]
        holes = {part.hole for part in worded if part.source is not Source.FIXED}
        for part, text in texts:
            is_signs = part.source is not Source.FIXED and part.hole not in holes
            kept.append(text if is_signs or not worded else re.sub(".", "", text))
    lines = without_escapes("".join(kept)).translate(_PLAIN_SIGNS).split("\n")
    return (" ".join(line.split()) for line in lines if line.strip())


def sign_faults(dialogues: Sequence[Dialogue], dues: Sequence[Signs], facts: Facts) -> list[Fault]:
    """Fails signs that are the solution's in some runs and not in others, and asks about the rest.

    If the solution shows any other fact, its signs may be mere decoration, so they never fail.
    """
    gots = signs_in(dialogues, bool(facts.values))
    is_all = not (facts.values or facts.outcomes.all)
    own, right = (set("".join(itertools.chain(*runs))) - {" "} for runs in (gots, dues))
    mine, theirs = (
        [[sign for sign in "".join(lines) if sign in own & right] for lines in runs]
        for runs in (gots, dues)
    )
    has_one_screen = len({tuple(dialogue.steps) for dialogue in dialogues}) == 1
    is_readable = any(signs and signs == due for signs, due in zip(mine, theirs, strict=True))
    faults = []
    for run, (got, due) in enumerate(zip(gots, dues, strict=True)):
        if got != due:
            pair = next(p for p in itertools.zip_longest(got, due) if p[0] != p[1])
            shown, wanted = (f'"{shorten(line, 60)}"' if line else "no more signs" for line in pair)
            text = f"Your program shows {shown} where the solution shows {wanted}."
            if has_one_screen:
                text = "Your program shows the same in every run."
            is_sure = is_all and (has_one_screen or (is_readable and mine[run] != theirs[run]))
            column = " / ".join(dues[0][:3]), " / ".join(gots[0][:3])
            asked = None if is_sure else question(Topic.OTHER_FORM, gots, [column])
            faults.append(Fault(run, dialogues[run].taken, text, got, question=asked))
    return faults
