-- Each day that Skippy has seen go by, with the newest turn that it ended on. Retention counts these,
-- and not the clock's days.
CREATE TABLE days (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    at        INTEGER NOT NULL,
    last_turn INTEGER NOT NULL
) STRICT;
