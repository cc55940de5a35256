"""Runs `grade new --solution`, and prints what it made."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..authoring.cases.exploring import Explored, Kind
from ..authoring.drafting.disputes import Dispute
from ..authoring.drafting.draft import EDGE_CASES, Draft
from ..authoring.drafting.making import NewAssignment, make_assignment
from ..authoring.drafting.one_file import FileDrafts
from ..authoring.drafting.own_tests import make_test_assignment, tests_to_be_written
from ..errors import InputError
from ..sandbox.isolation import Isolation
from ..text import counted, listed, printable, shorten
from .console import showing_progress

_NOUNS = {Kind.CALLS: "call", Kind.SCRIPTS: "script", Kind.STORIES: "case"}


def new_from_solution(
    root: Path, name: str, paths: Sequence[Path], class_path: Path | None, isolation: Isolation
) -> None:
    if tests := tests_to_be_written(name, paths):
        _print_written(root, make_test_assignment(root, name, tests, isolation))
        print(printable(f"Read the mistakes in assignments/{name}/, and give each its own hint."))
        return
    with showing_progress() as progress:
        made = make_assignment(root, name, paths, class_path, isolation, progress)
    if not made.drafts:
        lines = [line for file in made.files for line in _explain_missing_checks(file)]
        lines = lines or ["It has no function, class or program to check."]
        raise InputError("\n".join(["No check could be made, so nothing was written.", *lines]))
    _print_written(root, made.paths)
    width = max(len(draft.id) for draft in made.drafts)
    for draft in made.drafts:
        cases = counted(len(draft.public), _NOUNS[draft.found.kind])
        hidden = f", and {len(draft.hidden)} hidden" if draft.hidden else ""
        print(printable(f"  {draft.id:{width}}  {draft.points:>3} points  {cases}{hidden}"))
    if remarks := list(dict.fromkeys(_advice_on_drafts(made))):
        print(printable("\n" + "\n".join(remarks)))
    is_inside = root.resolve() in (Path.cwd(), *Path.cwd().parents)
    course = "" if is_inside else f" --course {shlex.quote(str(root))}"
    submissions = shlex.quote(str(class_path)) if class_path else "SUBMISSIONS"
    print(printable(f"\nRead the cases in assignments/{name}/, and then run:"))
    print(printable(f"  grade {submissions} -a {name}{course}\n  grade suggest"))


def _print_written(root: Path, paths: Sequence[str]) -> None:
    print(printable(f"Wrote, in the course {root.resolve()}:"))
    print(printable("".join(f"  {path}\n" for path in paths)))


def _advice_on_drafts(made: NewAssignment) -> Iterator[str]:
    for file in made.files:
        yield from _explain_missing_checks(file)
        if lines := list(map(str, file.unreached)):
            where = f"line{'s' if lines[1:] else ''} {listed(lines, most=12)} of {file.path}"
            yield f"No case reaches {where}. An example that gets there would help."
        for name, calls in file.class_examples.items():
            yield f"Many students have {shorten(calls[0], 80)}, so {name} has cases like it."
        if file.has_trial:
            yield f"The top level of {file.path} takes no input, so it has no check."
        for draft in file.drafts:
            yield from _cautions_about_draft(draft)
    if helpers := [draft.found.name for draft in made.drafts if draft.is_helper]:
        yield (
            f"You will be asked about students who do without {listed(helpers)}. If your handout "
            "names one, delete its helper=True. If not, you may delete its checks."
        )
    if guessed := [draft.id for draft in made.drafts if draft.found.guessed]:
        yield (
            f"Without an example, the arguments of {listed(guessed, most=12)} are a guess. If a "
            "check's cases look wrong, put one call into that docstring and start again."
        )
    if freed := [draft.id for draft in made.drafts if "arguments" in draft.options]:
        yield (
            f"Students may change what is given to {listed(freed)}. If your handout forbids that, "
            "delete arguments=False."
        )
    if kinds := {kind for draft in made.drafts for kind in draft.found.open}:
        inputs = ", ".join(words for kind, words in EDGE_CASES.items() if kind in kinds)
        yield (
            "Some cases are only comments in checks.py, since the solution has no branch for "
            f"them ({inputs}). Add those that your handout settles."
        )
    if made.data:
        yield (
            f"Students will see all or parts of {listed(made.data)}. If that is "
            "private, put made-up data beside the solution and start again."
        )
    if made.unasked:
        yield f"There is no check for {listed(made.unasked)}, which most students do not have."
    yield from map(_describe_dispute, made.disputes)
    for check, (agreeing, students) in made.unpopular.items():
        yield (
            f"Only {agreeing} of {students} students agree on even half the cases of {check}. "
            "Do those cases fit the handout?"
        )
    if made.students and not made.disputes and not made.unpopular:
        yield f"Among {counted(made.students, 'student')}, no case is missed by many."


def _explain_missing_checks(file: FileDrafts) -> Iterator[str]:
    return (
        _explain_missing_check(found, shorten(cause, 300).rstrip("."), file)
        for found, cause in file.gaps
    )


def _explain_missing_check(found: Explored, cause: str, file: FileDrafts) -> str:
    if file.fetches:
        example = "a check of your own, with script(web={address: text})"
    elif found.guessed_files:
        example = f"a sample {found.guessed_files[0]} beside the solution"
    elif file.draws:
        example = "a check of your own, with script(draws=...) or expect_fair"
    elif found.name:
        example = f"a call in its docstring, as in {found.name}({', '.join(found.guessed)})"
    else:
        example = "a run in the docstring at its top, with what is typed after each prompt"
    if found.public and found.kind == Kind.SCRIPTS:
        cause = f"with the inputs that were found, {cause}"
    elif found.public and cause == found.crash.rstrip("."):
        cause = f"nearly every input ended in {cause}"
    elif not found.public:
        cause = f"every input ended in {cause}" if cause else "no input led to a definite end"
    subject = found.name or f"the program {file.path}"
    return f"There is no check for {subject}: {cause}. One example would help: {example}."


def _cautions_about_draft(draft: Draft) -> Iterator[str]:
    found = draft.found
    for name in found.guessed_files:
        if "://" in name:
            yield f"What {name} holds is a guess. Make sure that its cases look like the real page."
            continue
        held = " Students who fail by its columns are held." if name in found.guessed_tables else ""
        yield (
            f"What {name} holds is a guess.{held} It is better to put a sample beside the "
            "solution, and start again."
        )
    if prompts := listed([f'"{shorten(one, 40)}"' for one in found.whole_numbers], most=4):
        yield f"Only whole numbers are typed at {prompts}. If decimals count, add a script."
    if found.attributes:
        yield f"{draft.id} reads {listed(found.attributes)}, so students must use those names."
    if found.outcomes == 1 < len(draft.public):
        yield (
            f"Every case of {draft.id} has the same outcome, so a program that always gives it "
            "would pass. An example with another outcome would help."
        )
    if draft.guesses:
        yield (
            f"{draft.id}_guessed has what only your handout can settle: the word for a choice that "
            "is left to an else, or the layout of the program's own file. Correct its cases and "
            "delete guess=True, or you will be asked about students who differ on them."
        )
    if draft.must_recurse:
        yield f"{draft.id} must use recursion. If your handout does not say so, delete expect_code."
    if within := draft.options.get("within"):
        yield f"{draft.id} only comes near its result, so students may be {within} off."
    if "match" in draft.options:
        yield f"{draft.id} works out no value, so students must print the same text."


def _describe_dispute(dispute: Dispute) -> str:
    finding = (
        f"{dispute.differing} of the {dispute.students} students who mostly agree on "
        f"{dispute.check} differ on {shorten(dispute.case.expression, 200)}."
    )
    if dispute.stays:
        return f"{finding} The solution has a branch for it, so it is a common bug, and stays."
    return f"{finding} The handout may be silent there, so it is only a comment in checks.py."
