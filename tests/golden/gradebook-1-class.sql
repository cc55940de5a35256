-- A gradebook of format 1, as that release wrote it. Never write this file again.
PRAGMA application_id = 1147757413;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, record TEXT NOT NULL,
        export BLOB, undone INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "events" VALUES(1,'2026-12-31T10:37:59.444153+00:00','run','{"assignment": "sums", "title": "Sums", "course": "/tmp/course", "points": {"double": "6", "halve": "4", "twice": "2"}, "isolation": "strict", "seed": 0, "submissions": "/tmp/course/class", "late": {"due": "2026-10-31 20:00:00", "zone": "America/New_York", "grace_minutes": 0, "percent_per_day": 10.0}, "gradebook": null, "column": null, "students": 8, "reused": 0}',NULL,0);
INSERT INTO "events" VALUES(2,'2026-12-31T10:38:01.753437+00:00','adjustment','{"student": "bob", "work": "c0e94c181fb1f9173b94719d97addb24", "check": "double", "score": "1", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "0 of 6"}',NULL,0);
INSERT INTO "events" VALUES(3,'2026-12-31T10:38:03.776864+00:00','adjustment','{"student": "bob", "work": "c0e94c181fb1f9173b94719d97addb24", "check": "double", "score": "2.5", "comment": "Nearly", "due": null, "accepted_notes": null, "clear": false, "instead_of": "0 of 6"}',NULL,0);
INSERT INTO "events" VALUES(4,'2026-12-31T10:38:05.483106+00:00','adjustment','{"student": "di", "work": "385b5b5c2b557a4d1bac0abb8630e9d2", "check": null, "score": null, "comment": null, "due": null, "accepted_notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "clear": false, "instead_of": ""}',NULL,0);
INSERT INTO "events" VALUES(5,'2026-12-31T10:38:06.944321+00:00','adjustment','{"student": "eve", "work": "509c0b8ea7d4e97625769de0356b9daa", "check": null, "score": "8.25", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "0 of 12"}',NULL,0);
INSERT INTO "events" VALUES(6,'2026-12-31T10:38:08.500336+00:00','adjustment','{"student": "gus", "work": "8bb8213e4cd5ccf3b131e514423c3b00", "check": null, "score": null, "comment": null, "due": "2026-11-02 20:00:00", "accepted_notes": null, "clear": false, "instead_of": ""}',NULL,0);
INSERT INTO "events" VALUES(7,'2026-12-31T10:38:10.318862+00:00','adjustment','{"student": "ann", "work": "0dfd831a58306acd70bd36cd11a56870", "check": null, "score": "3", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "12 of 12"}',NULL,1);
INSERT INTO "events" VALUES(8,'2026-12-31T10:38:15.083489+00:00','adjustment','{"student": "flo", "work": "6113e7210d87149c6eb13e1482f34e2a", "check": "halve", "score": "1", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "0 of 4"}',NULL,0);
INSERT INTO "events" VALUES(9,'2026-12-31T10:38:16.640909+00:00','adjustment','{"student": "hal", "work": "84ef160ff4e9c4cdc65fa75d7f0f2cba", "check": null, "score": "7", "comment": null, "due": null, "accepted_notes": null, "clear": false, "instead_of": "8 of 12"}',NULL,0);
INSERT INTO "events" VALUES(10,'2026-12-31T10:38:18.233922+00:00','run','{"assignment": "sums", "title": "Sums", "course": "/tmp/course", "points": {"double": "6", "halve": "4", "twice": "2"}, "isolation": "strict", "seed": 0, "submissions": "/tmp/course/class", "late": {"due": "2026-10-31 20:00:00", "zone": "America/New_York", "grace_minutes": 0, "percent_per_day": 10.0}, "gradebook": null, "column": null, "students": 8, "reused": 7}',NULL,0);
CREATE TABLE folder (assignment TEXT NOT NULL);
INSERT INTO "folder" VALUES('sums');
CREATE TABLE pages (student TEXT PRIMARY KEY, digest TEXT NOT NULL);
INSERT INTO "pages" VALUES('cy','3d1efec48ed52ce9af893e7902763766');
INSERT INTO "pages" VALUES('bob','703d89f5e550aef358a936de2e86e24a');
INSERT INTO "pages" VALUES('di','c21e4e91a1ef3c2a5eb1a5dbc9457ed3');
INSERT INTO "pages" VALUES('eve','c7c5b6b1f46aa7d3155a7ffb56dbc7dd');
INSERT INTO "pages" VALUES('gus','d3d9dd143f776f657956fe967bd544dd');
INSERT INTO "pages" VALUES('ann','9cd8f6a295f93461ebbfb87ee792d22e');
INSERT INTO "pages" VALUES('flo','0abb71813cd9f65c58a594b1239013c7');
INSERT INTO "pages" VALUES('hal','b41e7416c520a194250dbc8e07f597f5');
CREATE TABLE results (
        id INTEGER PRIMARY KEY, digest TEXT NOT NULL, result TEXT NOT NULL, source BLOB NOT NULL
    );
