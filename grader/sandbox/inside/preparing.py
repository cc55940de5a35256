"""Does what a process can do before it has a program, which a fork server does once for all."""

import contextlib
import importlib
import warnings

from ..wire import Message
from . import numpy_draws, surroundings
from .draws import Draws


def prepare(today: str) -> Draws:
    """Sets up the clock and the random draws."""
    warnings.simplefilter("ignore")
    draws = Draws(today)
    draws.clock.install()
    draws.patch_random()
    draws.reset("")  # from Python 3.13 on, the first seed imports a module
    surroundings.install(
        {
            "secrets": draws.patch_secrets,
            "numpy.random": lambda module: numpy_draws.patch(module, draws),
        }
    )
    return draws


def preload(settings: Message) -> None:
    """Imports what every program of the assignment needs, so that no check pays for it."""
    for name in settings["preload"]:
        with contextlib.suppress(ImportError):  # The student's own import will report it.
            importlib.import_module(name)
    if settings["for_suite"]:
        from . import suite

        suite.warm_up()
