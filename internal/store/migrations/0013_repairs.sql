-- A paused run may now keep the timer that it still is, and stand at any step.
-- Opening a database of an earlier format also runs repairLastRows.

-- Orders an event among the changes and other causes of its instant. It is drawn from the ids of changes.
ALTER TABLE @events ADD COLUMN serial bigint;

{{if .SQLite}}
-- SQLite makes this counter only with the first change.
INSERT INTO sqlite_sequence (name, seq) SELECT 'morrow_changes', 0
WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'morrow_changes');
{{end}}

-- The id that a change had in its object's log, on a copy that is kept for a suspended lane.
ALTER TABLE @changes ADD COLUMN original_id bigint;

-- The place of the first event that a suspended lane has yet to see.
ALTER TABLE @lanes ADD COLUMN kept_event_at {{.Instant}};

ALTER TABLE @lanes ADD COLUMN kept_event_seq bigint
