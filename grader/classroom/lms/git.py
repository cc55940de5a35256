"""Reads a class of Git clones that share a prefix, such as `hw1-mquill/`."""

from collections.abc import Collection
from typing import NamedTuple

from ...errors import InputError
from ...intake.items import Item
from ...origin import Origin
from ...text import one_line
from .downloads.layout import Download, clean, entry_of, shared_start
from .exports.roster import Roster
from .exports.sheet import key
from .exports.table import Table, cell, read_table
from .system import SCHOOL_IDS, Match, System


class GitKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which a clone's student is found again."""

    login: str = ""
    roster: str = ""  # the student's id in GitHub Classroom
    clone: str = ""  # the name of its folder


class Git(System):
    """Matches clones by GitHub Classroom's list, or else by taking logins for usernames."""

    name = "git"
    advice = "put GitHub Classroom's grades.csv beside the clones"

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        """Reads the folder if most of its entries are clones with one prefix, or returns None."""
        clones = [item for item in folder.children if item.looks_handed_in]
        prefix = _prefix(folder.name, [clone.name for clone in clones])
        if not prefix or not all(clone.is_folder and clone.name != prefix for clone in clones):
            return None
        if sum(clone.holds(".git") for clone in clones) * 2 <= len(clones):
            return None
        logins = [clean(clone.name.removeprefix(prefix)) for clone in clones]
        if len({login.casefold() for login in logins}) < len(logins):
            return None
        listing = folder.child("grades.csv") or folder.child("grades.xlsx")
        roster = _roster(listing) if listing else {}
        entries = []
        for login, clone in zip(logins, clones, strict=True):
            keys = GitKeys(login, roster.get(login.casefold(), ""), clone.name)._asdict()
            entries.append(entry_of(login, Origin("git", keys=keys), [(clone, "")]))
        others = [item for item in folder.children if not item.looks_handed_in]
        return Download(
            "git", entries, [item for item in others if not (roster and item is listing)]
        )

    def spellings(self, student: str, origin: Origin) -> set[str]:
        """Adds the folder's whole name, as a clone alone does not show where its login begins."""
        return {student, student.casefold(), GitKeys(**origin.keys).clone.casefold()} - {""}

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        return Match(frozenset(roster.find(GitKeys(**origin.keys).roster, *SCHOOL_IDS, "name")))

    def weak_match(self, roster: Roster, student: str, origin: Origin) -> set[int]:
        return set() if GitKeys(**origin.keys).roster else roster.exactly(student, *SCHOOL_IDS)


def _prefix(outer: str, names: list[str]) -> str:
    """Returns what precedes the login in each clone's name.

    Logins can hold hyphens, so the outer folder's name, such as `hw1-submissions`, is tried first.
    """
    slug = outer.removesuffix("submissions")
    if slug.endswith("-") and names and all(name.startswith(slug) for name in names):
        return slug
    return shared_start(names, "-") if len(names) > 1 else ""


def _roster(listing: Item) -> dict[str, str]:
    """Reads which student has which login from GitHub Classroom's own list."""
    try:
        found = read_table(listing.read(), _roster_ids_by_login)
    except InputError as cause:
        raise InputError(one_line(f"Cannot use {listing.name}: {cause}.")) from None
    return found[1] if found else {}


def _roster_ids_by_login(table: Table) -> dict[str, str] | None:
    login, student = table.find("github_username"), table.find("roster_identifier")
    if login is None or student is None:
        return None
    return {cell(row, login).casefold(): key(row, student) for row in table.rows}
