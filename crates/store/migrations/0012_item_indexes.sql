-- What is done or past stays for ever, and a turn must not have to read through it.
CREATE INDEX unfinished_items ON items (audience_id, kind)
WHERE body IS NOT NULL AND body ->> 'done' IS NOT TRUE AND body ->> 'column' IS NOT 'done';

CREATE INDEX events_by_last_day ON items (audience_id, body ->> 'lastDay')
WHERE kind = 'event' AND body IS NOT NULL;

-- With their bodies, so that a search of them reads no scattered rows.
CREATE INDEX facts_by_time ON items (audience_id, body ->> 'at', body ->> 'turnId', body)
WHERE kind = 'fact' AND body IS NOT NULL;

-- A bundle's row fills a page, so neither counting nor finding the stale ones may read the rows.
CREATE INDEX bundle_sizes ON bundles (audience_id, messages);
CREATE INDEX stale_bundles ON bundles (audience_id) WHERE sketches IS NULL;
