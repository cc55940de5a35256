"""Reads one student's files into a submission that is ready to be graded."""

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import InputError
from ..notes import LEFT_OUT, Note, NoteKind
from ..origin import Origin
from ..sandbox.program import MEGABYTE, Program
from ..text import listed
from .choosing import Candidate, Wanted, candidates, choose, students_part, without_kit
from .decoding import decode, is_recoded
from .entry import PYTHON_ENDING, Entry, stem
from .neighbours import with_neighbours
from .notebook import MAX_NOTEBOOK_BYTES, is_notebook, read_notebook
from .tree import MAX_SOURCE_BYTES, File, RefusedError

MAX_DATA_BYTES = 8 * MEGABYTE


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


def read_entry(entry: Entry, wanted: Wanted) -> Submission:
    try:
        submission = _read_entry(entry, wanted)
    except RefusedError as refusal:
        submission = Submission(entry.id, notes=(refusal.note,))
    return replace(submission, origin=entry.origin, notes=(*submission.notes, *entry.notes))


def _read_entry(entry: Entry, wanted: Wanted) -> Submission:
    tree = entry.tree()
    handed_in = without_kit(tree.files)
    files, notes = students_part(handed_in), tree.notes
    if len(files) < len(handed_in):
        notes.append(NoteKind.COURSE_CLONE.of())
    sources = candidates(files, wanted)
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

    main, rivals = choose(written, wanted)
    path = main.file.path
    loose = len(path.parts) == 1 or stem(path.name) == entry.id
    if path.name.replace(".ipynb", ".py") != wanted.file and not loose:
        notes.append(NoteKind.FILE_RENAMED.of(path.name, wanted.file))
    if rivals:
        others = listed([str(rival.file.path) for rival in rivals[:5]])
        clear = main.name_match(wanted) == 2 and not any(r.name_match(wanted) for r in rivals)
        doubt = NoteKind.SEVERAL_PROGRAMS.of(path, others)
        (unless_right if clear else doubts).append(doubt)
    program = _program(main, sources, files if len(path.parts) > 1 else [], notes)
    graded = [
        one for one in sources if one.is_recoded and one.text.encode() in program.files.values()
    ]
    return Submission(
        entry.id,
        str(path),
        program,
        tuple(note for note in notes if note.kind not in LEFT_OUT),
        tuple(doubts),
        (*unless_right, *(note for note in notes if note.kind in LEFT_OUT)),
        recoded=tuple(one.file.path.name for one in graded),
    )


def _nothing_usable(files: list[File], sources: list[Candidate]) -> Note:
    if sources:
        return NoteKind.EMPTY.of(sources[0].file.path)
    if not files:
        return NoteKind.NO_FILE.of()
    for file in files:
        if is_notebook(file.path):
            return NoteKind.BAD_NOTEBOOK.of(file.path)
    names = listed([file.path.name for file in files[:5]])
    return NoteKind.NO_PYTHON.of(names)


def _program(
    main: Candidate, sources: list[Candidate], files: list[File], notes: list[Note]
) -> Program:
    """Gathers the main file, and the modules and data in and below its folder."""
    folder = main.file.path.parent
    texts = {source.file: source.text for source in sources if not source.cells}
    contents: dict[str, bytes] = {}
    room = MAX_DATA_BYTES
    for file in sorted(files, key=lambda file: file.size):
        if folder not in file.path.parents or file == main.file or is_notebook(file.path):
            continue
        name = str(file.path.relative_to(folder))
        if file in texts:
            contents.setdefault(PYTHON_ENDING.sub(".py", name), texts[file].encode())
        elif file.size <= room:
            contents[name] = file.read()
            room -= file.size
        elif len(notes) < 10:
            notes.append(NoteKind.DATA_TOO_LARGE.of(file.path))
    name = main_name(main.stem)
    return Program(name, contents | {name: main.text.encode()}, main.cells)


def main_name(file_stem: str) -> str:
    """Adds _ to a name such as `random`, under which a program would import itself."""
    return f"{file_stem}_.py" if file_stem in sys.stdlib_module_names else f"{file_stem}.py"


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
