"""What every command that runs student code says and hides."""

import sys
from pathlib import Path

from ..course.catalog import Course, bundled_course
from ..sandbox.isolation import Isolation
from ..text import printable


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def warn_if_portable(isolation: Isolation, why_not_strict: str) -> None:
    if isolation == Isolation.PORTABLE:
        why = f" (strict is not available: {why_not_strict})" if why_not_strict else ""
        tell(
            f"Isolation is portable{why}. It stops accidents, but a program written to get past "
            "it is not kept from your files, the solution or the network."
        )


def hidden_paths(course: Course, *others: Path) -> tuple[Path, ...]:
    return course.root, bundled_course().root, *(path.absolute() for path in others)
