"""Records how the code uses one value, and concludes its type."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from ..values.from_labels import label_words, names_a_collection, names_a_text

_TYPES = ("function", "turtle", "set", "tuple", "dict", "list", "str", "bool", "ndarray")
_INDEX_NAME = r"\b([ijknrcxy]|idx|index|pos|position|row|col|column)\b"


class Part(Enum):
    """Names a part of a value. Other parts are named by a constant key or by `Pieces`."""

    ITEM = auto()  # what a loop over it gives
    KEY = auto()  # what it is indexed with
    VALUE = auto()  # what indexing gives
    JSON = auto()  # what a text holds as JSON
    ROWS = auto()  # what a reader of CSV makes of a file


ITEM, KEY, VALUE, JSON, ROWS = Part


class Pieces(NamedTuple):
    """Names the list that a text gives when it is split."""

    separator: str


@dataclass
class _Findings:
    """Holds what is known about all the `usages` that have been joined."""

    usages: list["Usage"]
    signs: set[str]
    names: list[str] = field(default_factory=list)
    constants: list[Any] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)
    parts: dict[Any, "Usage"] = field(default_factory=dict)


class Usage:
    """Holds all that the code shows about a value, and about any others of the same type.

    Its `signs` are names of types, "declared" and a type, a dot and an attribute, or these:

    - "number", "whole": it is in arithmetic, or in a kind that needs a whole number.
    - "int text", "float text": it is converted. "letter": it is one character.
    - "recased", "respelled": its case is changed, or some of its characters are replaced.
    - "given", "typed": it is a parameter, or an answer. "opens", "creates": it names a file.
    - "key": it is a dictionary's key, "table" if the code lists the keys, "optional" if the code
      asks whether it is there. "sought": it is compared with what a record or an object stores.
    - "placed": it is ordered against a parameter, or against an item of another list.
    - "sequence", "unpacked", "skips first": it is measured or sliced, unpacked, or loses its start.
    - "condition", "mixed", "digit test": it is tested for truth, for its type, or for digits.
    - "stored", "indexed": it is an attribute or a field, or is picked by a variable.
    """

    def __init__(self, *signs: str) -> None:
        self._findings = _Findings([self], set(signs))

    @property
    def signs(self) -> set[str]:
        return self._findings.signs

    @property
    def names(self) -> list[str]:
        return self._findings.names

    @property
    def constants(self) -> list[Any]:
        """Returns the constants that it equals or is compared with."""
        return self._findings.constants

    @property
    def prompts(self) -> list[str]:
        return self._findings.prompts

    @property
    def parts(self) -> dict[Any, "Usage"]:
        return self._findings.parts

    def __getitem__(self, part: Any) -> "Usage":
        """Returns one of its parts, and thereby notes that the code uses that part."""
        return self.parts.setdefault(part, Usage())

    def peek(self, part: Any) -> "Usage":
        """Returns what is known about a part, which is nothing if the code does not use it."""
        return self.parts.get(part) or Usage()

    def note(self, *signs: str) -> "Usage":
        self.signs.update(signs)
        return self

    def has(self, *signs: str) -> bool:
        """Returns whether it has any of these signs."""
        return not self.signs.isdisjoint(signs)

    def is_joined_with(self, other: "Usage") -> bool:
        return self._findings is other._findings

    def join(self, other: "Usage") -> "Usage":
        """Notes that two values have one type, so that both share their findings from now on."""
        own, theirs = self._findings, other._findings
        if own is not theirs:
            for usage in theirs.usages:
                usage._findings = own
            own.usages += theirs.usages
            own.signs |= theirs.signs
            own.names += theirs.names
            own.constants += theirs.constants
            own.prompts += theirs.prompts
            for name, part in theirs.parts.items():
                self.parts.setdefault(name, part).join(part)
        return self

    @property
    def label(self) -> str:
        """Returns the first of its names that is long enough to say anything."""
        return next((name for name in self.names if name[2:]), "".join(self.names[:1]))

    @property
    def fields(self) -> dict[str, "Usage"]:
        return {name: part for name, part in self.parts.items() if type(name) is str}

    @property
    def columns(self) -> list["Usage"]:
        """Returns its parts by their position, up to the last that the code names."""
        positions = [at for at in self.parts if type(at) is int]
        return [self[at] for at in range(max(positions, default=-1) + 1)]

    @property
    def split(self) -> tuple[str, "Usage"]:
        """Returns the separator at which this text is split, if any, and the usage of the list."""
        found = ((at.separator, part) for at, part in self.parts.items() if type(at) is Pieces)
        return next(found, ("", Usage()))

    @property
    def attributes(self) -> set[str]:
        return {sign[1:] for sign in self.signs if sign.startswith(".")}

    @property
    def is_converted(self) -> bool:
        return self.has("int text", "float text")

    @property
    def is_sequence(self) -> bool:
        """Returns whether the code goes through all its parts, and does not just pick a few."""
        return ITEM in self.parts or VALUE in self.parts or self.has("sequence")

    def likeliest_type(self, label: str) -> str:
        """Returns the name of the type that is declared, or fits its use, or else its `label`."""
        declared = [name for name in (*_TYPES, "int", "float") if self.has(f"declared {name}")]
        if known := declared or [name for name in _TYPES if self.has(name)]:
            return known[0]
        if self.fields or self._is_indexed_by_keys():
            return "dict"
        if self.is_sequence or self.columns:
            has_letters = any(self.peek(part)._is_letter() for part in (ITEM, VALUE, 0))
            if "tup" in label_words(label):
                return "tuple"
            if names_a_collection(label):
                return "list"
            if names_a_text(label) or label == "w" or has_letters:
                return "str"
            if not self.parts and not self.has(
                "given"
            ):  # A list's item is only measured or sliced.
                return "str"
            return "list" if self.is_sequence else "tuple"
        if self.has("number", "whole"):
            return "number"
        if self.signs - {"given"} == {"condition"} or re.match("(is|has) ", label_words(label)):
            return "bool"
        return "str" if names_a_text(label) or self.has("key") else "number"

    def _is_indexed_by_keys(self) -> bool:
        key = self.peek(KEY)
        if key.is_joined_with(self.peek(ITEM)) or key.has("str"):
            return True
        if KEY not in self.parts or key.has("number", "whole") or self.has("sequence"):
            return False
        return key.has("key") or not re.search(_INDEX_NAME, label_words(" ".join(key.names)))

    def _is_letter(self) -> bool:
        """Returns whether this part of a sequence is used as one character of a text."""
        if self.has("number", "whole") or re.search("word|name|line|str|^w$", self.label):
            return False
        lengths = {len(one) for one in self.constants if isinstance(one, str)}
        is_named = re.fullmatch("c|ch|char|character|letter|letra", self.label)
        return lengths == {1} or bool(is_named) or self.has("letter", "int text")

    def settle(self, label: str, depth: int = 3) -> None:
        """Passes on what its type implies: a text's parts are texts, and a list's are all alike."""
        match self.likeliest_type(label):
            case "dict" if not self.fields:
                self[KEY].join(self[ITEM]).note("key")
                self[VALUE].note("given")
            case "list" | "set":
                for part in (VALUE, *range(len(self.columns))):
                    self[ITEM].join(self[part])
            case "str":
                for part in (ITEM, VALUE, 0):
                    self.peek(part).note("str")
        for inner in list(self.parts.values()) if depth else ():
            inner.settle(inner.label, depth - 1)
