"""Sets aside the cases that rest on a guess, so that a program which differs on them is held.

One kind has a made-up word for a choice that the code leaves to an `else`. After
`if season == "summer"`, a right program may test for "winter", which the solution lacks. The other
kind starts with data in the program's own file, which a right program may lay out otherwise.
"""

import re
from collections.abc import Iterator

from ..running.refusals import REFUSAL
from ..running.scripted_io import END_OF_INPUT
from ..values.texts import Text
from .case_pool import CasePool, TriedCase
from .comparison_log import normalized


def set_aside_guesses(pool: CasePool) -> None:
    """Moves those cases to `pool.guesses`, unless there are no others."""
    cases = list(pool.cases.values())
    own_files = [name for name, file in pool.inputs.files.items() if file.is_own]
    guesses = {case for case in cases if any(map(case.script.files.get, own_files))}
    for source in pool.sources:
        if isinstance(source, Text) and source.options and source.is_category:
            guesses.update(_cases_with_a_guessed_word(cases, source))
    if len(guesses) < len(cases):
        pool.guesses = [pool.cases.pop(case.text) for case in cases if case in guesses]


def _cases_with_a_guessed_word(cases: list[TriedCase], choice: Text) -> Iterator[TriedCase]:
    """Yields the cases with a word that is no option or example, unless the solution refuses it.

    A refusal is a line that comes only after such words, and speaks of an error.
    """
    named = {*map(normalized, (END_OF_INPUT, *choice.options, *choice.examples))}
    words = {case: [*map(normalized, case.values.get(choice, ()))] for case in cases}
    unnamed = [case for case in cases if not named.issuperset(words[case])]
    is_repeated = any(own[1:] for own in words.values())
    is_shown_again = any(
        word not in named and re.search(rf"(?i)\b{re.escape(word)}\b", case.behaviour.screen)
        for case in unnamed
        for word in words[case]
        if word[1:]
    )
    # Any word will do where the options are a lone password, or only end a loop of items.
    if (is_repeated + is_shown_again + (len(choice.options) < 2)) >= 2:
        return
    usual = {line for case in cases if case not in unnamed for line in _lines_of(case, words[case])}
    for case in unnamed:
        own = _lines_of(case, words[case]) - usual
        if not (case.behaviour.ending or any(map(_is_a_no, own))):
            yield case


def _is_a_no(line: str) -> bool:
    return bool(REFUSAL.search(line)) or "False" in line


def _lines_of(case: TriedCase, words: list[str]) -> set[str]:
    """Returns what a case shows and gives, line by line, without its numbers and these words."""
    lines = re.split(f"[\n{END_OF_INPUT}]", case.behaviour.screen)
    lines += map(repr, case.behaviour.results)
    left_out = "|".join([r"[-\d.,]", *(rf"\b{re.escape(word)}\b" for word in words)])
    return {re.sub(left_out, "", line, flags=re.IGNORECASE) for line in lines}
