"""Recognises the bulk downloads of learning management systems, one module for each."""

from collections.abc import Collection

from ..intake.items import Item
from . import git as clones
from . import gradescope
from .blackboard import download as blackboard
from .brightspace import download as brightspace
from .canvas import download as canvas
from .downloads.layout import Download
from .moodle import download as moodle
from .nbgrader import download as nbgrader

# The layouts that are hardest to mistake come first.
_LAYOUTS = (
    gradescope.read,
    moodle.read,
    brightspace.read,
    blackboard.read,
    canvas.read,
    nbgrader.read,
    clones.read,
)
_MAX_WRAPPERS = 4


def find_download(folder: Item, file_names: Collection[str]) -> Download | None:
    """The download in this folder, or in the folders that are wrapped around it."""
    beside: list[Item] = []
    for _ in range(_MAX_WRAPPERS + 1):
        for read in _LAYOUTS:
            if download := read(folder, file_names):
                download.strays += beside
                return download
        inner = [item for item in folder.children if item.looks_handed_in]
        # Unpacking leaves the zip beside its folder.
        folders = {item.name for item in inner if item.is_folder}
        inner = [i for i in inner if i.is_folder or i.name.removesuffix(".zip") not in folders]
        if len(inner) != 1:
            break
        beside += [item for item in folder.children if item is not inner[0]]
        folder = inner[0]
    return None
