"""Has the SQL that leads from each format of the gradebook to the next. No script ever changes."""

_TABLES = ("folder", "results", "history", "attempts", "files", "outputs")
_TRIGGERS = {
    f"no_{change}_{table}": f"BEFORE {change} ON {table}"
    for table in _TABLES
    for change in ("update", "delete")
}

_FORMAT_1 = """
CREATE TABLE folder (assignment TEXT NOT NULL);
CREATE TABLE results (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, result TEXT NOT NULL, source BLOB NOT NULL
);
CREATE INDEX results_by_digest ON results (digest);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, record TEXT NOT NULL,
    export BLOB, undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE students (
    run INTEGER NOT NULL REFERENCES events, result INTEGER NOT NULL REFERENCES results,
    origin TEXT NOT NULL, work TEXT NOT NULL
);
CREATE INDEX students_by_run ON students (run);
CREATE TABLE pages (student TEXT PRIMARY KEY, digest TEXT NOT NULL);
"""

# An old event's id comes from its own time, so that it is the same in every copy of the folder.
# Format 1 stored no authors, and not the time of an undo.
_FORMAT_2 = """
CREATE TABLE history (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, at TEXT NOT NULL, author TEXT NOT NULL,
    kind TEXT NOT NULL, record TEXT NOT NULL, export BLOB, checksum TEXT
);
INSERT INTO history (position, id, at, author, kind, record, export)
    SELECT id, at || '#' || id, at, '', kind, record, export FROM events;
INSERT INTO history (id, at, author, kind, record)
    SELECT 'undo ' || at || '#' || id, at, '', 'undo', '{"event": "' || at || '#' || id || '"}'
    FROM events WHERE undone ORDER BY id DESC;
UPDATE history SET checksum = checksum(id, at, author, kind, record, export);

CREATE TABLE attempts (
    run TEXT NOT NULL REFERENCES history (id), result INTEGER NOT NULL REFERENCES results,
    attempt TEXT NOT NULL
);
INSERT INTO attempts
    SELECT history.id, results.id, json_object(
        'student', json_extract(
            substr(results.result, 1, instr(results.result || char(10), char(10))), '$.id'
        ),
        'origin', json(origin), 'work', work
    )
    FROM students JOIN history ON position = run JOIN results ON results.id = students.result
    ORDER BY students.rowid;
CREATE INDEX attempts_by_run ON attempts (run);

CREATE TABLE files (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE outputs (name TEXT NOT NULL, digest TEXT NOT NULL, inputs TEXT NOT NULL);
CREATE INDEX outputs_by_name ON outputs (name);
CREATE INDEX outputs_by_digest ON outputs (digest);
DROP TABLE students;
DROP TABLE events;
DROP TABLE pages;
"""

# Format 3 has the same tables. What changes is inside their records.
SCRIPTS = (_FORMAT_1, _FORMAT_2, "")

ALLOW_CHANGES = "".join(f"DROP TRIGGER IF EXISTS {name};" for name in _TRIGGERS)
ONLY_APPEND = [
    f"CREATE TRIGGER {name} {when} BEGIN SELECT RAISE(ABORT, 'the gradebook only appends'); END"
    for name, when in _TRIGGERS.items()
]
