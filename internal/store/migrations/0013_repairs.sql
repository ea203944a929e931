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

ALTER TABLE @lanes ADD COLUMN kept_event_seq bigint;

-- When a deploy last changed the times that a path gives its records.
ALTER TABLE @lanes ADD COLUMN retimed_at {{.Instant}};

-- A run that paused may now be retried under a deployed version that has no pause, and so had no lane for it.
INSERT INTO @lanes (env, flow, path, object, pinned, starter, held)
SELECT l.env, l.flow, l.path, l.object, d.version, '', l.held
FROM @lanes AS l
JOIN @deployments AS d ON d.env = l.env AND d.kind = 'flow' AND d.name = l.flow
WHERE l.pinned = 0 AND l.starter = '' AND d.live AND EXISTS (SELECT 1 FROM @lanes AS p
    WHERE p.env = l.env AND p.flow = l.flow AND p.path = l.path AND p.object = l.object AND p.pinned > 0 AND p.starter = '')
ON CONFLICT DO NOTHING;

CREATE INDEX morrow_runs_too_late ON @runs (lane, finished_at) WHERE reason = 'too_late';

-- The timers of paths that a person cancelled or ran early. The columns are those of Spent.
CREATE TABLE @spent (
    record   {{.Text}} NOT NULL,
    lane     bigint NOT NULL,
    due      {{.Instant}},
    "date"   text,
    version  bigint NOT NULL,
    "repeat" text,
    "count"  bigint NOT NULL,
    PRIMARY KEY (record, lane)
) {{.Clustered}};

-- History shows the earlier ones, where the path has had no run or timer for the record since.
INSERT INTO @spent (record, lane, due, version, "count")
SELECT r.record, p.id, r.due, r.version, 0
FROM @runs AS r
JOIN @lanes AS l ON l.id = r.lane
JOIN @lanes AS p ON p.env = l.env AND p.flow = l.flow AND p.path = l.path AND p.object = l.object AND p.pinned = 0 AND p.starter = ''
WHERE l.path <> '' AND r.record IS NOT NULL AND (r.reason = 'by_user' AND l.pinned = 0 OR r.due > r.started_at)
    AND NOT EXISTS (SELECT 1 FROM @work AS w WHERE w.record = r.record AND w.lane = p.id AND w.seq = 0)
    AND NOT EXISTS (SELECT 1 FROM @runs AS later WHERE later.record = r.record AND later.id > r.id
        AND (SELECT env = l.env AND flow = l.flow AND path = l.path AND object = l.object FROM @lanes WHERE id = later.lane));

-- Every run is now in the index by lane, and nothing reads or writes the column crowded. That column stays,
-- since SQLite would rewrite the table to drop it, and refuses to if any view or trigger in the file is broken.
DROP INDEX {{if not .SQLite}}@{{end}}morrow_runs_by_lane;

CREATE INDEX morrow_runs_by_lane ON @runs (lane, id) WHERE id <> ''
