-- Times are microseconds since 1970. Blobs other than MIME are JSON, compressed with zstd.

-- The people round one top game, which gives the party its name. A war's battles share its party.
CREATE TABLE parties (
    name     TEXT PRIMARY KEY COLLATE NOCASE,
    revision INTEGER NOT NULL, -- raised by every change; a commit checks it
    due      INTEGER,          -- when the referee must next look at it
    paused   TEXT,
    trouble  TEXT,             -- why it was set aside
    names    TEXT NOT NULL,    -- JSON: each seat and its player's name
    people   TEXT NOT NULL     -- JSON: addresses, absences and the pace of play
) STRICT;
CREATE INDEX parties_due ON parties (due) WHERE due IS NOT NULL;

CREATE TABLE correspondents (
    address TEXT NOT NULL,
    party   TEXT NOT NULL COLLATE NOCASE REFERENCES parties,
    PRIMARY KEY (address, party)
) STRICT, WITHOUT ROWID;
CREATE INDEX correspondents_party ON correspondents (party);

CREATE TABLE games (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    party         TEXT NOT NULL COLLATE NOCASE REFERENCES parties,
    title         TEXT NOT NULL,
    rules         TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    secret        TEXT NOT NULL,
    step          INTEGER NOT NULL,
    waiting_for   TEXT NOT NULL,    -- JSON: seats
    deadline      INTEGER,
    verdict       TEXT,             -- JSON, once it is over
    handed_back   INTEGER NOT NULL, -- a battle whose outcome its war has taken
    round         TEXT NOT NULL     -- JSON: the clock and the orders of the step in hand
) STRICT;
CREATE INDEX games_party ON games (party);

-- Apart from games, so that listing them or noting an order touches neither blob.
CREATE TABLE origins (
    game   INTEGER PRIMARY KEY REFERENCES games,
    format INTEGER NOT NULL,
    origin BLOB NOT NULL
) STRICT;

CREATE TABLE states (
    game  INTEGER PRIMARY KEY REFERENCES games,
    state BLOB NOT NULL -- in the form of games.rules_version
) STRICT;

CREATE TABLE steps (
    game   INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    played INTEGER NOT NULL,
    format INTEGER NOT NULL,
    body   BLOB NOT NULL,
    PRIMARY KEY (game, number)
) STRICT;

-- Every mail that we have written, without its body.
CREATE TABLE mails (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE,
    address TEXT NOT NULL,
    purpose TEXT NOT NULL,
    party   TEXT COLLATE NOCASE REFERENCES parties,
    game    TEXT COLLATE NOCASE,
    seat    TEXT,
    step    INTEGER NOT NULL,
    void    INTEGER NOT NULL DEFAULT 0,
    held    TEXT,              -- JSON: what a "confirm" in answer would do
    queued  INTEGER NOT NULL,
    sent    INTEGER,
    failure TEXT               -- refused, bounced, or put off for a day
) STRICT;
CREATE INDEX mails_address ON mails (address, purpose);
CREATE INDEX mails_game ON mails (game, step);

CREATE TABLE outbox (
    mail           INTEGER PRIMARY KEY REFERENCES mails,
    urgent         INTEGER NOT NULL,
    tries          INTEGER NOT NULL DEFAULT 0,
    next_try       INTEGER NOT NULL DEFAULT 0,
    deferred_since INTEGER,
    trouble        TEXT
) STRICT;

CREATE TABLE bodies (
    mail INTEGER PRIMARY KEY REFERENCES outbox ON DELETE CASCADE,
    mime BLOB NOT NULL
) STRICT;

-- The fingerprints of mail that has taken effect.
CREATE TABLE seen (
    fingerprint BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- What is wrong, each told to the owner once.
CREATE TABLE alerts (
    topic  TEXT PRIMARY KEY,
    text   TEXT NOT NULL,
    raised INTEGER NOT NULL
) STRICT;

-- How far the mailbox has been read. One row, from first contact on.
CREATE TABLE bookmark (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    place TEXT NOT NULL
) STRICT;
