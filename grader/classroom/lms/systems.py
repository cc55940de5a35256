"""Lists the systems. To add one, write a `System` and name it here."""

from collections.abc import Collection

from ...intake.items import Item
from ...origin import Origin
from .absent import Absent
from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .downloads.layout import Download
from .exports.sheet import Sheet
from .git import Git
from .gradescope import Gradescope
from .moodle import Moodle
from .nbgrader import Nbgrader
from .system import System

# The layouts that are hardest to mistake come first.
SYSTEMS = (Gradescope(), Moodle(), Brightspace(), Blackboard(), Canvas(), Nbgrader(), Git())
_MAX_WRAPPERS = 4


def system_of(thing: Origin | Sheet) -> System:
    known = (*SYSTEMS, Absent())
    return next((system for system in known if system.name == thing.system), System())


def find_download(folder: Item, file_names: Collection[str]) -> Download | None:
    """Finds a download in this folder, or further in if the folder only wraps another."""
    beside: list[Item] = []
    for _ in range(_MAX_WRAPPERS + 1):
        for system in SYSTEMS:
            if download := system.read_download(folder, file_names):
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
