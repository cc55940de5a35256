"""Drafts the checks for one file of a solution."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...course.starter import marked_lines
from ...sandbox.program import Program
from ...text import one_line
from ..cases.comparer import Comparer
from ..cases.exploring import Explored, Kind, Request, Task, explore
from ..explorer.inputs.reach import code_reached
from ..mutants import mutants, slips
from .approximations import options_for_approximation
from .class_examples import examples_from_class
from .draft import EDGE_CASES, Draft
from .tasks import (
    Definition,
    is_left_to_write,
    is_program,
    main_program,
    names_used_by_others,
    tasks_in,
    unreached_lines,
)

_ABOUT_ARGUMENTS = r"(?i)in.place|modif|mutat|\b(un)?chang|original|\bcopy|intact|\bnew (list|dict)"
_ABOUT_RECURSION = r"(?i)r[eé][ck]ur(s|\b)"
_COPIES = r"copy\(|\[:\]"


@dataclass
class FileDrafts:
    """Holds the checks for one file, and what they leave out."""

    path: str  # in the course
    drafts: list[Draft] = field(default_factory=list)
    gaps: list[tuple[Explored, str]] = field(default_factory=list)  # unchecked, with the cause
    unreached: list[int] = field(default_factory=list)  # lines
    class_examples: dict[str, list[str]] = field(default_factory=dict)  # by the function's name
    fetches: bool = False  # It names a web address.
    draws: bool = False  # It draws in a way that scripts cannot always steer.
    has_trial: bool = False  # Its top level only tries out the functions.


def draft_file(
    comparer: Comparer,
    file: str,
    path: str,
    samples: Mapping[str, str],
    had_starter: bool,
    handed_in: Sequence[Program],
) -> FileDrafts:
    """Explores one file of the solution, and drafts a check for each of its tasks.

    `file` is its name in a lab, and `samples` are the texts of data files. With `had_starter`,
    the solution came with markers, so that students were given the name of every task.
    """
    source = comparer.solution.files[comparer.solution.main].decode()
    tree, marked, made = ast.parse(source), marked_lines(source), FileDrafts(path)
    tasks: dict[str, Definition | ast.Module] = {"": tree} if (top := main_program(tree)) else {}
    tasks |= {node.name: node for node in tasks_in(tree) if is_left_to_write(node, marked)}
    has_program = is_program(tree)
    bugs = [*mutants(source, marked or None, in_guard=has_program), *slips(source)]
    made.class_examples = examples_from_class(source, handed_in, comparer)
    examples = "\n".join(call for calls in made.class_examples.values() for call in calls)
    request = Request(
        [*map(Task, tasks)], bugs, checks_program=has_program, examples=examples, samples=samples
    )
    explored = [
        one
        for one in explore(comparer.sandbox, comparer.solution, request)
        if one.name or has_program
    ]
    made.fetches = bool(re.search(r"'https?://", ast.unparse(tree)))
    made.draws = bool(re.search(r"\b(random|gauss|shuffle)\(", ast.unparse(tree)))
    made.has_trial = not has_program and any(isinstance(one, ast.Expr | ast.If) for one in top)
    for found in sorted(explored, key=lambda one: getattr(tasks[one.name], "lineno", len(source))):
        draft = Draft(
            file, found, _goal_of_check(tasks[found.name], found), found.public, found.hidden
        )
        draft.set_aside = {case: EDGE_CASES[kind] for kind, case in found.open.items()}
        draft.options = {} if _minds_arguments(tasks[found.name], found) else {"arguments": False}
        own = top if not found.name else [tasks[found.name]]
        draft.options |= options_for_approximation(code_reached(own, tree), tree)
        draft.must_recurse = _must_recurse(tasks[found.name], f"{path} {ast.get_docstring(tree)}")
        draft.options |= {"guessed": found.guessed_tables} if found.guessed_tables else {}
        # If all other inputs crash, those that are left miss the task, as an empty list does.
        if not found.public or (found.crash and found.outcomes == 1 and found.guessed):
            made.gaps.append((found, found.crash))
        elif objection := _choose_options(
            draft, comparer, not unreached_lines([tasks[found.name]], {*found.lines})
        ):
            made.gaps.append((found, objection))
        else:
            made.drafts.append(draft)
    used = names_used_by_others([tasks[one.name] for one in explored], tree)
    for draft in made.drafts:
        draft.is_helper = draft.found.name in used and not had_starter
    if all(draft.is_helper for draft in made.drafts) and made.gaps:
        made.drafts = []  # They would stand in for the task that has no check, and misjudge it.
    checked = [tasks[draft.found.name] for draft in made.drafts]
    reached = {line for draft in made.drafts for line in draft.found.lines}
    made.unreached = unreached_lines(checked, reached)
    return made


def _goal_of_check(node: Definition | ast.Module, found: Explored) -> str:
    """Returns the check's description: the docstring's first paragraph, or a stock sentence."""
    about = re.split(r"\n\s*\n|\n\s*>>>", ast.get_docstring(node) or "")[0]
    goal = " ".join(one_line(about).split()) if not about.startswith(">>>") else ""
    if not goal:
        goal = f"{found.name or 'The program'} does what the handout says"
    goal += "" if goal[-1] in ".?!" else "."
    return goal + (f" The check reads {', '.join(found.attributes)}." if found.attributes else "")


def _minds_arguments(node: Definition | ast.Module, found: Explored) -> bool:
    """Returns whether the solution shows that the task says what becomes of a list it is given."""
    if found.kind != Kind.CALLS or not any(case.has_collection for case in found.public):
        return True
    if re.search(_ABOUT_ARGUMENTS, ast.get_docstring(node) or ""):
        return True
    code = ast.unparse(node)
    # A sort may be only a step on the way, as for a median.
    is_step = ".sort(" in code and re.search(r"\breturn ", code)
    return (found.changes_arguments and not is_step) or bool(re.search(_COPIES, code))


def _must_recurse(node: Definition | ast.Module, about_file: str) -> bool:
    """Returns whether a function calls itself, and a name or a docstring asks for recursion."""
    if not isinstance(node, ast.FunctionDef):
        return False
    calls = (ast.unparse(one.func) for one in ast.walk(node) if isinstance(one, ast.Call))
    about = f"{about_file} {node.name} {ast.get_docstring(node)}"
    return node.name in calls and bool(re.search(_ABOUT_RECURSION, about))


def _choose_options(draft: Draft, comparer: Comparer, reaches_all: bool) -> str:
    """Chooses the options of `agree`, or else says why these cases can grade nobody."""
    found = draft.found
    objection = comparer.objection(draft.agreement(draft.public))
    if found.guesses and objection:  # The other cases can grade nobody by themselves.
        draft.public = [*draft.public, *found.guesses]
        objection = comparer.objection(draft.agreement(draft.public))
    elif found.guesses:
        # Screens can be read only beside others that differ from them.
        cases = found.guesses + (draft.public[:4] if found.kind == Kind.SCRIPTS else [])
        draft.guesses = [] if comparer.objection(draft.agreement(cases)) else cases
    # A screen without any value or outcome can only be compared as text. That is fair to a
    # picture or to fixed words, but not if the cases have merely missed what the solution does.
    is_fair = reaches_all and (found.shows_only_signs or not found.prompts)
    if objection and found.kind == Kind.SCRIPTS and is_fair:
        options = (
            {"match": "exact", "ignore": found.prompts} if found.prompts else {"match": "words"}
        )
        if not comparer.objection(replace(draft, options=options).agreement(draft.public)):
            draft.options, objection = draft.options | options, ""
    draft.keep_hidden(draft.hidden, comparer)
    return objection
