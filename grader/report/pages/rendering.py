"""Fills the templates. All that they are given is escaped, unless it is `Markup`."""

import base64
import functools
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...results import plain_number
from ...text import counted, one_line, printable
from ..messages import message_of, parts_of
from ..notes import sentence
from ..questions import asked
from .differences import compared
from .messages import paragraphs, pieces

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


@functools.cache
def environment() -> Environment:
    """Returns Jinja's environment, with the filters and functions that the templates use."""
    made = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(
        number=plain_number,
        counted=counted,
        one_line=one_line,
        printable=printable,
        sentence=sentence,
    )
    made.globals.update(
        asked=asked,
        asset=asset,
        digest=script_digest,
        compared=compared,
        paragraphs=paragraphs,
        pieces=pieces,
        message_of=message_of,
        parts_of=parts_of,
    )
    return made


def asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text(encoding="utf-8"))


def script_digest(script: str) -> str:
    """Returns the digest by which a Content-Security-Policy allows a script."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