INSERT INTO "results" VALUES(1,'fad8f2e47e9e8d80fc4261c8285ce6d3','{"id": "ann", "file": "ann/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "passed", "max_score": "2"}',X'7801658D410AC2301444F7FF1443568D0A6297815EC18517F8A426C540F22D31A9D7371271D359CE1BDE38BFC03DEB1CFD20DA105AB22F350B461C2044E4DAE261E3B61B08CE183B2FEF70DFF19FF66FD7446101B3D8E499314D50CCC9066156FD79CD41CAA06EFE556331EA84EEFD9641D6DAD0B5A6D96703A5B5C611174D1F6B6B38B0');
INSERT INTO "results" VALUES(2,'4fa922bd281ef055c4dd44851675ac1b','{"id": "bob", "file": "bob/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "failed", "max_score": "2", "message": "twice(3) returned 5, but 12 was due.\nIt is wrong for 1 of the 2 cases.\nThis was tried with a correct double in place of yours.", "behaviour": "278b7330d9263851"}',X'78016D8E410AC2301045F7738A21AB0E0AA2CB40AFE0C20B0C6933C540329698E8F54D4971A3B3FCEFF3FE7859D03FEA146550B280EDB2949A15150F780600DF1A77175F7F0A27BC745EDE61FEE1BBF66B2780B020B3BA24CC388E6898930BCA6CFAF29A8396C1DCE45963B1E688DDBB8541D7DAD0B5A649B2454344DB7F041F6C5D38B0');
INSERT INTO "results" VALUES(3,'8b9883a03f7750f2c1e3aaa2dda2c538','{"id": "cy", "file": "cy/sums.py", "status": "review", "notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "failed", "max_score": "2", "message": "twice(3) returned 5, but 12 was due.\nIt is wrong for 1 of the 2 cases.\nThis was tried with a correct double in place of yours.", "behaviour": "278b7330d9263851"}',X'78016D8E310EC2300C45779FC2CAD408240463A55E81810B582975554B895BA50E5C9F962016F0F8DFD7FB96B4CCD9506723D1D5428C3CD0C49961E01187B9F4911BF52DE07699AD6445C5039E01DE8D29C4C79FC2092F95DB53EE3FFCA3FDDA3D808C48A4213111761D3AA21444895C5D5EB2A835EEC66B89D6BA2356EF1E8A2E6543D7927ACE2D3AEFFDFE9F8717AFE042E8');
INSERT INTO "results" VALUES(4,'45b2895faab64e2917081054db24fe2e','{"id": "di", "file": "di/sums.py", "status": "review", "notes": ["The program imports not_installed_here, which is not installed where it was graded. That may not be the student''s fault."], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "failed", "max_score": "2", "message": "twice(3) returned 5, but 12 was due.\nIt is wrong for 1 of the 2 cases.\nThis was tried with a correct double in place of yours.", "behaviour": "278b7330d9263851"}',X'78016D8E310EC2300C45779FC2CAD408240463A55E81810B582975554B895BA50E5C9F962016F0F8DFD7FB96B4CCD9506723D1D5428C3CD0C49961E01187B9F4911BF52DE07699AD6445C5039E01DE8D29C4C79FC2092F95DB53EE3FFCA3FDDA3D808C48A4213111761D3AA21444895C5D5EB2A835EEC66B89D6BA2356EF1E8A2E6543D7927ACE2D3AEFFDFE9F8717AFE042E8');
INSERT INTO "results" VALUES(5,'9e330c717146e279295677cdedc996b5','{"id": "eve", "file": null, "status": "missing", "notes": ["No Python program was handed in, only sums.docx. It must be a .py or .ipynb file."], "traceback": ""}',X'7801030000000001');
INSERT INTO "results" VALUES(6,'5d5034a7c06be499e8a8dac3a70f5956','{"id": "flo", "file": "flo/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "crashed", "max_score": "4", "message": "halve(0) crashed on line 6, in halve:\n    return n / m\nNameError: name ''m'' is not defined\nIt is wrong for all 2 cases.\nHint: Is the name spelled as where it is defined, and defined or imported by then?", "cause": "sums.py:6:NameError", "behaviour": "f58089cff6e4bf87", "hint": "Is the name spelled as where it is defined, and defined or imported by then?"}
{"id": "twice", "goal": "", "status": "passed", "max_score": "2"}',X'7801658D410AC2301444F7FF1443568D0A4297815EC18517F8A4F61703C9B7C444AF6F24E2A6B39C37BC5964C5F2A8739441AD23B46429352B461CA044B4B4C5DDC7D76EA03823755EDEE1B6E33FEDDF6E89C20A66F54998314D30CCC9076536FD79CB41CB60AEF2ACB1387342F77ECBA05B6DE852D32CD9C1586B71C468E903896438EC');
INSERT INTO "results" VALUES(7,'4767246ec18d015352b57d97f1460883','{"id": "gus", "file": "gus/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "passed", "max_score": "2"}',X'78012D8C410AC3300C04EF7A85F0296A7BE9D5902FF4D00F88A491A9C0968D6A93EF37A5D9CBC22CB3C96BC1B7E4268E5A5AF58E17804D12F65D5F321945C0232E7DB8E156C79A653ACB88003421B32D4598719E313097458D39FCC5E66A7D0A4FF98CDC63B89DBF3FA8D6C6313D4659C5230622C22BDE09BE10102E23');
INSERT INTO "results" VALUES(8,'b10625c5d61e165e8f9d5bf42f6697c2','{"id": "hal", "file": "hal/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "passed", "max_score": "6"}
{"id": "halve", "goal": "", "status": "failed", "max_score": "4", "message": "halve(0) returned 1, but 0.0 was due.\nIt is wrong for all 2 cases.", "behaviour": "6b569c9dc2b72cfc"}
{"id": "twice", "goal": "", "status": "passed", "max_score": "2"}',X'7801658D410AC2301045F7738A21AB8E0A4597815EC18517185233C540329698E8F54D89B8E95FFEFFF8CFCB82FE59E7288392056CC9526A56BCE00115007C231E2EBE7780E23836EA88E70E954FB8EFA0DFF75F4100614166754998719AD030271794D974FD9A8396C1DCE45563B1E684FD772B83AEB54DD79A66C9160D116D7A822F2DB1397B');
INSERT INTO "results" VALUES(9,'70ec8dc5efacad777f68d36d08ba63f1','{"id": "hal", "file": "hal/sums.py", "status": "graded", "notes": [], "traceback": ""}
{"id": "double", "goal": "", "status": "failed", "max_score": "6", "message": "double(0) returned 1, but 0 was due.\nIt is wrong for 2 of the 3 cases.", "behaviour": "6cab102f4b11557e"}
{"id": "halve", "goal": "", "status": "passed", "max_score": "4"}
{"id": "twice", "goal": "", "status": "failed", "max_score": "2", "message": "twice(3) returned 5, but 12 was due.\nIt is wrong for 1 of the 2 cases.\nThis was tried with a correct double in place of yours.", "behaviour": "278b7330d9263851"}',X'78016D8E410AC2301045F7738A21AB0E0AA2CB40AFE0C20B0C6933C540329698E8F54D4971A3B3FCEFF3FE7859D03FEA146550B280EDB2949A15150F780600DF1A77175F7F0A27BC745EDE61FEE1BBF66B2780B020B3BA24CC388E6898930BCA6CFAF29A8396C1DCE45963B1E688DDBB8541D7DAD0B5A649B2454344DB7F041F6C5D38B0');
CREATE TABLE students (
        run INTEGER NOT NULL REFERENCES events, result INTEGER NOT NULL REFERENCES results,
        origin TEXT NOT NULL, work TEXT NOT NULL
    );
INSERT INTO "students" VALUES(1,1,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_ann"}}','0dfd831a58306acd70bd36cd11a56870');
INSERT INTO "students" VALUES(1,2,'{"system": "blackboard", "name": null, "submitted": "2026-11-02 12:00:00", "late": false, "keys": {"title_and_username": "Sums_bob"}}','c0e94c181fb1f9173b94719d97addb24');
INSERT INTO "students" VALUES(1,3,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_cy"}}','385b5b5c2b557a4d1bac0abb8630e9d2');
INSERT INTO "students" VALUES(1,4,'{"system": "blackboard", "name": null, "submitted": "2026-11-01 12:00:00", "late": false, "keys": {"title_and_username": "Sums_di"}}','385b5b5c2b557a4d1bac0abb8630e9d2');
INSERT INTO "students" VALUES(1,5,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_eve"}}','509c0b8ea7d4e97625769de0356b9daa');
INSERT INTO "students" VALUES(1,6,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_flo"}}','6113e7210d87149c6eb13e1482f34e2a');
INSERT INTO "students" VALUES(1,7,'{"system": "blackboard", "name": null, "submitted": "2026-11-03 12:00:00", "late": false, "keys": {"title_and_username": "Sums_gus"}}','8bb8213e4cd5ccf3b131e514423c3b00');
INSERT INTO "students" VALUES(1,8,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_hal"}}','84ef160ff4e9c4cdc65fa75d7f0f2cba');
INSERT INTO "students" VALUES(10,1,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_ann"}}','0dfd831a58306acd70bd36cd11a56870');
INSERT INTO "students" VALUES(10,2,'{"system": "blackboard", "name": null, "submitted": "2026-11-02 12:00:00", "late": false, "keys": {"title_and_username": "Sums_bob"}}','c0e94c181fb1f9173b94719d97addb24');
INSERT INTO "students" VALUES(10,3,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_cy"}}','385b5b5c2b557a4d1bac0abb8630e9d2');
INSERT INTO "students" VALUES(10,4,'{"system": "blackboard", "name": null, "submitted": "2026-11-01 12:00:00", "late": false, "keys": {"title_and_username": "Sums_di"}}','385b5b5c2b557a4d1bac0abb8630e9d2');
INSERT INTO "students" VALUES(10,5,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_eve"}}','509c0b8ea7d4e97625769de0356b9daa');
INSERT INTO "students" VALUES(10,6,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_flo"}}','6113e7210d87149c6eb13e1482f34e2a');
INSERT INTO "students" VALUES(10,7,'{"system": "blackboard", "name": null, "submitted": "2026-11-03 12:00:00", "late": false, "keys": {"title_and_username": "Sums_gus"}}','8bb8213e4cd5ccf3b131e514423c3b00');
INSERT INTO "students" VALUES(10,9,'{"system": "blackboard", "name": null, "submitted": "2026-10-30 12:00:00", "late": false, "keys": {"title_and_username": "Sums_hal"}}','c0e94c181fb1f9173b94719d97addb24');
CREATE INDEX results_by_digest ON results (digest);
CREATE INDEX students_by_run ON students (run);
COMMIT;
