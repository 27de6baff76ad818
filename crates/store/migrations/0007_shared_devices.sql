-- Whoever is at a shared device speaks as this one stand-in, who is no member of the household. So
-- they reach what the household shares, and nothing of any person's.
ALTER TABLE people ADD COLUMN shared INTEGER NOT NULL DEFAULT FALSE;

INSERT INTO audiences (id) VALUES (NULL), (NULL), (NULL);
INSERT INTO people (id, name, work_id, test_id, shared)
SELECT max(id) - 2, 'Shared device', max(id) - 1, max(id), TRUE FROM audiences;
