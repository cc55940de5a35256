"""Sets aside the cases in which any word stands for a choice that the code leaves to an `else`.

After `if season == "summer"`, a right program may test for "winter", which the solution lacks.
"""

import re

from ..running.scripted_io import END_OF_INPUT
from ..values.texts import Text
from .case_pool import CasePool, TriedCase
from .comparison_log import normalized

_REFUSAL = r"(?i)raised|error|erro\b|inv[aá]l|incorr|unknown|wrong|sorry|denied|\b(no|not|false)\b"


def set_aside_unnamed_choices(pool: CasePool) -> None:
    """Moves those cases to `pool.guesses`, unless the solution refuses the word or needs them."""
    choices = [s for s in pool.sources if isinstance(s, Text) and s.options and s.is_category]
    guesses = [
        case
        for case in pool.cases.values()
        if any(_is_unnamed(case, one) for one in choices) and not _is_refused(case)
    ]
    if len(guesses) < len(pool.cases):
        pool.guesses = [pool.cases.pop(case.text) for case in guesses]


def _is_unnamed(case: TriedCase, choice: Text) -> bool:
    """Returns whether the choice is asked once, and gets a word that is no option or example."""
    word, *later = map(normalized, case.values.get(choice, [END_OF_INPUT]))
    named = map(normalized, (END_OF_INPUT, *choice.options, *choice.examples))
    # A word that the solution shows again, such as a name, may be any.
    return not later and word not in named and word not in case.behaviour.screen.lower()


def _is_refused(case: TriedCase) -> bool:
    shown = f"{case.behaviour.screen.rpartition(END_OF_INPUT)[2]} {case.behaviour.results}"
    return bool(case.behaviour.ending or re.search(_REFUSAL, shown))
