"""Reads one student's files into a submission that is ready to be graded."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..notes import LEFT_OUT, Note, NoteKind
from ..origin import Origin
from ..sandbox.program import MEGABYTE, Program
from ..text import listed
from .beside import files_beside, main_name
from .choosing import (
    Candidate,
    Wanted,
    candidates,
    choose,
    several_programs,
    students_part,
    without_kit,
)
from .decoding import decode, is_recoded
from .entry import PYTHON_ENDING, Entry, stem
from .lab import lab_parts, saved_as_text, unusable_files
from .lab_names import named_as
from .neighbours import with_neighbours
from .notebook import MAX_NOTEBOOK_BYTES, is_notebook, read_notebook
from .parts import Part, merged, with_earlier
from .tree import MAX_SOURCE_BYTES, File, RefusedError, Tree


@dataclass(frozen=True)
class Submission:
    """Holds one student's work. `program` is None if nothing usable was handed in."""

    id: str
    file: str | None = None
    program: Program | None = None
    notes: tuple[Note, ...] = ()
    doubts: tuple[Note, ...] = ()  # reasons to review the mark
    doubts_unless_right: tuple[Note, ...] = ()  # reasons to review any mark but a full one
    origin: Origin = field(default_factory=Origin)
    recoded: tuple[str, ...] = ()  # the files whose text outside ASCII may have been misread
    parts: tuple[Part, ...] = ()  # A lab has these. Its `program` joins them, only for reading.


def read_entry(entry: Entry, wanted: Wanted) -> Submission:
    """Finds the program among a student's files. If there is none, the notes say why."""
    try:
        submission = _read_entry(entry, wanted)
    except RefusedError as refusal:
        submission = Submission(entry.id, notes=(refusal.note,))
    return replace(submission, origin=entry.origin, notes=(*submission.notes, *entry.notes))


def _read_entry(entry: Entry, wanted: Wanted) -> Submission:
    """Chooses the student's program or a lab's parts, with notes and doubts about the choice."""
    tree = entry.tree()
    handed_in = without_kit(tree.files)
    files, notes = students_part(handed_in), tree.notes
    if len(files) < len(handed_in):
        notes.append(NoteKind.COURSE_CLONE.of())
    sources = candidates(files, None if wanted.lab else wanted)
    sources += saved_as_text(files, sources, wanted.lab)
    written = [source for source in sources if source.text.strip()]
    doubts = list(entry.doubts)
    if len(entry.names) > 1:
        doubts.append(NoteKind.SAME_ID.of(listed(entry.names)))
    python = {file for file in files if PYTHON_ENDING.search(file.path.name)}
    unreadable = sorted(str(file.path) for file in python - {source.file for source in sources})
    unless_right = [NoteKind.NOT_TEXT.of(path) for path in unreadable[:5]]
    if not written:
        said = (*doubts, *notes, *(unless_right or [_nothing_usable(files, sources)]))
        return Submission(entry.id, notes=said, doubts=tuple(doubts))

    if wanted.lab:
        parts = lab_parts(sources, files, wanted.lab, notes, doubts)
        submission = with_parts(Submission(entry.id), parts)
        unless_right += unusable_files(files, sources, parts, wanted.lab)
        if not parts:
            notes += unless_right or [NoteKind.NO_FILE.of()]
    else:
        main = _main_file(entry.id, written, wanted, notes, doubts, unless_right)
        submission = Submission(
            entry.id, str(main.file.path), _program_with_files_beside(main, sources, files, notes)
        )
    graded = submission.program.files.values() if submission.program else ()
    return replace(
        submission,
        notes=tuple(note for note in notes if note.kind not in LEFT_OUT),
        doubts=tuple(doubts),
        doubts_unless_right=(*unless_right, *(note for note in notes if note.kind in LEFT_OUT)),
        recoded=tuple(
            s.file.path.name for s in sources if s.is_recoded and s.text.encode() in graded
        ),
    )


def _main_file(
    student: str,
    written: list[Candidate],
    wanted: Wanted,
    notes: list[Note],
    doubts: list[Note],
    unless_right: list[Note],
) -> Candidate:
    """Chooses the program, and adds notes and doubts about that choice to the lists."""
    main, rivals = choose(written, wanted)
    path = main.file.path
    loose = len(path.parts) == 1 or stem(path.name) == student
    if path.name.replace(".ipynb", ".py") != wanted.file and not loose:
        notes.append(NoteKind.FILE_RENAMED.of(path.name, wanted.file))
    if rivals:
        clear = main.name_match(wanted) == 2 and not any(r.name_match(wanted) for r in rivals)
        (unless_right if clear else doubts).append(several_programs(main, rivals))
    return main


