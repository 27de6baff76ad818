-- How the door that a turn came by reaches its thread again. JSON.
ALTER TABLE turns ADD COLUMN way_back TEXT;
-- Its note or its text holds words from outside the household, such as a file's or a worker's.
ALTER TABLE messages ADD COLUMN outside INTEGER NOT NULL DEFAULT FALSE;

CREATE TABLE tasks (
    place       INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    -- The turn that asked. It gives the audience, the person, their words and the way back.
    turn_id     INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    -- The turn in which Skippy told of its end.
    ending_id   INTEGER REFERENCES turns ON DELETE SET NULL,
    commission  TEXT NOT NULL, -- JSON
    corrections TEXT NOT NULL DEFAULT '[]',
    state       TEXT NOT NULL DEFAULT 'waiting',
    progress    TEXT,
    -- How often it was begun again because Skippy had stopped.
    restarts    INTEGER NOT NULL DEFAULT 0,
    asked_at    INTEGER NOT NULL,
    deadline    INTEGER NOT NULL,
    started_at  INTEGER,
    ended_at    INTEGER
) STRICT;

CREATE INDEX tasks_of_turn ON tasks (turn_id);
CREATE INDEX tasks_of_ending ON tasks (ending_id);

-- Its job comes due at once, and stops its worker.
CREATE TRIGGER forgotten_task_is_stopped AFTER DELETE ON tasks BEGIN
    UPDATE jobs SET due_at = 0 WHERE kind = 'task' AND subject = OLD.id;
    DELETE FROM outbox WHERE item_id = OLD.id;
END;

-- An alert repeats a result, and must not outlive it.
CREATE TRIGGER forgotten_result_leaves_the_inbox AFTER UPDATE OF ending_id ON tasks
WHEN NEW.ending_id IS NULL BEGIN
    DELETE FROM outbox WHERE item_id = NEW.id;
END;
