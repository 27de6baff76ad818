-- Their bytes are in the folder `files`, because forgetting anything rewrites the whole record.
CREATE TABLE files (
    place       INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    audience_id INTEGER NOT NULL REFERENCES audiences,
    name        TEXT NOT NULL,
    at          INTEGER NOT NULL,
    -- How many its text has.
    passages    INTEGER NOT NULL,
    size        INTEGER NOT NULL
) STRICT;

CREATE INDEX files_of_audience ON files (audience_id, at);

-- A row's id is its file's place above bit 20, and its own number below. Only the first has the name.
CREATE VIRTUAL TABLE passages USING fts5(
    name, text, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE attachments (
    turn_id INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    file    INTEGER NOT NULL REFERENCES files,
    -- False for one that Skippy made in that turn.
    sent    INTEGER NOT NULL,
    UNIQUE (turn_id, file)
) STRICT;

CREATE INDEX attachments_of_file ON attachments (file);

CREATE TRIGGER file_goes_with_its_last_turn AFTER DELETE ON attachments BEGIN
    DELETE FROM files
    WHERE place = OLD.file AND NOT EXISTS (SELECT 1 FROM attachments WHERE file = OLD.file);
END;

-- Files that are gone, until their bytes are too. Only what is listed here is ever deleted from the
-- folder, so a record that is restored or replaced costs no file.
CREATE TABLE discarded (id TEXT NOT NULL) STRICT;

CREATE TRIGGER contents_go_with_their_file AFTER DELETE ON files BEGIN
    INSERT INTO discarded VALUES (OLD.id);
    DELETE FROM passages WHERE rowid >= OLD.place << 20 AND rowid < (OLD.place + 1) << 20;
END;
