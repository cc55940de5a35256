-- A gradebook of format 1. Every later release must open it, so never write this file again.
PRAGMA application_id = 1147757413;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, record TEXT NOT NULL,
        export BLOB, undone INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "events" VALUES(1,'2026-12-25T09:41:30.801133+00:00','run','{"assignment": "sums", "title": "Sums", "course": "/course", "points": {"double": "6", "halve": "4"}, "isolation": "strict", "seed": 0, "submissions": "/course/class", "late": {"due": "2026-10-31 20:00:00", "zone": "UTC", "grace_minutes": 0, "percent_per_day": 0}, "gradebook": "/course/export.csv", "column": null, "students": 4, "reused": 0}',X'53747564656E742C49442C53495320557365722049442C534953204C6F67696E2049442C53656374696F6E2C53756D73202837290A20202020506F696E747320506F737369626C652C2C2C2C2C32300A224578616D706C652C20616E6E222C312C2C616E6E2C412C0A224578616D706C652C20626F62222C322C2C626F622C412C0A224578616D706C652C206379222C332C2C63792C412C0A224578616D706C652C206469222C342C2C64692C412C0A',0);
INSERT INTO "events" VALUES(2,'2026-12-25T09:41:31.885709+00:00','adjustment','{"student": "bob", "work": "9ef351f86ec50cbfe31dcd7c603197e9", "check": "double", "score": "2", "comment": null, "due": "2026-11-02 23:59:59", "accepted_notes": null, "clear": false, "instead_of": "0 of 6"}',NULL,0);
INSERT INTO "events" VALUES(3,'2026-12-25T09:41:33.038747+00:00','adjustment','{"student": "cy", "work": "60d7b7db60dba64eaa826b7272dfd2df", "check": null, "score": null, "comment": "Seen", "due": null, "accepted_notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "clear": false, "instead_of": ""}',NULL,0);
INSERT INTO "events" VALUES(4,'2026-12-25T09:41:34.127627+00:00','adjustment','{"student": "ann", "work": "a64d254e889fdeb4a7534c1470591f4b", "check": null, "score": "1", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "10 of 10"}',NULL,1);
CREATE TABLE folder (assignment TEXT NOT NULL);
INSERT INTO "folder" VALUES('sums');
CREATE TABLE pages (student TEXT PRIMARY KEY, digest TEXT NOT NULL);
INSERT INTO "pages" VALUES('di','9a241de0a400c93a13c14662b8aa5d89');
INSERT INTO "pages" VALUES('bob','685f823df174318abfe8abb78579fa7e');
INSERT INTO "pages" VALUES('cy','c830d5dff8e81cdf912ecd0f2e2b45a0');
INSERT INTO "pages" VALUES('ann','05d12f833001a789d5664f0b801c7eee');
CREATE TABLE results (
        id INTEGER PRIMARY KEY, digest TEXT NOT NULL, result TEXT NOT NULL, source BLOB NOT NULL
    );
INSERT INTO "results" VALUES(1,'cad9452f03f1960ddb3287576813f1c3','{"id": "ann", "file": "ann.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'78014B494D5348C92F4DCA49D5C8D3B4E2520082A2D492D2A23C0523052D853C2E2EAE14A08A8CC49C320C05790AFA0A465C006C6211F1');
INSERT INTO "results" VALUES(2,'703ae195e88496b155603e51487c97e7','{"id": "bob", "file": "bob.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "f79a04ddb3f92446"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'78014B494D5348C92F4DCA49D5C8D3B4E2520082A2D492D2A23C853C056D05432E2EAE14A08A8CC49C322C0AF4158CB8006D5411F1');
INSERT INTO "results" VALUES(3,'03af769a40718f472ec7db42a7db76b8','{"id": "cy", "file": "cy.py", "status": "review", "notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "f79a04ddb3f92446"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}',X'7801CBCC2DC82F2A51C8CB2F89CFCC2B2E49CCC9494D89CF482D4AE54A494D5348C92F4DCA49D5C8D3B4E2520082A2D492D2A23C853C056D05432E2EB08A8CC49C322C0AF4158CB800948C1C29');
INSERT INTO "results" VALUES(4,'9d1c008a6bd7f3dc9288ae60e2e4f0fb','{"id": "di", "file": null, "status": "missing", "notes": ["No file that can be graded was handed in."], "traceback": ""}',X'7801030000000001');
CREATE TABLE students (
        run INTEGER NOT NULL REFERENCES events, result INTEGER NOT NULL REFERENCES results,
        origin TEXT NOT NULL, work TEXT NOT NULL
    );
INSERT INTO "students" VALUES(1,1,'{"system": "", "name": "ann Example", "submitted": null, "late": false, "keys": {}}','a64d254e889fdeb4a7534c1470591f4b');
INSERT INTO "students" VALUES(1,2,'{"system": "", "name": "bob Example", "submitted": null, "late": false, "keys": {}}','9ef351f86ec50cbfe31dcd7c603197e9');
INSERT INTO "students" VALUES(1,3,'{"system": "", "name": "cy Example", "submitted": null, "late": false, "keys": {}}','60d7b7db60dba64eaa826b7272dfd2df');
INSERT INTO "students" VALUES(1,4,'{"system": "", "name": "di Example", "submitted": null, "late": false, "keys": {}}','2925a7b520103070bbe0f77df7696318');
CREATE INDEX results_by_digest ON results (digest);
CREATE INDEX students_by_run ON students (run);
COMMIT;
