"""Decides which of a student's files is which file of a lab."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from ..judging.running.misplaced import CODE
from ..notes import Note, NoteKind
from ..sandbox.program import Program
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
    """Reads the code in files such as leap.txt, for exercises that no Python file is named as."""
    names = [wanted.file for wanted in lab]
    taken = {None, *(named_as(one.file.path.name, names) for one in sources)}
    plain = [
        f for f in files if f.path.suffix.lower() in ("", ".txt") and f.size <= MAX_SOURCE_BYTES
    ]
    named = [file for file in plain if named_as(file.path.name, names) not in taken]
    return [one for one in read_texts(named) if CODE.search(one.text)]


def unusable_files(
    files: Sequence[File], parts: Sequence[Part], lab: Sequence[Wanted]
) -> list[Note]:
    """Notes each document or damaged notebook that has the name of an exercise which is missing."""
    missing = [one.file for one in lab if all(part.name != one.file for part in parts)]
    named = [file.path for file in files if named_as(file.path.name, missing)]
    return [
        NoteKind.BAD_NOTEBOOK.of(path) if is_notebook(path) else NoteKind.NOT_PYTHON.of(path)
        for path in named
        if HANDED_IN.search(path.name)
    ]


def lab_parts(
    sources: Sequence[Candidate],
    files: list[File],
    lab: Sequence[Wanted],
    notes: list[Note],
    doubts: list[Note],
) -> tuple[Part, ...]:
    """Returns the lab's files in its order, and then those that only running them can tell."""
    written, sorter = [one for one in sources if one.text.strip()], _Sorter(sources, lab)
    claims = {one: sorter.claim_of(one) for one in written}
    chosen: dict[str, Candidate] = {}
    unless_right: dict[str, list[Note]] = {wanted.file: [] for wanted in lab}
    for wanted in lab:
        if pool := [one for one in written if claims[one] == wanted.file]:
            chosen[wanted.file] = _chosen(pool, wanted, notes, doubts, unless_right[wanted.file])
    for name, one in chosen.items():
        for other in sorter.held_by(one):
            if other != name and not (other in chosen and other in sorter.held_by(chosen[other])):
                note = NoteKind.IN_ANOTHER_FILE.of(one.file.path.name, other)
                (unless_right[other] if other in chosen else doubts).append(note)
    empty = {sorter.named[one]: one for one in sources if one not in written}
    notes += [NoteKind.EMPTY.of(one.file.path) for n, one in empty.items() if n and n not in chosen]

    imported = {name for one in written for name in imported_names(one.text) - {one.stem}}
    texts = {one.text for one in chosen.values()}
    spares = [
        one
        for one in written
        if not (claims[one] or one.stem in imported or is_test(one) or one.text in texts)
    ]
    beside = _beside([*chosen.values(), *spares], sources, files, notes)

    def part(name: str, one: Candidate) -> Part:
        # A name from the whole path keeps q1/main.py apart from q2/main.py.
        own = stem(name or "_".join(one.file.path.parts[1:] or one.file.path.parts))
        main = name if name == one.file.path.name else main_name(own)
        program = Program(main, beside[one.file.path.parent] | {main: one.text.encode()}, one.cells)
        return Part(name, str(one.file.path), program, tuple(unless_right.get(name, ())))

    return (*(part(*pair) for pair in chosen.items()), *(part("", one) for one in spares))


class _Sorter:
    """Tells which file of a lab a student's file claims to be, by its name and its functions."""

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
        if (name := self.named[candidate]) or is_test(candidate):
            return name
        path, held = candidate.file.path, self.held_by(candidate)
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
    """Chooses among the files that claim to be the wanted one, and adds what is to be said."""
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


def _beside(
    mains: Sequence[Candidate], sources: Sequence[Candidate], files: list[File], notes: list[Note]
) -> Mapping[PurePosixPath, dict[str, bytes]]:
    """Returns the other files in and below each folder that holds one of the `mains`."""
    found = {}
    for folder in dict.fromkeys(one.file.path.parent for one in mains):
        own = [one.file for one in mains if one.file.path.parent == folder]
        others = [file for file in files if file not in own] if folder.parts else []
        found[folder] = files_beside(folder, sources, others, notes)
    return found
