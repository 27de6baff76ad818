-- What the whole household shares.
INSERT INTO audiences (id) VALUES (2);

-- Beside their own, each person has an audience for work and one for test turns.
ALTER TABLE people ADD COLUMN work_id INTEGER REFERENCES audiences;
ALTER TABLE people ADD COLUMN test_id INTEGER REFERENCES audiences;
-- An IANA name. Null follows the machine.
ALTER TABLE people ADD COLUMN zone TEXT;
ALTER TABLE people ADD COLUMN persona TEXT NOT NULL DEFAULT 'skippy';
INSERT INTO audiences (id) VALUES (3), (4);
UPDATE people SET work_id = 3, test_id = 4 WHERE owner;

ALTER TABLE turns ADD COLUMN steps TEXT; -- JSON
ALTER TABLE turns ADD COLUMN trace TEXT; -- JSON

-- To-dos, events, reminders and the like. One shape gives them one undo and one rule of access.
CREATE TABLE items (
    -- Rises with the order in which they were first added.
    place       INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    kind        TEXT NOT NULL,
    audience_id INTEGER NOT NULL REFERENCES audiences,
    -- JSON. Null once it is removed, so that Undo gives it its place back.
    body        TEXT
) STRICT;

CREATE INDEX items_of_audience ON items (audience_id, kind) WHERE body IS NOT NULL;

CREATE TABLE receipts (
    place       INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    -- Only whoever made the change reads or undoes it.
    audience_id INTEGER NOT NULL REFERENCES audiences,
    -- Null for a change by hand.
    turn_id     INTEGER REFERENCES turns ON DELETE SET NULL,
    step        INTEGER,
    at          INTEGER NOT NULL,
    action      TEXT NOT NULL,
    kind        TEXT NOT NULL,
    item_id     TEXT,
    summary     TEXT NOT NULL,
    undo        TEXT NOT NULL,
    UNIQUE (turn_id, step)
) STRICT;

CREATE INDEX receipts_of_audience ON receipts (audience_id, place);

-- What a receipt did to each item: its audience, body and due time, as JSON.
CREATE TABLE changes (
    receipt_id TEXT NOT NULL REFERENCES receipts (id) ON DELETE CASCADE,
    item_id    TEXT NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    before     TEXT NOT NULL,
    after      TEXT NOT NULL,
    PRIMARY KEY (receipt_id, item_id)
) STRICT;

CREATE INDEX changes_of_item ON changes (item_id);

-- Whatever must happen at a later time. A job about an item has the item's kind and id.
CREATE TABLE jobs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    kind        TEXT NOT NULL,
    subject     TEXT NOT NULL,
    audience_id INTEGER NOT NULL REFERENCES audiences,
    due_at      INTEGER NOT NULL,
    attempts    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject)
) STRICT;

CREATE INDEX jobs_by_time ON jobs (due_at);

-- What each paid call cost. It outlives the turn that it was for.
CREATE TABLE spending (
    at      INTEGER NOT NULL,
    dollars REAL NOT NULL
) STRICT;

CREATE INDEX spending_by_time ON spending (at);
