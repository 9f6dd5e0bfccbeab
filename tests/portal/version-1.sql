-- A database as version 0.1 wrote it, with one upload graded and one still in the queue.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    role TEXT NOT NULL CHECK (role IN ('student', 'instructor')),
    folded TEXT NOT NULL,
    login TEXT NOT NULL,
    name TEXT,
    ids TEXT NOT NULL,
    turn REAL NOT NULL DEFAULT 0, -- uploads made before this time go ahead of this account's
    UNIQUE (role, folded)
);
INSERT INTO "accounts" VALUES(1,'student','ada','ada','Ada Okoye','{"email": "ada@example.edu"}',1.79917127720732331281e+09);
INSERT INTO "accounts" VALUES(2,'student','bo','bo',NULL,'{}',0.0);
INSERT INTO "accounts" VALUES(3,'instructor','grace','Grace',NULL,'{}',0.0);
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    summary TEXT NOT NULL,
    detail TEXT NOT NULL
);
INSERT INTO "actions" VALUES(1,1.79917122944555449488e+09,'Grace','Revoked the links of student bo','');
CREATE TABLE files (submission INTEGER PRIMARY KEY REFERENCES submissions, data BLOB NOT NULL);
INSERT INTO "files" VALUES(1,X'64656620747269706C652878293A0A2020202072657475726E2032202A20780A');
INSERT INTO "files" VALUES(2,X'64656620747269706C652878293A0A2020202072657475726E2033202A20780A');
CREATE TABLE queue (
    is_preview INTEGER NOT NULL,
    submission INTEGER NOT NULL REFERENCES submissions,
    PRIMARY KEY (is_preview, submission)
) WITHOUT ROWID;
INSERT INTO "queue" VALUES(0,2);
CREATE TABLE quiz_answers (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    key TEXT NOT NULL, -- from the page, so that an answer sent twice is stored once
    week TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    family TEXT NOT NULL,
    variant TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    given TEXT, -- NULL where the solution was shown
    at REAL NOT NULL,
    UNIQUE (account, key)
);
INSERT INTO "quiz_answers" VALUES(1,1,'k','1',1,'adding','e3b7ac24a1',1,'7',1.79917124429714250562e+09);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so it can key a cache
    submission INTEGER NOT NULL REFERENCES submissions,
    is_preview INTEGER NOT NULL,
    edition TEXT NOT NULL, -- of the assignment that it was graded with
    is_fault INTEGER NOT NULL,
    result TEXT NOT NULL, -- the grader's JSON, before deadlines and overrides
    UNIQUE (submission, is_preview)
);
INSERT INTO "results" VALUES(1,1,0,'9f806b3e39bcd5faa34b',0,'{"format": 1, "student": "ada", "assignment": "open", "score": 0, "max_score": 10, "problem": null, "remarks": [], "name": null, "ids": {}, "submitted_at": "2027-01-05T17:47:09.454377+00:00", "marked_late": false, "exercises": {"triple": {"status": "wrong", "score": 0, "max_score": 10, "cases": 8, "criteria": [{"name": "values", "score": 0, "max_score": 10}], "diagnoses": [{"id": "doubles", "message": "You double it."}], "counterexample": {"arguments": {"x": [7.0, 6.0]}, "expected": [21.0, 18.0], "got": [14.0, 12.0], "reason": "The values differ.", "regime": "", "snippet": "import numpy as np\n\nx = np.array([7., 6.])\nprint(triple(x))", "printed": ""}, "error": null, "remarks": [], "behaviour": "2553f676dc", "fingerprint": "db4f6f9bbac7603e5f49"}}}');
CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    token TEXT NOT NULL REFERENCES tokens,
    expires_at REAL NOT NULL
);
INSERT INTO "sessions" VALUES('f7bcfa41f7b0af97651c513a667d3da48dc1ecc31b53c30460390202ef2124dd','14345200d1cbd9cdbdc89da1e8f3504c5a144711310499bc140519ad8c25e8bb',1.8017632346554083824e+09);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('served_at','http://127.0.0.1:43113');
INSERT INTO "settings" VALUES('secret','for tests only');
INSERT INTO "settings" VALUES('cookie','portal-ae909db2');
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    receipt TEXT NOT NULL UNIQUE, -- the id that users see
    account INTEGER NOT NULL REFERENCES accounts,
    assignment TEXT NOT NULL,
    filename TEXT NOT NULL,
    size INTEGER NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "submissions" VALUES(1,'11111111111111111111',1,'open','answers.py',32,1.79917122945437693592e+09);
INSERT INTO "submissions" VALUES(2,'22222222222222222222',1,'open','answers.py',32,1.79917124524628257746e+09);
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    is_revoked INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "tokens" VALUES('14345200d1cbd9cdbdc89da1e8f3504c5a144711310499bc140519ad8c25e8bb',1,0);
INSERT INTO "tokens" VALUES('40ef5d69efb0191091e1bb505544ee817cef4814da598ebeb3c3de2f90c76bc9',2,1);
INSERT INTO "tokens" VALUES('498ef0d7ace7655b60a5b5e6b0bd34c359ad01db7135e274ef796c019fc39455',3,0);
CREATE INDEX tokens_by_account ON tokens (account);
CREATE INDEX sessions_by_token ON sessions (token, expires_at);
CREATE INDEX submissions_by_account ON submissions (account, at);
CREATE INDEX submissions_by_assignment ON submissions (assignment);
CREATE INDEX quiz_answers_by_week ON quiz_answers (week, account);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('results',1);
COMMIT;
