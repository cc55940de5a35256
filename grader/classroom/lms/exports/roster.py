"""Looks up an export's students by id or by name. An answer is a set of their positions."""

import re
import unicodedata

from .sheet import Sheet


class Roster:
    """Indexes a sheet's people by their ids and names."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.people = sheet.people
        self._exact: dict[tuple[str, str], set[int]] = {}
        self._loose: dict[tuple[str, str], set[int]] = {}
        for position, person in enumerate(sheet.people):
            addresses = [value for value in person.ids.values() if "@" in value]
            *given, last = person.name.split() or [""]
            for kind, value in [
                *person.ids.items(),
                *(("email", address) for address in addresses),
                *(("mailbox", address.partition("@")[0]) for address in addresses),
                *(("group", group) for group in person.groups),
                ("name", person.name),
                ("name", person.surname_first or " ".join([last, *given])),
            ]:
                if exact := _exact_key(kind, value):
                    self._exact.setdefault((kind, exact), set()).add(position)
                    self._loose.setdefault((kind, _loose_key(exact)), set()).add(position)

    def exactly(self, value: str, *kinds: str) -> set[int]:
        return {p for kind in kinds for p in self._exact.get((kind, _exact_key(kind, value)), ())}

    def find(self, value: str, *kinds: str) -> set[int]:
        """Finds exact matches, or else those that differ only in leading zeros and accents."""
        loose = [(kind, _loose_key(_exact_key(kind, value))) for kind in kinds]
        return self.exactly(value, *kinds) or {p for key in loose for p in self._loose.get(key, ())}


def letters(name: str) -> str:
    """Keeps a name's letters and digits, as an LMS does when it puts the name into a file's."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter)[0] in "LMN")


def name_words(name: str) -> set[str]:
    return {_loose_key(letters(word)) for word in re.split(r"[\s,-]+", name)} - {""}


def _exact_key(kind: str, value: str) -> str:
    if kind in ("name", "group"):
        return letters(value)
    return unicodedata.normalize("NFC", value).strip().casefold()


def _loose_key(value: str) -> str:
    """Drops a number's leading zeros, or a text's accents."""
    if value.isdigit():
        return value.lstrip("0") or "0"
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", value))
