"""Notices a question whether a file exists, for which Python has no audit event."""

import os
from collections.abc import Callable
from typing import Any


def noting_stat(stat: Callable[..., Any], note: Callable[[str], None]) -> Callable[..., Any]:
    """Wraps `os.stat`, through which `exists` and its like ask."""

    def noting(path: Any, **options: Any) -> Any:
        if isinstance(path, str | bytes | os.PathLike):
            note(os.fsdecode(path))
        return stat(path, **options)

    return noting
