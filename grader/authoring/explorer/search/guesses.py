"""Sets aside the cases that rest on a guess, so that a program which differs on them is held.

One kind has a made-up word for a choice that the code leaves to an `else`. After
`if season == "summer"`, a right program may test for "winter", which the solution lacks. The other
kind starts with data in the program's own file, which a right program may lay out otherwise.
"""

import re
from collections import Counter
from collections.abc import Mapping

from ..running.refusals import REFUSAL
from ..running.scripted_io import END_OF_INPUT
from ..values.texts import Text
from .case_pool import CasePool, TriedCase
from .comparison_log import normalized

_NO = re.compile(
    r"(?i)raised|incorr|wrong|again|please|must|\b(no|not|n[aã]o|false)\b|n't|^status$"
)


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


def _cases_with_a_guessed_word(cases: list[TriedCase], choice: Text) -> list[TriedCase]:
    """Returns the cases with a word that is no option or example, unless any word will do there.

    Any will do as an item of a loop, as a name that is tested for just one other, and where the
    solution refuses it.
    """
    named = {*map(normalized, (END_OF_INPUT, *choice.options, *choice.examples))}
    words = {case: [*map(normalized, case.values.get(choice, ()))] for case in cases}
    unnamed = [case for case in cases if not named.issuperset(words[case])]
    is_shown_again = any(
        word[1:] and re.search(rf"(?i)\b{re.escape(word)}\b", case.behaviour.screen)
        for case in unnamed
        for word in set(words[case]) - named
    )
    is_repeated = any(own[1:] for own in words.values())
    ends_a_loop = all(named.isdisjoint(own[:-1]) for own in words.values())
    is_an_item = is_repeated and (ends_a_loop or is_shown_again)
    is_a_name = is_shown_again and not choice.options[1:]
    return [] if is_an_item or is_a_name or _are_refused(unnamed, words) else unnamed


def _are_refused(unnamed: list[TriedCase], words: Mapping[TriedCase, list[str]]) -> bool:
    """Returns whether nearly all these cases have a line that says no, and most others lack it."""
    others = [case for case in words if case not in unnamed]
    own, theirs = (
        Counter(line for case in cases for line in _lines_of(case, words[case]))
        for cases in (unnamed, others)
    )
    return any(
        own[line] >= 0.9 * len(unnamed) and theirs[line] <= 0.5 * len(others)
        for line in own
        if REFUSAL.search(line) or _NO.search(line)
    )


def _lines_of(case: TriedCase, words: list[str]) -> set[str]:
    """Returns what a case shows and gives, line by line, without its numbers and these words."""
    lines = re.split(f"[\n{END_OF_INPUT}]", case.behaviour.screen)
    lines += [*map(repr, case.behaviour.results), case.behaviour.ending]
    left_out = "|".join([r"[-\d.,]", *(rf"\b{re.escape(word)}\b" for word in words)])
    return {re.sub(left_out, "", line, flags=re.IGNORECASE) for line in lines}
