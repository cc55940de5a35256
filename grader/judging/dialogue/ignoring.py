"""The lines of the solution's that `ignore=` frees."""

from collections.abc import Collection

Rows = dict[int, str]  # lines by their number


def is_ignored(line: str, ignore: Collection[str]) -> bool:
    return any(text.casefold() in line.casefold() for text in ignore)


def without_ignored(got: Rows, due: Rows, ignore: Collection[str]) -> tuple[Rows, Rows]:
    """In the place of a line that is freed, the student may have another line, or none."""
    freed = [at for at, line in enumerate(due.values()) if is_ignored(line, ignore)]
    kept = {row: line for row, line in due.items() if not is_ignored(line, ignore)}
    if len(got) == len(due):
        return {row: line for at, (row, line) in enumerate(got.items()) if at not in freed}, kept
    return {row: line for row, line in got.items() if not is_ignored(line, ignore)}, kept
