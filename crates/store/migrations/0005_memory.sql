CREATE INDEX messages_by_time ON messages (at);

-- Which messages hold a word. A row's id is its audience above bit 40 and its message below, so a
-- search reads only its own audience's range.
CREATE VIRTUAL TABLE words USING fts5(
    text, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- One row for each message. The blobs are null until the indexer comes to it.
CREATE TABLE meanings (
    message_id  INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    audience_id INTEGER NOT NULL,
    -- The message's id, then one bit for each dimension.
    sketch      BLOB,
    -- One signed byte for each dimension.
    vector      BLOB
) STRICT;

CREATE INDEX unindexed ON meanings (audience_id, message_id) WHERE vector IS NULL;

-- An audience's sketches for 512 message ids from `first_id` on, end to end. Reading them a row at
-- a time would take ten times as long.
CREATE TABLE bundles (
    audience_id INTEGER NOT NULL,
    first_id    INTEGER NOT NULL,
    messages    INTEGER NOT NULL,
    -- Null from any change until the indexer next writes.
    sketches    BLOB,
    PRIMARY KEY (audience_id, first_id)
) STRICT;

CREATE VIEW fresh_bundles AS
SELECT audience_id, first_id, coalesce(
    sketches,
    (SELECT CAST(group_concat(sketch, '') AS BLOB) FROM meanings m
     WHERE m.message_id BETWEEN b.first_id AND b.first_id + 511 AND m.audience_id = b.audience_id),
    x''
) AS sketches
FROM bundles b;

CREATE TRIGGER meaning_added AFTER INSERT ON meanings BEGIN
    INSERT INTO bundles VALUES (NEW.audience_id, NEW.message_id / 512 * 512, 1, x'')
    ON CONFLICT DO UPDATE SET messages = messages + 1;
END;

CREATE TRIGGER meaning_changed AFTER UPDATE ON meanings BEGIN
    UPDATE bundles SET sketches = NULL
    WHERE audience_id = NEW.audience_id AND first_id = NEW.message_id / 512 * 512;
END;

CREATE TRIGGER meaning_removed AFTER DELETE ON meanings BEGIN
    UPDATE bundles SET sketches = NULL, messages = messages - 1
    WHERE audience_id = OLD.audience_id AND first_id = OLD.message_id / 512 * 512;
END;

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    INSERT INTO meanings (message_id, audience_id)
    SELECT NEW.id, audience_id FROM conversations WHERE id = NEW.conversation_id;
    INSERT INTO words (rowid, text)
    SELECT (audience_id << 40) + NEW.id, NEW.text FROM conversations WHERE id = NEW.conversation_id;
END;

CREATE TRIGGER message_changed AFTER UPDATE OF text ON messages WHEN NEW.text <> OLD.text BEGIN
    UPDATE meanings SET sketch = NULL, vector = NULL WHERE message_id = NEW.id;
    INSERT INTO words (words, rowid, text)
    SELECT 'delete', (audience_id << 40) + OLD.id, OLD.text
    FROM conversations WHERE id = OLD.conversation_id;
    INSERT INTO words (rowid, text)
    SELECT (audience_id << 40) + NEW.id, NEW.text FROM conversations WHERE id = NEW.conversation_id;
END;

CREATE TRIGGER message_removed AFTER DELETE ON messages BEGIN
    INSERT INTO words (words, rowid, text)
    SELECT 'delete', (audience_id << 40) + OLD.id, OLD.text
    FROM conversations WHERE id = OLD.conversation_id;
END;

INSERT INTO meanings (message_id, audience_id)
SELECT m.id, c.audience_id FROM messages m JOIN conversations c ON c.id = m.conversation_id;

INSERT INTO words (rowid, text)
SELECT (c.audience_id << 40) + m.id, m.text
FROM messages m JOIN conversations c ON c.id = m.conversation_id;
