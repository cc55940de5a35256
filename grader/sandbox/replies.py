"""Reads a guest's reports into checked records, and raises `WireError` for any other shape."""

from binascii import a2b_base64
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from .events import Event
from .made import Made
from .wire import Message, WireError, decode, load

_RAISED_NO_EXCEPTION = "exceptions must derive from BaseException"

T = TypeVar("T")

_MAX_REMEMBERED = 20_000  # characters


class Reason(StrEnum):
    """Says why a guest was stopped before it could answer."""

    CPU = "cpu"
    ENDLESS = "endless"
    BLOCKED = "blocked"
    OUTPUT = "output"
    MEMORY = "memory"
    DISK = "disk"
    VALUE = "value"
    DRAWING = "drawing"
    INPUT = "input"
    EOF = "eof"
    EXIT = "exit"
    DIED = "died"
    GARBAGE = "garbage"

    @property
    def ending(self) -> str:
        """Returns "timed_out", "crashed" or "over_limit", as a check reports this reason."""
        if self in (Reason.CPU, Reason.ENDLESS, Reason.BLOCKED, Reason.INPUT, Reason.EOF):
            return "timed_out"
        if self in (Reason.EXIT, Reason.DIED, Reason.GARBAGE):
            return "crashed"
        return "over_limit"


def field(message: object, name: str, kind: type[T], default: T | None = None) -> T:
    """Returns a message's entry if it has exactly that type, and else raises `WireError`."""
    if not isinstance(message, dict):
        raise WireError(f"no {name}")
    value = message.get(name, default)
    if type(value) is not kind or (kind is int and abs(value) > 2**53):  # type: ignore[arg-type]
        raise WireError(f"{name} is not {kind.__name__}")
    return value


def texts(message: object, name: str) -> tuple[str, ...]:
    """Returns a message's list of texts, cut to a safe number and length."""
    items: list[Any] = field(message, name, list, [])
    if not all(isinstance(item, str) for item in items):
        raise WireError(f"{name} is not a list of text")
    return tuple(item[:200] for item in items[:1000])


@dataclass(frozen=True)
class Position:
    """Names a line of the student's own code. Line 0 means that no line is known."""

    file: str = ""
    line: int = 0
    function: str = ""

    @classmethod
    def read(cls, data: object) -> "Position":
        return cls(
            field(data, "file", str, ""),
            field(data, "line", int, 0),
            field(data, "function", str, "")[:100],
        )


@dataclass(frozen=True)
class Variable:
    """Describes a variable: `text` is its value if that is short, and `size` its length or -1."""

    name: str
    text: str
    size: int


def variables_in(data: Any) -> tuple[Variable, ...]:
    shapes = [type(one) is list and list(map(type, one)) for one in data]
    if any(shape != [str, str, int] for shape in shapes):
        raise WireError("not variables")
    return tuple(Variable(name[:60], text[:60], min(size, 2**53)) for name, text, size in data[:8])


@dataclass(frozen=True)
class Crash:
    """Describes an exception. `kind` is its nearest built-in class; `name` is what was missing."""

    kind: str
    message: str
    place: Position
    name: str = ""
    similar: str = ""
    syntax: bool = False
    leaves_undefined: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # its class and that class's bases, unless it is built in
    own: bool = False  # the program defines its class
    variables: tuple[Variable, ...] = ()  # the variables on the line that crashed

    @property
    def title(self) -> str:
        """Returns the name of the exception's class, passing over private classes."""
        return next((name for name in self.classes if name[:1] != "_"), self.kind)

    @property
    def due_title(self) -> str:
        """Returns the class that a student must raise, given that the solution raised this."""
        return self.classes[0] if self.own and self.classes else self.kind

    def fits(self, due: "Crash") -> bool:
        """Returns whether this exception has the class of `due`, or a student's subclass of it."""
        if self.message == _RAISED_NO_EXCEPTION != due.message:  # as with `raise "No number"`
            return False
        if due.own:
            return due.due_title in self.classes
        return self.kind == due.kind or (self.own and due.kind in self.classes)

    @property
    def missing_package(self) -> bool:
        return self.kind == "ModuleNotFoundError" and self.name.isidentifier()

    @classmethod
    def read(cls, data: object) -> "Crash":
        return cls(
            field(data, "kind", str)[:100],
            field(data, "message", str)[:1000],
            Position.read(data),
            field(data, "name", str, "")[:100],
            field(data, "similar", str, "")[:100],
            field(data, "syntax", bool, False),
            texts(data, "leaves_undefined"),
            texts(data, "classes"),
            field(data, "own", bool, False),
            variables_in(field(data, "variables", list, [])),
        )


def _reader_of(name: str, read: Callable[[Message], T]) -> Callable[[Message], T]:
    """Returns a reader of the JSON text in field `name`. It caches, as many send the same text."""

    def parse(text: str) -> T:
        return read(load(text.encode(errors="replace")))

    remembered = lru_cache(maxsize=128)(parse)

    def reader(message: Message) -> T:
        text = field(message, name, str)
        # An opaque value equals no other, so it is never shared.
        shared = len(text) < _MAX_REMEMBERED and "opaque" not in text
        return remembered(text) if shared else parse(text)

    return reader


def crash_in(message: Message) -> Crash | None:
    return Crash.read(message["crash"]) if "crash" in message else None


