"""Decides which of a student's files is which file of a lab."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from ..judging.running.misplaced import CODE
from ..notes import Note, NoteKind
from ..sandbox.program import Program
from ..text import listed
from .beside import files_beside, main_name
from .choosing import (
    Candidate,
    Wanted,
    choose,
    defined_functions,
    is_test,
    read_texts,
    several_programs,
)
from .entry import HANDED_IN, stem
from .lab_names import mentioned_in, named_as
from .neighbours import imported_names
from .notebook import is_notebook
from .parts import Part
from .tree import MAX_SOURCE_BYTES, File

_ENOUGH = 0.5  # A file with this share of an exercise's functions holds that exercise.


def saved_as_text(
    files: Sequence[File], sources: Sequence[Candidate], lab: Sequence[Wanted]
) -> list[Candidate]:
    """Reads the code in files such as leap.txt, for exercises that have no Python file."""
    names = [wanted.file for wanted in lab]
    taken = {None, *(mentioned_in(one.file.path.name, names) for one in sources)}
    plain = [
        f for f in files if f.path.suffix.lower() in ("", ".txt") and f.size <= MAX_SOURCE_BYTES
    ]
    named = [file for file in plain if mentioned_in(file.path.name, names) not in taken]
    return [one for one in read_texts(named) if CODE.search(one.text)]


def unusable_files(
    files: Sequence[File],
    sources: Sequence[Candidate],
    parts: Sequence[Part],
    lab: Sequence[Wanted],
) -> list[Note]:
    """Notes the documents, archives and damaged notebooks that may hold a missing exercise."""
    if {one.file for one in lab} <= {part.name for part in parts if not part.is_untouched}:
        return []
    read = {one.file for one in sources}
    paths = [file.path for file in files if file not in read and HANDED_IN.search(file.path.name)]
    return [
        NoteKind.BAD_NOTEBOOK.of(path) if is_notebook(path) else NoteKind.NOT_PYTHON.of(path)
        for path in paths[:5]
    ]


def lab_parts(
    sources: Sequence[Candidate],
    files: list[File],
    lab: Sequence[Wanted],
    notes: list[Note],
    doubts: list[Note],
) -> tuple[Part, ...]:
    """Returns a part for each file of the lab that was found, and one for each other program.

    The others have no name, since only running them can tell which exercise they are. What is to be
    said of the choices is added to `notes` and `doubts`.
    """
    written, sorter = [one for one in sources if one.text.strip()], _Sorter(sources, lab)
    chosen, unless_right = _chosen_for_each(written, sorter, lab, notes, doubts)
    empty = {sorter.named[one]: one for one in sources if one not in written}
    notes += [NoteKind.EMPTY.of(one.file.path) for n, one in empty.items() if n and n not in chosen]
    spares = _spares(written, chosen.values())
    program_of = _program_maker(sources, files, [*chosen.values(), *spares], notes)
    starters = {wanted.file: _code_of(wanted.starter) for wanted in lab}
    return tuple(
        Part(
            name,
            str(one.file.path),
            program_of(name, one),
            doubts_unless_right=tuple(unless_right.get(name, ())),
            is_untouched=_code_of(one.text) in ([], starters.get(name)),
            is_aside=not name and bool(sorter.claim_of(one) or is_test(one)),
        )
        for name, one in (*chosen.items(), *(("", spare) for spare in spares))
    )


def _chosen_for_each(
    written: Sequence[Candidate],
    sorter: "_Sorter",
    lab: Sequence[Wanted],
    notes: list[Note],
    doubts: list[Note],
) -> tuple[dict[str, Candidate], dict[str, list[Note]]]:
    """Chooses the student's file for each of the lab's.

    It also returns, for each, the doubts that count only if that file loses points.
    """
    claims = {one: sorter.claim_of(one) for one in written}
    chosen: dict[str, Candidate] = {}
    unless_right: dict[str, list[Note]] = {wanted.file: [] for wanted in lab}
    for wanted in lab:
        if pool := [one for one in written if claims[one] == wanted.file]:
            chosen[wanted.file] = _chosen(pool, wanted, notes, doubts, unless_right[wanted.file])
    for name, note in _shared_files(chosen, sorter, lab):
        (unless_right[name] if name in chosen else doubts).append(note)
    return chosen, unless_right


def _spares(written: Sequence[Candidate], chosen: Iterable[Candidate]) -> list[Candidate]:
    """Lists the files that are neither chosen, nor a copy of one that is, nor imported."""
    imported = {name for one in written for name in imported_names(one.text) - {one.stem}}
    imported.add("conftest")  # pytest imports it for a student's tests.
    texts = {one.text for one in chosen}
    return [one for one in written if not (one.stem in imported or one.text in texts)]


def _program_maker(
    sources: Sequence[Candidate], files: list[File], mains: Sequence[Candidate], notes: list[Note]
) -> Callable[[str, Candidate], Program]:
    """Returns a function that joins one of the `mains` with the modules and data beside it."""
    main_files = {one.file for one in mains}

    @functools.cache
    def beside(folder: PurePosixPath) -> dict[str, bytes]:
        others = [file for file in files if file not in main_files or file.path.parent != folder]
        return files_beside(folder, sources, others if folder.parts else [], notes)

    def program_of(name: str, one: Candidate) -> Program:
        path, folder = one.file.path, one.file.path.parent
        # A name from the whole path keeps q1/main.py apart from q2/main.py.
        whole_path = "_".join(path.parts[1:] or path.parts)
        main = name if name == path.name else main_name(stem(name or whole_path))
        others = beside(folder)
        if len(folder.parts) > 1 and _is_in_a_package(one):
            main, others = f"{folder.name}/{main}", others | beside(folder.parent)
        return Program(main, others | {main: one.text.encode()}, one.cells)

    return program_of


def _shared_files(
    chosen: Mapping[str, Candidate], sorter: "_Sorter", lab: Sequence[Wanted]
) -> Iterator[tuple[str, Note]]:
    """Yields a note for each file that may hold a second exercise, and the exercise at stake."""
    for name, one in chosen.items():
        for other in sorter.held_by(one):
            if other != name and not (other in chosen and other in sorter.held_by(chosen[other])):
                yield other, NoteKind.IN_ANOTHER_FILE.of(one.file.path.name, other)
    asking = [wanted.file for wanted in lab if wanted.prompts and wanted.file not in chosen]
    for wanted in (wanted for wanted in lab if asking and wanted.file in chosen):
        one = chosen[wanted.file]
        if one.text.count("input(") > wanted.prompts:
            # A further prompt is a stronger sign in a file that has no exercise's name.
            at_stake = wanted.file if wanted.prompts or sorter.named[one] else asking[0]
            yield at_stake, NoteKind.MAY_HOLD_MORE.of(one.file.path.name, listed(asking, "or"))


def _code_of(text: str) -> list[str]:
    """Returns the lines that are neither blank nor a comment."""
    return [line.strip() for line in text.split("\n") if line.strip()[:1] not in ("", "#")]


def _is_in_a_package(candidate: Candidate) -> bool:
    """Says whether the file imports its neighbours by way of the folder that holds them."""
    folder = re.escape(candidate.file.path.parent.name)
    return bool(
        re.search(rf"^[ \t]*(from|import)[ \t]+({folder})?\.", candidate.text, re.MULTILINE)
    )


class _Sorter:
    """Tells which file of a lab a student's file seems to be, by its name and its functions."""

    def __init__(self, sources: Sequence[Candidate], lab: Sequence[Wanted]) -> None:
        self._names = [wanted.file for wanted in lab]
        self.named = {one: named_as(one.file.path.name, self._names) for one in sources}
        self._with_named_files = {one.file.path.parent for one in sources if self.named[one]}
        # A function that two files of the lab have tells nothing.
        self._own_functions = {
            one.file: one.functions.difference(*(o.functions for o in lab if o is not one))
            for one in lab
        }

    def held_by(self, candidate: Candidate) -> list[str]:
        """Lists the lab's files whose functions the candidate defines."""
        defined = defined_functions(candidate.text)
        return [
            name
            for name, own in self._own_functions.items()
            if own and len(own & defined) >= _ENOUGH * len(own)
        ]

    def claim_of(self, candidate: Candidate) -> str | None:
        """Returns the lab's file that a student's file seems to be, if any."""
        path, held = candidate.file.path, self.held_by(candidate)
        if (name := self.named[candidate]) or (is_test(candidate) and not held):
            return name
        hinted = mentioned_in(path.name, self._names)
        if not hinted and len(path.parts) > 2 and path.parent not in self._with_named_files:
            hinted = named_as(f"{path.parent.name}.py", self._names)
        if hinted and (hinted in held or not held):
            return hinted
        return held[0] if len(held) == 1 else None


def _chosen(
    pool: list[Candidate],
    wanted: Wanted,
    notes: list[Note],
    doubts: list[Note],
    unless_right: list[Note],
) -> Candidate:
    """Chooses among the files that may be the wanted one, and adds notes and doubts on that."""
    named = [one for one in pool if named_as(one.file.path.name, [wanted.file])]
    main, rivals = choose(named or pool, wanted)
    rivals += [one for one in named if one.text != main.text and one not in rivals]
    if main.stem != stem(wanted.file):
        notes.append(NoteKind.FILE_RENAMED.of(main.file.path.name, wanted.file))
    if rivals:
        doubts.append(several_programs(main, rivals))
    elif named and (others := choose([main, *(o for o in pool if o not in named)], wanted)[1]):
        unless_right.append(several_programs(main, others))
    return main
