"""Knows which libraries let one guest serve run after run. Any other may remember a run."""

import os
import sys

from .making import making

# These keep no state, or only what a reset restores or `settings` shows.
_FORGETFUL = """
    __future__ abc argparse array ast bisect builtins cmath collections contextlib copy csv
    dataclasses datetime difflib enum fractions functools getpass glob heapq io itertools json math
    matplotlib numbers numpy operator os pandas pathlib platform pprint random re seaborn secrets
    shutil statistics string subprocess sys textwrap time types typing unicodedata
"""
ACT_ON_IMPORT = frozenset(["this", "antigravity", "__hello__", "__phello__", "idlelib"])


def may_remember(module: str) -> bool:
    return module.partition(".")[0] not in _FORGETFUL.split()


def settings(loaded: set[str]) -> str:
    """Describes what a program can set in the forgetful libraries, if they are `loaded`."""
    found: list[object] = [dict(os.environ), sys.get_int_max_str_digits()]
    if "_csv" in loaded:
        csv = sys.modules["_csv"]
        found += [csv.list_dialects(), csv.field_size_limit()]
    if "numpy" in loaded:
        numpy = sys.modules["numpy"]
        found += [numpy.get_printoptions(), numpy.geterr()]
    if "pandas" in loaded:
        found.append(sys.modules["pandas"].options.d)
    if matplotlib := sys.modules.get("matplotlib"):
        # Too much of a figure's state is hidden, so a guest that has made one is not used again.
        found += [making.figures_made, dict.copy(matplotlib.rcParams), len(matplotlib.colormaps)]
        found.append([matplotlib.colors.get_named_colors_mapping()[code] for code in "bgrcmyk"])
    return repr(found)
