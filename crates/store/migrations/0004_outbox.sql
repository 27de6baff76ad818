-- What Skippy has to say unasked. A row stays until it is heard or dismissed, and has a job of the
-- kind 'delivery' until some outlet takes it.
CREATE TABLE outbox (
    id          TEXT PRIMARY KEY,
    audience_id INTEGER NOT NULL REFERENCES audiences,
    -- A newer alert about an item replaces the older.
    item_id     TEXT NOT NULL UNIQUE,
    heading     TEXT NOT NULL,
    text        TEXT NOT NULL,
    due_at      INTEGER NOT NULL,
    late        INTEGER NOT NULL
) STRICT;

CREATE TRIGGER delivery_ends_with_its_alert AFTER DELETE ON outbox BEGIN
    DELETE FROM jobs WHERE kind = 'delivery' AND subject = OLD.id;
END;

-- The approval whose tap a receipt answers.
ALTER TABLE receipts ADD COLUMN approval_id TEXT;

CREATE UNIQUE INDEX one_answer ON receipts (approval_id) WHERE approval_id IS NOT NULL;

-- So an approval and its words go in the very transaction that acts on it.
CREATE TRIGGER approval_is_spent AFTER INSERT ON receipts WHEN NEW.approval_id IS NOT NULL BEGIN
    DELETE FROM items WHERE kind = 'approval' AND id = NEW.approval_id;
END;

-- However it goes, the request for it can no longer be taken back.
CREATE TRIGGER request_is_final BEFORE DELETE ON items WHEN OLD.kind = 'approval' BEGIN
    UPDATE receipts SET undo = 'impossible'
    WHERE undo = 'possible' AND id IN (SELECT receipt_id FROM changes WHERE item_id = OLD.id);
END;
