"""Leaves out of a comparison the lines that `ignore=` names."""

from collections.abc import Collection

Rows = dict[int, str]  # lines by their number


def lines_of(screen: str) -> Rows:
    """Returns the lines by their row, without trailing spaces."""
    return dict(enumerate(line.rstrip() for line in screen.rstrip().split("\n")))


def is_ignored(line: str, ignore: Collection[str]) -> bool:
    return any(text.casefold() in line.casefold() for text in ignore)


def without_ignored(got: Rows, due: Rows, ignore: Collection[str]) -> tuple[Rows, Rows]:
    """Returns both screens without the ignored lines, which a student may reword or leave out."""
    freed = [at for at, line in enumerate(due.values()) if is_ignored(line, ignore)]
    kept = {row: line for row, line in due.items() if not is_ignored(line, ignore)}
    if len(got) == len(due):
        return {row: line for at, (row, line) in enumerate(got.items()) if at not in freed}, kept
    return {row: line for row, line in got.items() if not is_ignored(line, ignore)}, kept
