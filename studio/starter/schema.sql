-- Times are seconds since 1970.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    opened REAL NOT NULL,
    active REAL NOT NULL  -- when a seat was last there; 0 once the teacher has ended it
);

CREATE TABLE seats (
    id TEXT PRIMARY KEY,  -- the SHA-256 of its token
    pc TEXT NOT NULL,
    enrolled REAL NOT NULL,
    seen REAL NOT NULL,
    is_removed INTEGER NOT NULL,
    -- The class that it was last seen in, and how it stood there.
    class_id TEXT NOT NULL,
    student TEXT NOT NULL,
    raised REAL,
    question TEXT NOT NULL,
    run TEXT
);

-- As they were when the lesson was started, so that a late answer is marked whatever has become of the file.
CREATE TABLE questions (
    lesson TEXT NOT NULL,  -- the SHA-256 of its pack
    number INTEGER NOT NULL,
    question TEXT NOT NULL,  -- JSON
    PRIMARY KEY (lesson, number)
);

CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes,
    seat_id TEXT NOT NULL,
    seat TEXT NOT NULL,
    student TEXT NOT NULL,
    lesson TEXT NOT NULL,
    size INTEGER NOT NULL,
    title TEXT NOT NULL,
    started REAL NOT NULL,
    is_small INTEGER NOT NULL,
    is_paused INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    outcome TEXT,
    trouble TEXT NOT NULL,
    did_help INTEGER
);
CREATE INDEX runs_of_class ON runs (class_id);

CREATE TABLE answers (
    id TEXT NOT NULL,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    reply TEXT NOT NULL,
    is_correct INTEGER,  -- NULL for a poll
    received REAL NOT NULL,
    PRIMARY KEY (run, id)
)
