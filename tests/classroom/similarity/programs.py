"""A class that did its own work, and the means to add copies to it."""

import sys

from support import ROOT

sys.path.append(str(ROOT / "benchmarks"))

from disguises import DISGUISES, disguised

__all__ = ["DISGUISES", "HONEST", "disguised", "honest"]


def honest(task):
    paths = sorted((ROOT / "benchmarks/honest" / task).glob("*.py"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


HONEST = honest("rps")
