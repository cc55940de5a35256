"""Carries out the grader's request to explore some subjects of one solution.

The request and the reply are plain data, which `cases/exploring.py` describes.
"""

import ast
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .choosing import catching, covering, spread
from .explorer import Explorer, Message
from .goals import ALL_KINDS, RULES, WAYS
from .picks import Oddity
from .search import Found, Search
from .solution import Version
from .subjects import Class
from .world import replacing_the_outside

_TYPICAL = 4
_MOST_GIVEN = 6  # of the instructor's own examples
_OFFERED = 6  # cases for one bug, which the grader then tries with `agree`


@dataclass
class _Result:
    """Holds the search for one subject, and the cases that were chosen from it."""

    search: Search
    public: list[Found]
    pool: list[Found]  # the shortest first
    bugs: dict[int, list[Found]] = field(default_factory=dict)


def explore(request_file: str) -> list[Message]:
    """Searches for each subject's cases, tries the planted bugs on them, and returns a reply."""
    with open(request_file, encoding="utf-8") as file:
        request = json.load(file)
    with replacing_the_outside():
        explorer = Explorer(request["source"], request["examples"], request["samples"])
        results = []
        for order in request["subjects"]:
            search, given = explorer.search(order)
            if not order["name"] and not request["checks_program"]:
                search.pool = {}
            results.append(_chosen(search, given[:_MOST_GIVEN]))
        starts = _statement_starts(ast.parse(request["source"]))
        for number, (line, source) in enumerate(request["bugs"]):
            # What a bug does to a picture cannot be seen here.
            bug = None if explorer.draws else Version(source, traced=False)
            if request["offers"]:
                _offer(results, number, bug, starts.get(line, 0))
            elif bug:
                _catch(results, bug, starts.get(line, 0))
        return [_reply(result, request["others"]) for result in results]


def _statement_starts(tree: ast.Module) -> dict[int, int]:
    """Returns the first line of each line's statement, for those statements that are traced."""
    classes = [top for top in tree.body if isinstance(top, ast.ClassDef)]
    untraced = [*tree.body, *(node for owner in classes for node in owner.body)]
    return {
        line: node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and node not in untraced
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }


def _times(search: Search) -> int:
    """Returns how many cases must take each branch. It takes two to read a screen's outcome."""
    return 2 if search.subject.kind == "scripts" else 1


def _chosen(search: Search, given: list[Found]) -> _Result:
    rest = [found for key, found in search.pool.items() if key not in {one.key for one in given}]
    public = covering(rest, _TYPICAL - len(given[:2]), _times(search), ALL_KINDS, given)
    return _Result(search, public, sorted(search.pool.values(), key=lambda found: found.cost))


def _catch(results: list[_Result], bug: Version, line: int) -> None:
    """Adds a case for the bug unless one catches it. A function's check goes before a caller's."""
    if not any(next(catching(bug, line, result.public), None) for result in reversed(results)):
        for result in reversed(results):
            if found := next(catching(bug, line, result.pool), None):
                result.public.append(found)
                return


def _offer(results: list[_Result], number: int, bug: Version | None, line: int) -> None:
    """Notes for each subject a few of the cases in which this bug shows."""
    for result in results:
        if reaching := [found for found in result.pool if not line or line in found.trace.lines]:
            showing = list(catching(bug, line, reaching)) if bug else reaching
            result.bugs[number] = spread(showing, _OFFERED)


def _own_words(found: Found, prompts: list[str]) -> set[str]:
    """Returns the words on the screen that are neither a prompt's nor were typed."""
    given = " ".join([*prompts, *found.case.script.answers])
    return set(re.findall(r"\w\w+", found.conduct.screen)) - set(re.findall(r"\w\w+", given))


def _reply(result: _Result, more: int) -> Message:
    search, subject, pool = result.search, result.search.subject, result.pool
    taken = {found.key for found in result.public}
    rest = [found for key, found in search.pool.items() if key not in taken]
    is_quick = subject.kind == "calls"
    hidden = covering(rest, 8 if is_quick else 4, _times(search), ALL_KINDS if is_quick else RULES)
    others = covering(pool, _TYPICAL, 3, ALL_KINDS) if more else []
    unsettled = sorted(search.open if pool else [], key=lambda pair: -pair[1].cost)
    shortest = {k: f for k, f in unsettled if f.key not in search.pool and not f.conduct.refused}
    shortest.pop(Oddity.LARGE, None)  # Nobody would want it as a case.
    others += dict.fromkeys(shortest.values()) if more else []
    others += [found for found in spread(pool, more) if found not in others]

    def written(cases: Sequence[Found]) -> list[Any]:
        return [
            (subject.written(one.case, one.conduct), [repr(g) for g in one.goals if g[0] in WAYS])
            for one in sorted(cases, key=lambda one: (len(one.key), one.key))
        ]

    files, answers = search.setting.files, search.setting.answers.values()
    prompts = [answer.prompt for answer in answers if answer.prompt and answer.can_end]
    used = dict.fromkeys(name for found in result.public for name in found.case.script.files)
    return {
        "name": subject.name,
        "kind": subject.kind,
        "public": written(result.public),
        "hidden": written(hidden),
        "open": [(str(kind), written([found])) for kind, found in sorted(shortest.items())],
        "others": written(others[: more or None]),
        "bugs": [(number, written(cases)) for number, cases in result.bugs.items()],
        "lines": sorted({line for found in pool for line in found.trace.lines}),
        "accident": "".join(text for text, _ in Counter(search.accidents).most_common(1)),
        "guessed": [name for one in subject.signatures for name in one.guessed],
        "guessed_files": [n for n in (used if pool else [*files][-1:]) if files[n].is_guessed],
        "whole_numbers": [a.prompt for a in answers if getattr(a.parts, "could_have_decimals", 0)],
        "prompts": prompts,
        "changes_arguments": any(
            before != after and not isinstance(value, list | dict | set)
            for before, value, after in (f.conduct.results for f in pool if subject.kind == "calls")
        ),
        "outcomes": len({repr(subject.outcome(found.conduct)) for found in result.public}),
        "shows_only_signs": not any(_own_words(found, prompts) for found in pool),
        "attributes": subject.use.attributes if isinstance(subject, Class) else [],
    }
