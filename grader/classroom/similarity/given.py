"""Collects the code and words that the instructor gave everyone, which never count as shared."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from .fingerprints import hashes
from .oddities import words_in
from .syntax import syntax_runs
from .tokens import pieces, token_runs

_CODE = re.compile(
    r"^ *(?P<fence>```|~~~).*\n(?P<fenced>(?s:.*?))^ *(?P=fence)"
    r"|(?P<indented>(?:^(?: {4}|\t).*\n+)+)|`(?P<inline>[^`\n]+)`",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^ *(?:>>>|\.\.\.) (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Given:
    """Holds every hash of the given code, and all the given words in their order."""

    hashes: frozenset[int] = frozenset()
    words: str = ""


def given_in(sources: Iterable[str], handout: str = "") -> Given:
    """Returns the hashes and words of the given sources, and of the handout and its code."""
    sources = list(sources)
    found: set[int] = set()
    for source in [*sources, *_code_snippets_in(handout)]:
        # What has no effect in a stub or an excerpt may have one in a student's program.
        forms = syntax_runs(source), syntax_runs(source, keep_padding=True)
        for runs in (*forms, token_runs(list(pieces(source)))):
            found.update(*map(hashes, runs or ()))
    words = (word for text in [*sources, handout] for word in words_in(text))
    return Given(frozenset(found), f" {' '.join(words)} ")


def _code_snippets_in(handout: str) -> Iterable[str]:
    for found in _CODE.finditer(handout + "\n"):
        code = textwrap.dedent(found["fenced"] or found["indented"] or found["inline"] or "")
        yield "\n".join(_PROMPT.findall(code)) or code
