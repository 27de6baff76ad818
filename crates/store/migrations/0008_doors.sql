-- An account on an outside service. Its secrets are kept elsewhere.
CREATE TABLE connections (
    id        TEXT PRIMARY KEY,
    -- Null for a calendar.
    door      TEXT,
    service   TEXT NOT NULL, -- JSON
    -- Null if it is Skippy's own, or the family's.
    person_id INTEGER REFERENCES people,
    since     INTEGER NOT NULL
) STRICT;

-- How far a connection has read, and the like.
CREATE TABLE bookmarks (
    connection TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    PRIMARY KEY (connection, name)
) STRICT;

CREATE TABLE contacts (
    door       TEXT NOT NULL,
    address    TEXT NOT NULL,
    person_id  INTEGER NOT NULL REFERENCES people,
    -- If only that one can reach it.
    connection TEXT REFERENCES connections ON DELETE CASCADE,
    preferred  INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (door, address)
) STRICT;

-- Like a shared device, a group speaks as a stand-in, and so has a record that is nobody's own.
-- A walled one does not reach what the household shares.
ALTER TABLE people ADD COLUMN walled INTEGER NOT NULL DEFAULT FALSE;

CREATE TABLE groups (
    door       TEXT NOT NULL,
    id         TEXT NOT NULL,
    name       TEXT NOT NULL,
    company    TEXT NOT NULL,
    -- Whether the service has ever said that it is shared with another organisation.
    external   INTEGER NOT NULL,
    -- These are null until Skippy is first asked something there. The last is JSON.
    stand_in   INTEGER REFERENCES people,
    connection TEXT REFERENCES connections ON DELETE SET NULL,
    reply_to   TEXT,
    PRIMARY KEY (door, id)
) STRICT;

-- What has arrived. A row outlives its words, so that a second delivery is known for one.
CREATE TABLE letters (
    place      INTEGER PRIMARY KEY AUTOINCREMENT,
    connection TEXT REFERENCES connections ON DELETE SET NULL,
    door       TEXT NOT NULL,
    id         TEXT NOT NULL,
    thread     TEXT NOT NULL,
    at         INTEGER NOT NULL,
    -- JSON, and null once it is answered.
    body       TEXT,
    UNIQUE (door, id)
) STRICT;

CREATE INDEX letters_of_thread ON letters (door, thread, at);
CREATE INDEX unanswered ON letters (connection, at) WHERE body IS NOT NULL;

CREATE TRIGGER letters_go_with_their_connection BEFORE DELETE ON connections BEGIN
    DELETE FROM letters WHERE connection = OLD.id AND body IS NOT NULL;
END;

-- What is to leave by a door. A row goes once all its parts have, or never will.
CREATE TABLE parcels (
    place       INTEGER PRIMARY KEY AUTOINCREMENT,
    key         TEXT NOT NULL UNIQUE,
    connection  TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
    -- Who is told if it does not arrive.
    person_id   INTEGER NOT NULL REFERENCES people,
    destination TEXT NOT NULL, -- JSON
    text        TEXT NOT NULL,
    files       TEXT NOT NULL, -- JSON
    -- For a message to another person.
    receipt_id  TEXT REFERENCES receipts (id) ON DELETE SET NULL,
    parts_sent  INTEGER NOT NULL DEFAULT 0,
    -- When the next part was begun, if its outcome is not known.
    in_doubt    INTEGER,
    attempts    INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER NOT NULL
) STRICT;

-- An event as a calendar's server last had it.
CREATE TABLE mirrors (
    connection TEXT NOT NULL REFERENCES connections ON DELETE CASCADE,
    href       TEXT NOT NULL,
    -- Null once Skippy has deleted it there. The row stays, so that Undo can put it back whole.
    etag       TEXT,
    -- The server's own text, so that a change keeps what Skippy does not know.
    source     TEXT NOT NULL,
    item_id    TEXT NOT NULL,
    -- The item's body when the two last agreed. Null if there is no event to show.
    agreed     TEXT,
    PRIMARY KEY (connection, href),
    UNIQUE (item_id, connection)
) STRICT;
