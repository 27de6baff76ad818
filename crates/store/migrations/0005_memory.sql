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

CREATE INDEX sketches ON meanings (audience_id, message_id, sketch);
CREATE INDEX unindexed ON meanings (audience_id, message_id) WHERE vector IS NULL;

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