@dataclass(frozen=True)
class Definition:
    """Describes a function that the program defines."""

    parameters: tuple[str, ...]
    unwritten: bool


@dataclass(frozen=True)
class Contents:
    """Lists what a program defined when it was loaded, and the crashes on the way."""

    functions: dict[str, Definition]
    variables: tuple[str, ...]
    crashes: tuple[Crash, ...]
    classes: tuple[str, ...]
    methods: dict[str, bool]  # such as Account.withdraw, and whether it is unwritten
    has_demo: bool

    @classmethod
    def read(cls, message: Message) -> "Contents":
        functions = {
            name: Definition(texts(data, "parameters"), field(data, "unwritten", bool))
            for name, data in field(message, "functions", dict).items()
        }
        crashes = tuple(map(Crash.read, field(message, "crashes", list)))
        methods = field(message, "methods", dict)
        return cls(
            functions,
            texts(message, "variables"),
            crashes,
            texts(message, "classes"),
            {name: field(methods, name, bool) for name in methods},
            field(message, "has_demo", bool),
        )


@dataclass(slots=True, eq=False)
class Outcome:
    """Holds what one call did. `changed` has the arguments afterwards, if the call changed them.

    Several calls may share an outcome, so a check gets only copies of its values.
    """

    value: Any
    changed: tuple[Any, ...] | None
    screen: str
    crash: Crash | None
    draws: int
    prompts: int
    changes_state: bool = False  # a step that printed also changed an object
    has_drawn: bool = False  # with a turtle, or a chart
    has_written: bool = False  # The batch or story has opened a database, or a file to write.
    has_shared_part: bool = False  # One list stands in several places of the value.
    has_free_order: bool = False  # The solution's list has its order from a set.
    rests_on_a_set: bool = False  # A set's order plays another part in it, as in settling a tie.
    made: Made | None = None  # the drawing and the charts, for the step that asks for them

    @classmethod
    def read(cls, data: object) -> "Outcome":
        if not isinstance(data, dict):
            raise WireError("an outcome is not an object")
        if len(data) == 2 and type(draws := data.get("draws")) is int and 0 <= draws < 2**53:
            return cls(decode(data.get("value")), None, "", None, draws, 0)
        return cls(
            decode(data.get("value")),
            tuple(decode(field(data, "changed", list))) if "changed" in data else None,
            field(data, "screen", str, ""),
            crash_in(data),
            field(data, "draws", int, 0),
            field(data, "prompts", int, 0),
            field(data, "changes_state", bool, False),
            field(data, "has_drawn", bool, False),
            field(data, "has_written", bool, False),
            field(data, "has_shared_part", bool, False),
            field(data, "has_free_order", bool, False),
            field(data, "rests_on_a_set", bool, False),
            made_in(data) if "made" in data else None,
        )


def _outcomes(batch: Message) -> tuple[Outcome, ...]:
    """Returns an outcome for each call. Calls with equal results may share the same object."""
    different = dict(enumerate(map(Outcome.read, field(batch, "different", list))))
    try:
        return tuple(map(different.__getitem__, field(batch, "order", list)))
    except (KeyError, TypeError):
        raise WireError("no such outcome") from None


def outcome_in(message: Message) -> Outcome:
    return Outcome.read(message.get("outcome"))


outcomes_in = _reader_of("outcomes", _outcomes)
contents_in = _reader_of("contents", Contents.read)


def output_in(message: Message) -> list[Event]:
    return list(map(Event.read, field(message, "output", list, [])))


@dataclass(frozen=True)
class Prompt:
    """Describes one read of the keyboard. `inner` is its `site` without the calling function."""

    site: str
    inner: str
    unread: bool  # the program throws the answer away
    aside: bool  # the experiment treats the prompt as a pause, so it takes none of the answers

    @classmethod
    def read(cls, data: object) -> "Prompt":
        site, inner = (field(data, name, str)[:500] for name in ("site", "inner"))
        return cls(site, inner, field(data, "unread", bool), field(data, "aside", bool))


@dataclass(frozen=True)
class Draw:
    """Describes one random call in the program's own code."""

    site: str
    call: str  # such as "randint(0, 100)"
    size: int  # how many things the call picks among, or 0 if that is unknown
    population: int  # the index in `Inputs.draws` of the population that steered it, or -1
    how: str  # how the result was steered: by "value", "position" or "fraction"
    taken: int  # how many of the script's values the call used up
    spare: int  # how many results it gave after the script's values had run out
    shuffled: bool
    is_divided: bool  # the program goes on to take a remainder or a quotient

    @classmethod
    def read(cls, data: object) -> "Draw":
        site, call, how = (field(data, name, str, "")[:500] for name in ("site", "call", "how"))
        size, population, taken, spare = (
            field(data, name, int) for name in ("size", "population", "taken", "spare")
        )
        flags = (field(data, name, bool, False) for name in ("shuffled", "is_divided"))
        return cls(site, call, size, population, how, taken, spare, *flags)


def made_in(message: Message) -> Made:
    return Made.read(message["made"]) if "made" in message else Made()


def files_in(message: Message) -> dict[str, bytes | None]:
    files = field(message, "files", dict, {})
    try:
        return {n: None if text is None else a2b_base64(text) for n, text in files.items()}
    except (TypeError, ValueError):
        raise WireError("a file is not bytes") from None
