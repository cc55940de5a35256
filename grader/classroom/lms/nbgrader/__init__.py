"""Reads nbgrader's folder of submissions, and writes to its database."""

from collections.abc import Collection

from ....intake.items import Item
from ..downloads.layout import Download
from ..system import System
from . import download


class Nbgrader(System):
    """Reads nbgrader's layout. Its ids match an LMS's export as those of a plain class do."""

    name = "nbgrader"

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        return download.read(folder, file_names)
