-- A released migration is never edited: add the next number. Times are seconds since 1970.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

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

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    is_revoked INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX tokens_by_account ON tokens (account);

CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    token TEXT NOT NULL REFERENCES tokens,
    expires_at REAL NOT NULL
);
CREATE INDEX sessions_by_token ON sessions (token, expires_at);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    receipt TEXT NOT NULL UNIQUE, -- the id that users see
    account INTEGER NOT NULL REFERENCES accounts,
    assignment TEXT NOT NULL,
    filename TEXT NOT NULL,
    size INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX submissions_by_account ON submissions (account, at);
CREATE INDEX submissions_by_assignment ON submissions (assignment);

CREATE TABLE files (submission INTEGER PRIMARY KEY REFERENCES submissions, data BLOB NOT NULL);

-- A row leaves the queue in the transaction that stores its result.
CREATE TABLE queue (
    is_preview INTEGER NOT NULL,
    submission INTEGER NOT NULL REFERENCES submissions,
    PRIMARY KEY (is_preview, submission)
) WITHOUT ROWID;

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so it can key a cache
    submission INTEGER NOT NULL REFERENCES submissions,
    is_preview INTEGER NOT NULL,
    edition TEXT NOT NULL, -- of the assignment that it was graded with
    is_fault INTEGER NOT NULL,
    result TEXT NOT NULL, -- the grader's JSON, before deadlines and overrides
    UNIQUE (submission, is_preview)
);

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
CREATE INDEX quiz_answers_by_week ON quiz_answers (week, account);

CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    summary TEXT NOT NULL,
    detail TEXT NOT NULL
);
