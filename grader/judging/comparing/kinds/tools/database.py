"""Compares the SQLite files `got` and `due`, and prints the first difference as JSON."""

import json
import math
import re
import sqlite3
import sys
from collections import Counter
from typing import Any, NamedTuple

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,30})?")
Row = tuple[Any, ...]


class Table(NamedTuple):
    """Holds a table, with its names in lower case. `key` is its integer primary key, if any."""

    columns: list[str]
    rows: list[Row]
    key: str

    def rows_of(self, columns: list[str]) -> Counter[Row]:
        """Counts the different rows, each cut down to these columns."""
        places = [self.columns.index(name) for name in columns]
        return Counter(tuple(plain(row[at]) for at in places) for row in self.rows)


def plain(cell: Any) -> Any:
    """Gives a number one form, whatever the type of its column."""
    if isinstance(cell, str) and _NUMBER.fullmatch(cell):
        cell = float(cell) if "." in cell else int(cell)
    return float(f"{cell:.9g}") if isinstance(cell, float) and not cell.is_integer() else cell


def tables_in(path: str) -> dict[str, Table]:
    database, tables = sqlite3.connect(path), {}
    database.text_factory = lambda data: data.decode(errors="replace")
    for (name,) in database.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
    ).fetchall():
        if not name.startswith("sqlite_"):
            rows = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
            keys = database.execute(
                "SELECT name, type FROM pragma_table_info(?) WHERE pk", [name]
            ).fetchall()
            key = keys[0][0] if [kind.upper() for _, kind in keys] == ["INTEGER"] else ""
            columns = [column[0].casefold() for column in rows.description]
            tables[name.casefold()] = Table(columns, rows.fetchall(), key.casefold())
    return tables


def unmatched(got: Table, due: Table, columns: list[str], within: float) -> list[list[Row]]:
    """Returns the rows that only the student has, and those that only the solution has."""

    def order(row: Row) -> list[Any]:
        return [(0, cell) if isinstance(cell, int | float) else (1, repr(cell)) for cell in row]

    def is_near(one: Any, other: Any) -> bool:
        if isinstance(one, int | float) and isinstance(other, int | float):
            return math.isclose(
                one, other, rel_tol=2e-8 if isinstance(other, float) else 0, abs_tol=within
            )
        return bool(one == other)

    own, right = got.rows_of(columns), due.rows_of(columns)
    extra, lacking = (sorted(rest.elements(), key=order) for rest in (own - right, right - own))
    is_close = len(extra) == len(lacking) and all(
        all(map(is_near, *pair)) for pair in zip(extra, lacking, strict=True)
    )
    return [[], []] if is_close else [extra, lacking]


def in_table(got: Table, due: Table, within: float) -> dict[str, Any]:
    """Describes how two tables differ, or returns an empty dictionary if they agree."""
    if set(got.columns) == set(due.columns):
        extra, lacking = unmatched(got, due, due.columns, within)
        if not (extra or lacking):
            return {}
        found = {
            "counts": [len(got.rows), len(due.rows)],
            "extra": repr(extra[0]) if extra else "",
            "lacking": repr(lacking[0]) if lacking else "",
        }
    else:
        found = {"columns": [got.columns, due.columns]}
    own, right = ([n for n in one.columns if n not in (got.key, due.key)] for one in (got, due))
    only_keys = right and set(own) == set(right) and not any(unmatched(got, due, right, within))
    return found | {"only_keys": bool(only_keys)}


def difference(within: float) -> dict[str, Any]:
    dues = tables_in("due")
    try:
        gots = tables_in("got")
    except sqlite3.Error:
        return {"unreadable": True}
    if gots.keys() != dues.keys():
        return {"tables": [sorted(gots), sorted(dues)]}
    found = [one | {"table": n} for n in dues if (one := in_table(gots[n], dues[n], within))]
    # Other keys in one table change the tables that refer to it, so that doubt is reported first.
    return max(found, key=lambda one: one["only_keys"], default={})


if __name__ == "__main__":
    print(json.dumps(difference(float(sys.argv[1]))))
