"""Makes the console for tables. It stands alone because Rich is slow to import."""

import sys

from rich.console import Console


def console() -> Console:
    return Console(highlight=False, soft_wrap=not sys.stdout.isatty())