def _nothing_usable(files: list[File], sources: list[Candidate]) -> Note:
    """Returns the note that best says why no program was found."""
    if sources:
        return NoteKind.EMPTY.of(sources[0].file.path)
    if not files:
        return NoteKind.NO_FILE.of()
    for file in files:
        if is_notebook(file.path):
            return NoteKind.BAD_NOTEBOOK.of(file.path)
    names = listed([file.path.name for file in files[:5]])
    return NoteKind.NO_PYTHON.of(names)


def _program_with_files_beside(
    main: Candidate, sources: list[Candidate], files: list[File], notes: list[Note]
) -> Program:
    others = [file for file in files if file != main.file] if main.file.path.parent.parts else []
    contents, name = (
        files_beside(main.file.path.parent, sources, others, notes),
        main_name(main.stem),
    )
    return Program(name, contents | {name: main.text.encode()}, main.cells)


def with_parts(submission: Submission, parts: Sequence[Part]) -> Submission:
    file = parts[0].path if parts else None
    return replace(submission, file=file, program=merged(parts), parts=tuple(parts))


def completed(later: Submission, earlier: Submission) -> Submission:
    """Adds to a lab the files that only an earlier attempt has, and the doubts about those."""
    if not (later.parts and earlier.parts):
        return later
    parts = with_earlier(later.parts, earlier.parts)
    if not (taken := [part for part in parts if part.is_earlier]):
        return with_parts(later, parts)
    paths = {part.path for part in taken}
    doubts = [note for note in earlier.doubts if paths.intersection(note.particulars)]
    later = replace(later, doubts=(*later.doubts, *doubts), recoded=later.recoded + earlier.recoded)
    return with_parts(later, parts)


def read_alone(path: Path, wanted: Wanted) -> Submission:
    """Reads a file that is graded by itself. A lab's other files are taken from beside it."""
    if not wanted.lab:
        return read_file(path)
    read_file(path)  # raises if this file itself cannot be read
    own = named_as(path.name, [one.file for one in wanted.lab])
    others = [one.file for one in wanted.lab if one.file != own]
    return read_lab(stem(path.name), [path, *lab_files_in(path.parent, others)], wanted)


def lab_files_in(folder: Path, names: Iterable[str]) -> list[Path]:
    """Lists the files and notebooks in a folder that have exactly these names."""
    paths = ((folder / name).with_suffix(end) for name in names for end in (".py", ".ipynb"))
    return list(filter(Path.is_file, paths))


def read_lab(id: str, paths: Sequence[Path], wanted: Wanted) -> Submission:
    """Reads files of one folder as a lab, with the modules beside them that they import."""
    found = {path.name: path for path in paths}
    for path in paths:
        with contextlib.suppress(InputError):  # Reading the lab notes why it cannot be used.
            if program := read_file(path).program:
                found |= {n: path.parent / n for n in program.files if n != program.main}

    def add_to(tree: Tree) -> None:
        for name, path in found.items():
            tree.add_path(
                path.resolve(), PurePosixPath(paths[0].resolve().parent.name or "_", name)
            )

    return read_entry(Entry(id, sources=[add_to]), wanted)


def read_file(path: Path) -> Submission:
    """Reads a file that is graded by itself, together with the neighbours that it imports."""
    limit = MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_SOURCE_BYTES
    try:
        if not path.is_file():
            raise InputError(f"{path} is not a file." if path.exists() else f"There is no {path}.")
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than {limit // MEGABYTE} MB.")
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if text is None and PYTHON_ENDING.search(path.name):
        raise InputError(
            f"{path} is not text in a known encoding. It must be a .py or .ipynb file in UTF-8."
        )
    if text is None:
        raise InputError(f"{path} is not a Python program: it must be a .py or .ipynb file.")
    if not is_notebook(path):
        program = with_neighbours(path, text)
    elif notebook := read_notebook(text):
        program = replace(with_neighbours(path, notebook.text), cells=notebook.cells)
    else:
        raise InputError(f"{path} is damaged, and cannot be read as a notebook.")
    neighbours = [name for name in program.files if name != program.main]
    notes = (NoteKind.NEIGHBOURS.of(listed(neighbours)),) if neighbours else ()
    paths = {program.main: path} | {name: path.parent / name for name in neighbours}
    recoded = (
        paths[name].name
        for name, source in program.files.items()
        if not program.cells and is_recoded(paths[name].read_bytes(), source.decode())
    )
    return Submission(stem(path.name), path.name, program, notes, recoded=tuple(recoded))
