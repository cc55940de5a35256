-- A gradebook of format 1, in which bob has a helper module. Never write this file again.
PRAGMA application_id = 1147757413;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, record TEXT NOT NULL,
        export BLOB, undone INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "events" VALUES(1,'2026-12-26T13:18:46.621173+00:00','run','{"assignment": "sums", "title": "Sums", "course": "/course", "points": {"double": "6", "halve": "4"}, "isolation": "strict", "seed": 0, "submissions": "/course/class", "late": null, "gradebook": null, "column": null, "students": 3, "reused": 0}',NULL,0);
CREATE TABLE folder (assignment TEXT NOT NULL);
INSERT INTO "folder" VALUES('sums');
CREATE TABLE pages (student TEXT PRIMARY KEY, digest TEXT NOT NULL);
INSERT INTO "pages" VALUES('ann','0d8da0f9eabc6bab522901d6fbbb64fe');
INSERT INTO "pages" VALUES('bob','382dfad29ed563f87871682dfb3cd6e0');
INSERT INTO "pages" VALUES('cy','58f6d3bd0a953f1fc7c80296737b22e8');
CREATE TABLE results (
        id INTEGER PRIMARY KEY, digest TEXT NOT NULL, result TEXT NOT NULL, source BLOB NOT NULL
    );
INSERT INTO "results" VALUES(1,'297f15279990a45975fdca8ecb1a0621','{"id": "ann", "file": "ann.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'78014B494D5348C92F4DCA49D5C8D3B4E2520082A2D492D2A23C0523052D853C2E2EAE14A08A8CC49C320C05790AFA0A465C006C6211F1');
INSERT INTO "results" VALUES(2,'51b5292456980f4bc8b979f14cf53d27','{"id": "bob", "file": "bob/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'78014B2BCACF55C848CD29482D52C8CC2DC82F2A51D0E2020057D20764');
INSERT INTO "results" VALUES(3,'a7cd15f84789d96e22e23485b7efccf8','{"id": "cy", "file": "cy.py", "status": "review", "notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'7801CBCC2DC82F2A51C8CB2F89CFCC2B2E49CCC9494D89CF482D4AE54A494D5348C92F4DCA49D5C8D3B4E2520082A2D492D2A23C853C056D05432E2EB08A8CC49C322C0AF4158CB800948C1C29');
CREATE TABLE students (
        run INTEGER NOT NULL REFERENCES events, result INTEGER NOT NULL REFERENCES results,
        origin TEXT NOT NULL, work TEXT NOT NULL
    );
INSERT INTO "students" VALUES(1,1,'{"system": "", "name": null, "submitted": null, "late": false, "keys": {}}','659461b8d5b3f827a1183bde70d5a0ff');
INSERT INTO "students" VALUES(1,2,'{"system": "", "name": null, "submitted": null, "late": false, "keys": {}}','1a4107241a1d5ff5d4fe1898381fc45e');
INSERT INTO "students" VALUES(1,3,'{"system": "", "name": null, "submitted": null, "late": false, "keys": {}}','79f6fd81ecc7e25daeb0c49609d2a644');
CREATE INDEX results_by_digest ON results (digest);
CREATE INDEX students_by_run ON students (run);
COMMIT;
