-- What our side owes, or has asked and not been told. One that is 'open' past its due time reads as
-- expired, whatever became of its job.
CREATE TABLE open_items (
    id           TEXT PRIMARY KEY,
    household    INTEGER NOT NULL REFERENCES audiences,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    -- Null when it is Skippy.
    holder       INTEGER REFERENCES people,
    owed         TEXT NOT NULL,
    due          INTEGER NOT NULL,
    opened       INTEGER NOT NULL,
    status       TEXT NOT NULL CHECK (status IN ('open', 'handled', 'expired'))
) STRICT;

CREATE INDEX open_items_by_time ON open_items (household, due);
CREATE INDEX open_items_of_conversation ON open_items (conversation);

-- All else that a background read makes of a conversation: a nudge, a review, a lesson and the like.
CREATE TABLE remarks (
    id           TEXT PRIMARY KEY,
    audience_id  INTEGER NOT NULL REFERENCES audiences,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    at           INTEGER NOT NULL,
    body         TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX remarks_by_time ON remarks (audience_id, kind, at);
CREATE INDEX remarks_of_conversation ON remarks (conversation);

-- The last message that each read has taken in, by the read's name. JSON.
ALTER TABLE conversations ADD COLUMN read_to TEXT NOT NULL DEFAULT '{}';
ALTER TABLE turns ADD COLUMN topic TEXT;

ALTER TABLE people ADD COLUMN language TEXT;
-- What the last read found, if that was another.
ALTER TABLE people ADD COLUMN language_heard TEXT;

-- What somebody was last told about a matter, by whichever path. Only other news speaks again.
CREATE TABLE told (
    audience_id INTEGER NOT NULL REFERENCES audiences,
    matter      TEXT NOT NULL,
    news        TEXT NOT NULL,
    at          INTEGER NOT NULL,
    PRIMARY KEY (audience_id, matter)
) STRICT;

INSERT INTO told SELECT 1, connection, '', 0 FROM bookmarks WHERE name = 'told';
DELETE FROM bookmarks WHERE name = 'told';

-- A nudge or a digest that has not left by then is not sent.
ALTER TABLE outbox ADD COLUMN lapses_at INTEGER;
ALTER TABLE parcels ADD COLUMN lapses_at INTEGER;
