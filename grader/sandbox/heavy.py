"""Finds the libraries that are so slow to import that a fork server should do it once."""

import re

from .program import Program

# A fork server imports each of these modules for a program whose imports match the pattern.
_MODULES = {
    "numpy.random": "numpy|pandas|matplotlib|pylab|seaborn|scipy",
    "pandas": "pandas|seaborn",
    "matplotlib.pyplot": r"matplotlib\b[^\n#]*\bpyplot|pylab|seaborn",
    "seaborn": "seaborn",
    "scipy.stats": r"scipy\b[^\n#]*\bstats",
    "pytest": "pytest",
}
_PACKAGES = {"numpy", "pandas", "matplotlib", "pylab", "seaborn", "scipy", "pytest"}
_IMPORT = r"^[ \t]*(?:from +|import +(?:[\w. ]{1,60}, *){0,9})(?:%s)\b"


def heavy_modules(program: Program) -> tuple[str, ...]:
    """Lists only what this program imports, so that no classmate's imports change its marks."""
    source = program.source
    own = {name.partition("/")[0].removesuffix(".py") for name in program.files}
    if own & _PACKAGES or not any(package in source for package in _PACKAGES):
        return ()
    return tuple(name for name in _MODULES if re.search(_IMPORT % _MODULES[name], source, re.M))
