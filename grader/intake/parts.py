"""Holds a lab as one part for each file, and makes from those the programs that are run."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ..notes import Note
from ..sandbox.program import Program
from .entry import stem
from .lab_names import named_as
from .neighbours import imported_names


@dataclass(frozen=True)
class Part:
    """Holds one file of a lab, with the modules and data beside it but not the lab's others."""

    name: str  # as the assignment calls it; empty if only running it can tell what it is
    path: str  # as it was handed in
    program: Program
    doubts_unless_right: tuple[Note, ...] = ()
    is_earlier: bool = False  # only an earlier attempt has it
    is_untouched: bool = False  # it has nothing but the starter's code
    is_aside: bool = False  # it has no name, and looks like a test or like a draft of another file

    @property
    def text(self) -> bytes:
        return self.program.files[self.program.main]

    @property
    def own_name(self) -> str:
        """Returns the name under which the student's other files may import it."""
        return f"{stem(self.path.rpartition('/')[2])}.py"


def merged(parts: Sequence[Part]) -> Program | None:
    """Returns all files as one program, for whoever reads or compares the whole hand-in."""
    if not parts:
        return None
    files = {name: data for part in parts for name, data in part.program.files.items()}
    return replace(parts[0].program, files=files | {p.program.main: p.text for p in parts})


def linked(part: Part, parts: Sequence[Part]) -> Program:
    """Returns a part's program, with those of the lab's files that it may import."""
    named = [one for one in parts if one.name]
    lab = {one.own_name: one.text for one in named} | {one.name: one.text for one in named}
    imported = imported_names(b"\n".join(one.text for one in (part, *named)).decode())
    spellings = {
        f"{own}.py": named_as(f"{own}.py", [one.name for one in named]) for own in imported
    }
    lab |= {
        own: lab[name] for own, name in spellings.items() if name and own not in part.program.files
    }
    files = {**part.program.files, **lab, part.program.main: part.text}
    program = _without_unused(replace(part.program, files=files), lab)
    used = [one for one in named if {one.name, one.own_name} & program.files.keys()]
    theirs = {n: data for one in used for n, data in one.program.files.items() if n not in lab}
    return replace(program, files={**theirs, **program.files})


def exercise_in(whole: Program, file: str, lab: Collection[str]) -> Program:
    """Returns the program for one file, out of a whole lab whose files have their proper names."""
    if not file:
        return whole
    cells = whole.cells if file == whole.main else ()
    return _without_unused(replace(whole, main=file, cells=cells), lab)


def _without_unused(program: Program, lab: Collection[str]) -> Program:
    """Leaves out the lab's files that the program never names, so their faults cost it nothing."""
    modules = [name for name in program.files if name.endswith(".py")]
    reached = [name for name in modules if name == program.main or name not in lab]
    for name in reached:
        text = program.files[name].decode(errors="replace")
        named = imported_names(text) | set(re.findall(r"""(?<=["'])[\w -]+(?=["']|\.py)""", text))
        reached += [one for one in modules if stem(one) in named and one not in reached]
    files = {n: data for n, data in program.files.items() if n in reached or n not in lab}
    return replace(program, files=files)


def with_earlier(later: Sequence[Part], earlier: Sequence[Part]) -> tuple[Part, ...]:
    """Completes an attempt from an earlier one, as students hand in again only what they mended."""
    newer = {part.own_name: part.text for part in later if not part.name}
    newer |= {n: data for part in later for n, data in part.program.files.items()}
    before = {_identity(part): part for part in earlier}
    found = []
    for part in later:
        if part.is_untouched and part.name in before:
            continue
        old = before.pop(_identity(part), part)
        found.append(_with_files_beside_main(part, {**old.program.files, **part.program.files}))
    for part in before.values():
        files = {name: newer.get(name, data) for name, data in part.program.files.items()}
        found.append(replace(_with_files_beside_main(part, files), is_earlier=True))
    helpers = {name for part in found for name in part.program.files if name != part.program.main}
    return tuple(part for part in found if part.name or part.own_name not in helpers)


def _identity(part: Part) -> str:
    """Returns the name by which a part is recognised in another attempt."""
    return part.name or part.program.main


def _with_files_beside_main(part: Part, files: Mapping[str, bytes]) -> Part:
    return replace(
        part, program=replace(part.program, files={**files, part.program.main: part.text})
    )
