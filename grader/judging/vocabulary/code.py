"""`expect_code` and `read_code` let a check set rules about how a program is written."""

import ast
import builtins
import difflib
import keyword
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...errors import AuthorError
from ...sandbox import trees
from ...text import listed
from ..code_rules.subject import Subject, find_subject, too_large
from ..code_rules.survey import WORDS, Use
from ..objects.handle import ObjectHandle
from ..objects.steps import steps_of
from ..running.failure import Failure
from ..running.places import MAX_PLACES, place_in, quoted_line
from ..running.session import Session
from ..running.values import fingerprint
from .handles import Function, ProgramHandle

_ENTRY = re.compile(r"\.?[^\W\d]\w*(\.\w+)*")
_IN_WORDS = {
    "loop": "a loop",
    "for": "a for loop",
    "while": "a while loop",
    "class": "a class",
    "try": "a try statement",
    "with": "a with statement",
    "global": "a global statement",
    "docstring": "a docstring",
}

Code = ProgramHandle | Function | ObjectHandle


@dataclass(frozen=True)
class Source:
    """Holds the code of a file or of one definition. The tree has the file's line numbers."""

    text: str
    tree: ast.AST


def read_code(student: Code) -> Source:
    """Returns the text and the syntax tree of the student's file, function, class or method."""
    subject = _subject(student)
    scope = subject.scopes[0]
    text = subject.session.program.files[scope.file].decode()
    if isinstance(node := scope.node, ast.stmt | ast.expr):
        first = min(one.lineno for one in [node, *getattr(node, "decorator_list", ())])
        text = "".join(f"{line}\n" for line in text.split("\n")[first - 1 : node.end_lineno])
    # The check gets a copy, because other checks read the same tree.
    return Source(text, trees.rebuilt(trees.flattened(node) or []))


def expect_code(student: Code, uses: Iterable[str] = (), avoids: Iterable[str] = ()) -> None:
    """Fails unless the code, with the helpers that it can reach, keeps these rules."""
    uses, avoids = _validated_entries(uses), _validated_entries(avoids)
    if not uses and not avoids:
        raise AuthorError('expect_code needs a rule, as in uses=["recursion"] or avoids=["loop"].')
    subject = _subject(student)
    try:
        faults = list(_faults(subject, uses, avoids))
    except RecursionError:
        raise too_large() from None
    if subject.session.is_solution:
        subject.session.evidence.warnings += _unknown(subject, avoids)
    if sure := [fault for fault in faults if not fault.doubtful]:
        places = [place for fault in sure for place in fault.places]
        raise Failure(
            "\n".join(fault.message for fault in sure),
            behaviour=fingerprint([fault.behaviour for fault in sure]),
            places=tuple(dict.fromkeys(places))[:MAX_PLACES],
            final=True,
        )
    if faults:
        subject.session.evidence.add_doubt(faults[0])


def _faults(subject: Subject, uses: list[str], avoids: list[str]) -> Iterator[Failure]:
    """Yields a failure for each rule that the code breaks, or may break."""
    survey, who = subject.survey(), subject.path or "Your program"
    unseen = [] if subject.session.is_solution else survey.runs_own_text()

    def uses_of(entry: str) -> list[Use]:
        if entry == "docstring":
            return [Use(scope, scope.code[0][0]) for scope in subject.documented()]
        return survey.uses_of(entry)

    for entry in avoids:
        if found := uses_of(entry) or survey.imports[entry]:
            yield _broken(subject, who, entry, found[0])
    for entry in uses:
        if not (found := uses_of(entry)) or not found[0].sure:
            verb = "have" if entry == "docstring" else "use"
            but = "it is not clear that it does" if found else "does not"
            message = f"{who} should {verb} {_IN_WORDS.get(entry, entry)}, but {but}."
            if found or not unseen or entry == "docstring":
                yield _rule_failure(message, f"lacks {entry}", sure=not found)
    if unseen and {*uses, *avoids} != {"docstring"}:
        yield _doubt_about_text_run_as_code(subject, who, unseen[0])


def _doubt_about_text_run_as_code(subject: Subject, who: str, use: Use) -> Failure:
    program, file, line = subject.session.program, use.scope.file, getattr(use.node, "lineno", 1)
    message = (
        f"{who} runs a text as code on {program.where(file, line)}, so we cannot tell whether it "
        f"keeps the rule:\n{quoted_line(program, file, line)}"
    )
    return Failure(message, doubtful=True, doubt="it runs its own text as code", final=True)


def _broken(subject: Subject, who: str, entry: str, use: Use) -> Failure:
    """Returns the failure for a use of something that the code should avoid."""
    program, file, line = subject.session.program, use.scope.file, getattr(use.node, "lineno", 1)
    what = _IN_WORDS.get(entry, entry)
    is_comprehension = entry == "loop" and isinstance(use.node, ast.expr)
    why = ", where a comprehension counts as one" if is_comprehension else ""
    where = program.where(file, line)
    if subject.path and use.scope.name and use.scope not in subject.scopes:
        where += f", in {use.scope.name}"
    message = (
        f"{who} should not use {what}, but {'does' if use.sure else 'may do so'} on {where}{why}:\n"
        f"{quoted_line(program, file, line)}"
    )
    fault = _rule_failure(message, f"has {entry}", use.sure)
    fault.places = (place_in(program, file, line, f"This uses {what}.", quoted=True),)
    return fault


def _rule_failure(message: str, behaviour: str, sure: bool) -> Failure:
    doubt = "" if sure else "it cannot tell which method a call leads to"
    return Failure(message, behaviour=behaviour, doubtful=not sure, doubt=doubt, final=True)


def _validated_entries(given: Iterable[str]) -> list[str]:
    entries = [given] if isinstance(given, str) else list(given)
    for entry in entries:
        if not isinstance(entry, str) or not _ENTRY.fullmatch(entry) or _is_no_name(entry):
            raise AuthorError(
                f"expect_code cannot look for {entry!r}. It takes {listed(WORDS, 'or')}; "
                "a function such as sorted, a method such as .sort, or a module such as math."
            )
    return entries


def _is_no_name(entry: str) -> bool:
    """Returns whether the entry, like `if` or `loops`, names nothing that a rule could find."""
    return entry not in WORDS and (
        keyword.iskeyword(entry) or entry in ("loops", "recursive", "comprehension")
    )


def _unknown(subject: Subject, avoids: list[str]) -> list[str]:
    """Warns of each name in `avoids` that looks misspelt, since every program would pass it."""
    known = {
        *WORDS,
        *dir(builtins),
        *sys.stdlib_module_names,
        *subject.key.functions,
        *subject.key.nouns,
    }
    near = {
        entry: difflib.get_close_matches(entry, known, 1, 0.8)
        for entry in avoids
        if entry not in known
    }
    return [
        f"avoids {entry}. Did you mean {names[0]}?"
        for entry, names in near.items()
        if names and "." not in entry
    ]


def _subject(student: Code) -> Subject:
    """Finds the code that a check's `student`, function, class or method stands for."""
    steps, path = None, ""
    if isinstance(student, ProgramHandle):
        steps = student._steps
    elif isinstance(student, Function):
        steps, path = student.steps, student.name
    elif isinstance(student, ObjectHandle):
        steps = steps_of(student)
        path = str(steps.prompt.name_of(student._handle_ref))
    if steps is None or not isinstance(runner := steps.runner, Session):
        raise AuthorError("rules about code are for student, or a function, class or method of it.")
    try:
        return find_subject(runner, steps.key, path)
    except RecursionError:
        raise too_large() from None
