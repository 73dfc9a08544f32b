-- Version 1. Times are seconds; strengths and levels run from 0 to 1.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('face', 'body')),
    name TEXT NOT NULL,
    stroke REAL NOT NULL,
    is_cheerful INTEGER NOT NULL,
    clip_length REAL, -- NULL for an entry made of units
    is_gait INTEGER NOT NULL,
    loops INTEGER NOT NULL,
    trails INTEGER NOT NULL,
    UNIQUE (kind, name)
);

CREATE TABLE units (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    position INTEGER NOT NULL,
    code INTEGER NOT NULL,
    strength REAL NOT NULL,
    -- The unit's own TTC, or all NULL.
    gate REAL, transit REAL, stable REAL, release REAL, gain REAL, remain REAL,
    PRIMARY KEY (entry, position)
);

CREATE TABLE clip_keys (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    time REAL NOT NULL,
    channels TEXT NOT NULL, -- a JSON object: channel name to three numbers or a hand shape
    eases TEXT NOT NULL, -- a JSON object: channel name to ease, for those that are not smooth
    PRIMARY KEY (entry, time)
);

-- A word names its entry, which may be in a library that this one lies over.
CREATE TABLE words (
    kind TEXT NOT NULL CHECK (kind IN ('face', 'body')),
    text TEXT NOT NULL,
    entry TEXT NOT NULL,
    is_automatic INTEGER NOT NULL,
    PRIMARY KEY (kind, text)
);
