-- Times are microseconds since 1970, in UTC.

-- Whoever may read a conversation. Each person is an audience of one.
CREATE TABLE audiences (
    id INTEGER PRIMARY KEY AUTOINCREMENT
) STRICT;

CREATE TABLE people (
    id    INTEGER PRIMARY KEY REFERENCES audiences,
    name  TEXT NOT NULL,
    owner INTEGER NOT NULL DEFAULT FALSE
) STRICT;

CREATE UNIQUE INDEX one_owner ON people (owner) WHERE owner;

CREATE TABLE conversations (
    id              INTEGER PRIMARY KEY,
    audience_id     INTEGER NOT NULL REFERENCES audiences,
    client_id       TEXT NOT NULL,
    title           TEXT NOT NULL,
    updated_at      INTEGER NOT NULL,
    closed          INTEGER NOT NULL DEFAULT FALSE,
    -- The newest message and turn at the last Clear. The first bounds a search; the second also
    -- hides a reply that was still on its way.
    cleared_message INTEGER NOT NULL DEFAULT 0,
    cleared_turn    INTEGER NOT NULL DEFAULT 0,
    -- The model is given the messages from this one on.
    window_from     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (audience_id, client_id)
) STRICT;

CREATE TABLE turns (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id       TEXT NOT NULL UNIQUE,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    audience_id     INTEGER NOT NULL REFERENCES audiences,
    person_id       INTEGER NOT NULL REFERENCES people,
    client_id       TEXT NOT NULL,
    surface         TEXT NOT NULL,
    spoken          INTEGER NOT NULL,
    -- 'stopped' if the person cut in before the model had finished.
    state           TEXT NOT NULL CHECK (state IN ('running', 'done', 'stopped', 'failed')),
    model           TEXT,
    failure         TEXT, -- JSON
    timing          TEXT, -- JSON
    UNIQUE (person_id, audience_id, client_id)
) STRICT;

CREATE INDEX turns_of_conversation ON turns (conversation_id);
CREATE INDEX running_turns ON turns (id) WHERE state = 'running';
CREATE INDEX timed_turns ON turns (person_id, id) WHERE timing IS NOT NULL;

CREATE TABLE messages (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    turn_id         INTEGER NOT NULL REFERENCES turns,
    -- Null when the author is Skippy.
    author_id       INTEGER REFERENCES people,
    at              INTEGER NOT NULL,
    text            TEXT NOT NULL,
    -- What the model was told just before these words, kept so that it can be sent again unchanged.
    note            TEXT,
    cut_short       INTEGER NOT NULL DEFAULT FALSE
) STRICT;

CREATE INDEX messages_of_conversation ON messages (conversation_id);
CREATE INDEX messages_of_turn ON messages (turn_id);

INSERT INTO audiences (id) VALUES (1);
INSERT INTO people (id, name, owner) VALUES (1, '', TRUE);
